package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
)

// replacedVolumeResource is demo_volume_replaced, a deliberate mistake.
type replacedVolumeResource struct{ volumeResource }

func (r *replacedVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_replaced"
}

func (r *replacedVolumeResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.volumeResource.Schema(ctx, req, resp)
	// Mistake: if the user sets no type, any edit makes it unknown, and
	// RequiresReplace takes that for a change.
	resp.Schema.Attributes["type"] = schema.StringAttribute{
		Optional:      true,
		Computed:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
}
