package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// inconsistentVolumeResource is demo_volume_inconsistent, a deliberate mistake.
type inconsistentVolumeResource struct{ volumeResource }

func (r *inconsistentVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_inconsistent"
}

func (r *inconsistentVolumeResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.volumeResource.Schema(ctx, req, resp)
	// Mistake: the API chooses a type if the user does not, so it must be Computed too.
	resp.Schema.Attributes["type"] = schema.StringAttribute{Optional: true}
}
