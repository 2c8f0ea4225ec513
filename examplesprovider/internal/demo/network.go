package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// networkResource is demo_network. It has a default, a list, a set, a computed
// value that every update changes, and an identity.
type networkResource struct {
	connection
	release int
}

type networkModel struct {
	ID       types.String `tfsdk:"id"`
	Name     types.String `tfsdk:"name"`
	MTU      types.Int64  `tfsdk:"mtu"`
	DNS      types.List   `tfsdk:"dns"`
	Tags     types.Set    `tfsdk:"tags"`
	Revision types.Int64  `tfsdk:"revision"`
}

func newNetworkModel(ctx context.Context, network client.Network, diags *diag.Diagnostics) networkModel {
	// A nil slice becomes null and an empty one empty, as the API was sent them.
	dns, listDiags := types.ListValueFrom(ctx, types.StringType, network.DNS)
	tags, setDiags := types.SetValueFrom(ctx, types.StringType, network.Tags)
	diags.Append(listDiags...)
	diags.Append(setDiags...)
	return networkModel{
		ID:       types.StringValue(network.ID),
		Name:     types.StringValue(network.Name),
		MTU:      types.Int64Value(network.MTU),
		DNS:      dns,
		Tags:     tags,
		Revision: types.Int64Value(network.Revision),
	}
}

func (m networkModel) request(ctx context.Context, diags *diag.Diagnostics) client.Network {
	network := client.Network{Name: m.Name.ValueString(), MTU: m.MTU.ValueInt64()}
	diags.Append(m.DNS.ElementsAs(ctx, &network.DNS, false)...)
	diags.Append(m.Tags.ElementsAs(ctx, &network.Tags, false)...)
	return network
}

func (m networkModel) path() string { return client.Path("networks", m.ID.ValueString()) }

func (r *networkResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_network"
}

func (r *networkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	defaultMTU := int64(1500)
	if r.release >= 3 {
		defaultMTU = 9000
	}
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
			"name": schema.StringAttribute{Required: true},
			"mtu":  schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(defaultMTU)},
			"dns":  schema.ListAttribute{Optional: true, ElementType: types.StringType},
			"tags": schema.SetAttribute{Optional: true, ElementType: types.StringType},
			// No UseStateForUnknown here: every update changes the revision.
			"revision": schema.Int64Attribute{Computed: true},
		},
	}
}

func (r *networkResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan networkModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	request := plan.request(ctx, &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		return
	}

	var network client.Network
	if err := r.api.Post(ctx, "/networks", request, &network); err != nil {
		resp.Diagnostics.AddError("Cannot create network", err.Error())
		return
	}
	state := newNetworkModel(ctx, network, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, r.identity(network.ID))...)
}

func (r *networkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state networkModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// Set first: the framework wants an identity even for a network that is gone,
	// and state from a Terraform without identities has none.
	resp.Diagnostics.Append(resp.Identity.Set(ctx, r.identity(state.ID.ValueString()))...)

	var network client.Network
	err := r.api.Get(ctx, state.path(), &network)
	if client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot read network", err.Error())
		return
	}
	state = newNetworkModel(ctx, network, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r *networkResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan networkModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	request := plan.request(ctx, &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		return
	}

	var network client.Network
	if err := r.api.Put(ctx, plan.path(), request, &network); err != nil {
		resp.Diagnostics.AddError("Cannot update network", err.Error())
		return
	}
	state := newNetworkModel(ctx, network, &resp.Diagnostics)
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
	resp.Diagnostics.Append(resp.Identity.Set(ctx, r.identity(network.ID))...)
}

func (r *networkResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Delete(ctx, client.Path("networks", id)); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete network", err.Error())
	}
}
