package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// plainHostResource is demo_host_plain, a deliberate mistake: Create and Update
// keep the configured spelling of the name, but Read does not.
type plainHostResource struct{ plainEchoHostResource }

func (r *plainHostResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_host_plain"
}

func (r *plainHostResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan hostModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var host client.Host
	if err := r.api.Post(ctx, "/hosts", client.Host{Name: plan.Name}, &host); err != nil {
		resp.Diagnostics.AddError("Cannot create host", err.Error())
		return
	}
	plan.ID = types.StringValue(host.ID)
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *plainHostResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan hostModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Put(ctx, plan.path(), client.Host{Name: plan.Name}, nil); err != nil {
		resp.Diagnostics.AddError("Cannot update host", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}
