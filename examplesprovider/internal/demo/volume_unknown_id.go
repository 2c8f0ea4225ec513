package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// unknownIDVolumeResource is demo_volume_unknown_id, a deliberate mistake.
type unknownIDVolumeResource struct{ volumeResource }

func (r *unknownIDVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_unknown_id"
}

func (r *unknownIDVolumeResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.volumeResource.Schema(ctx, req, resp)
	// Mistake: without UseStateForUnknown the id is unknown in an update's plan,
	// which is where Update looks for it.
	resp.Schema.Attributes["id"] = schema.StringAttribute{Computed: true}
}
