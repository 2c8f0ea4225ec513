package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// invalidPlanVolumeResource is demo_volume_invalid_plan, a deliberate mistake.
type invalidPlanVolumeResource struct{ volumeResource }

func (r *invalidPlanVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_invalid_plan"
}

func (r *invalidPlanVolumeResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.volumeResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["type"] = schema.StringAttribute{Optional: true}
}

func (r *invalidPlanVolumeResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	var configured types.String
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("type"), &configured)...)

	// Mistake: type is not Computed here, so only the user may give it a value.
	if configured.IsNull() {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("type"), "ssd")...)
	}
}
