package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// forgetfulVolumeResource is demo_volume_forgetful, a deliberate mistake.
type forgetfulVolumeResource struct{ volumeResource }

func (r *forgetfulVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_forgetful"
}

func (r *forgetfulVolumeResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var state volumeModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// Mistake: without an error, Terraform takes the volume for deleted.
	if err := r.api.Delete(ctx, state.path()); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddWarning("Cannot delete volume", err.Error())
	}
}
