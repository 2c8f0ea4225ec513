package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/list/schema"

	"tfrun/examplesprovider/internal/client"
)

var _ list.ListResourceWithConfigure = (*networkResource)(nil)

func (r *networkResource) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema = schema.Schema{Description: "Lists all networks."}
}

func (r *networkResource) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	var networks []client.Network
	if err := r.api.Get(ctx, "/networks", &networks); err != nil {
		stream.Results = list.ListResultsStreamDiagnostics(diag.Diagnostics{
			diag.NewErrorDiagnostic("Cannot list networks", err.Error()),
		})
		return
	}

	stream.Results = func(push func(list.ListResult) bool) {
		for _, network := range networks {
			result := req.NewListResult(ctx)
			result.DisplayName = network.Name
			result.Diagnostics.Append(result.Identity.Set(ctx, r.identity(network.ID))...)
			if req.IncludeResource {
				state := newNetworkModel(ctx, network, &result.Diagnostics)
				result.Diagnostics.Append(result.Resource.Set(ctx, state)...)
			}
			if !push(result) {
				return
			}
		}
	}
}
