package demo

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// hastyVolumeResource is demo_volume_hasty, a deliberate mistake.
type hastyVolumeResource struct{ volumeResource }

func (r *hastyVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_hasty"
}

func (r *hastyVolumeResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var size types.Int64
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("size"), &size)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// Mistake: ValueInt64 gives 0 for a value that is not known yet.
	if size.ValueInt64() < 1 {
		resp.Diagnostics.AddAttributeError(path.Root("size"), "Volume too small",
			fmt.Sprintf("The size must be at least 1, not %d.", size.ValueInt64()))
	}
}
