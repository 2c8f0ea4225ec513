package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// partialReadVolumeResource is demo_volume_partial_read, a deliberate mistake.
type partialReadVolumeResource struct{ volumeResource }

func (r *partialReadVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_partial_read"
}

func (r *partialReadVolumeResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state volumeModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var volume client.Volume
	if !r.readObject(ctx, state.path(), &volume, resp) {
		return
	}
	fresh := state.with(volume)
	// Mistake: a name never changes, but after an import the state has none yet.
	fresh.Name = state.Name
	resp.Diagnostics.Append(resp.State.Set(ctx, fresh)...)
}
