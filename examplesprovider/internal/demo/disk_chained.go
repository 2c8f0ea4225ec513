package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// chainedDiskResource is demo_disk_chained, a deliberate mistake.
type chainedDiskResource struct{ diskResource }

func newChainedDiskResource(release int) resource.Resource {
	return &chainedDiskResource{diskResource{version: diskVersions[release-1]}}
}

func (r *chainedDiskResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_disk_chained"
}

func (r *chainedDiskResource) UpgradeState(ctx context.Context) map[int64]resource.StateUpgrader {
	// Mistake: each upgrader is kept as it was first released, and so goes one
	// version up. That is right in SDKv2, but the framework runs only one of them.
	upgraders := map[int64]resource.StateUpgrader{}
	for from := range r.version.number {
		next := diskResource{version: diskVersions[from+1]}
		upgraders[from] = next.UpgradeState(ctx)[from]
	}
	return upgraders
}
