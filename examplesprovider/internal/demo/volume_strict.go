package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// strictVolumeResource is demo_volume_strict, a deliberate mistake: it treats
// "not found" like any other error.
type strictVolumeResource struct{ volumeResource }

func (r *strictVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_strict"
}

func (r *strictVolumeResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state volumeModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var volume client.Volume
	// Mistake: a volume that is gone must be removed from the state.
	if err := r.api.Get(ctx, state.path(), &volume); err != nil {
		resp.Diagnostics.AddError("Cannot read volume", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, state.with(volume))...)
}
