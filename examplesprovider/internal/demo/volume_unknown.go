package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// unknownVolumeResource is demo_volume_unknown, a deliberate mistake.
type unknownVolumeResource struct{ volumeResource }

func (r *unknownVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_unknown"
}

func (r *unknownVolumeResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan volumeModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var volume client.Volume
	if err := r.api.Post(ctx, "/volumes", plan.request(), &volume); err != nil {
		resp.Diagnostics.AddError("Cannot create volume", err.Error())
		return
	}
	plan.ID = types.StringValue(volume.ID)
	plan.Type = types.StringValue(volume.Type)
	plan.Revision = types.Int64Value(volume.Revision)
	// Mistake: when the API has no value, the plan's unknown stays in place.
	if volume.ResizedFrom != nil {
		plan.ResizedFrom = types.Int64Value(*volume.ResizedFrom)
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}
