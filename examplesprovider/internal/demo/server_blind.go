package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// blindServerResource is demo_blind_server: demo_server with a deliberate
// mistake in Read.
type blindServerResource struct{ serverResource }

func newBlindServerResource() resource.Resource { return &blindServerResource{} }

func (r *blindServerResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_blind_server"
}

func (r *blindServerResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state serverModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var server client.Server
	err := r.api.Get(ctx, state.path(), &server)
	if client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot read server", err.Error())
		return
	}
	// The mistake: this saves the old state again, not the server just fetched.
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}
