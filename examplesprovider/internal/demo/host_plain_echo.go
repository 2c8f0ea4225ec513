package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// plainEchoHostResource is demo_host_plain_echo, a deliberate mistake: it stores
// the API's spelling of the name as if that were what it had sent. The other
// host resources embed it and mend that.
type plainEchoHostResource struct{ connection }

type hostModel struct {
	ID types.String `tfsdk:"id"`
	// A required argument is known and not null in every method that reads this model.
	Name string `tfsdk:"name"`
}

func newHostModel(host client.Host) hostModel {
	return hostModel{ID: types.StringValue(host.ID), Name: host.Name}
}

func (m hostModel) path() string { return client.Path("hosts", m.ID.ValueString()) }

func (r *plainEchoHostResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_host_plain_echo"
}

func (r *plainEchoHostResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":   stableID(),
			"name": schema.StringAttribute{Required: true},
		},
	}
}

func (r *plainEchoHostResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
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
	resp.Diagnostics.Append(resp.State.Set(ctx, newHostModel(host))...)
}

func (r *plainEchoHostResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state hostModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var host client.Host
	if r.readObject(ctx, state.path(), &host, resp) {
		resp.Diagnostics.Append(resp.State.Set(ctx, newHostModel(host))...)
	}
}

func (r *plainEchoHostResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan hostModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var host client.Host
	if err := r.api.Put(ctx, plan.path(), client.Host{Name: plan.Name}, &host); err != nil {
		resp.Diagnostics.AddError("Cannot update host", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newHostModel(host))...)
}

func (r *plainEchoHostResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	r.deleteObject(ctx, "hosts", req, resp)
}
