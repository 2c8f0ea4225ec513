package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// emptyListVolumeResource is demo_volume_empty_list, a deliberate mistake.
type emptyListVolumeResource struct{ volumeResource }

func (r *emptyListVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_empty_list"
}

func (r *emptyListVolumeResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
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
	state := plan.with(volume)
	// Mistake: the API answers [] for no labels, where the plan may have null.
	state.Labels = volume.Labels
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}
