package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

var (
	_ resource.ResourceWithConfigure      = (*serverResource)(nil)
	_ resource.ResourceWithValidateConfig = (*serverResource)(nil)
	_ resource.ResourceWithModifyPlan     = (*serverResource)(nil)
	_ resource.ResourceWithImportState    = (*serverResource)(nil)
)

// serverResource is demo_server, the reference resource.
type serverResource struct{ connection }

func newServerResource() resource.Resource { return &serverResource{} }

type serverModel struct {
	ID   types.String `tfsdk:"id"`
	Name types.String `tfsdk:"name"`
	Size types.String `tfsdk:"size"`
	Zone types.String `tfsdk:"zone"`
}

func newServerModel(server client.Server) serverModel {
	return serverModel{
		ID:   types.StringValue(server.ID),
		Name: types.StringValue(server.Name),
		Size: types.StringPointerValue(server.Size),
		Zone: types.StringPointerValue(server.Zone),
	}
}

func (m serverModel) request() client.Server {
	return client.Server{
		Name: m.Name.ValueString(),
		Size: m.Size.ValueStringPointer(),
		Zone: m.Zone.ValueStringPointer(),
	}
}

func (m serverModel) path() string { return client.Path("servers", m.ID.ValueString()) }

func (r *serverResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_server"
}

func (r *serverResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
			"name": schema.StringAttribute{
				Required:   true,
				Validators: []validator.String{stringvalidator.LengthBetween(1, 63)},
			},
			"size": schema.StringAttribute{
				Optional: true,
			},
			"zone": schema.StringAttribute{
				Optional:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
			},
		},
	}
}

func (r *serverResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var config serverModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// An unknown size or zone passes. Terraform asks again once it is known.
	if config.Size.ValueString() == client.SizeGPU && config.Zone.IsNull() {
		resp.Diagnostics.AddAttributeError(path.Root("size"), "Missing zone", `A server of size "gpu" needs a zone.`)
	}
}

func (r *serverResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	// The state is null in a plan to create, and the plan in one to destroy.
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() {
		return
	}

	var state, plan serverModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// Moving onto or off GPU hardware takes a new machine.
	if (state.Size.ValueString() == client.SizeGPU) != (plan.Size.ValueString() == client.SizeGPU) {
		resp.RequiresReplace.Append(path.Root("size"))
	}
}

func (r *serverResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan serverModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var server client.Server
	if err := r.api.Post(ctx, "/servers", plan.request(), &server); err != nil {
		resp.Diagnostics.AddError("Cannot create server", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newServerModel(server))...)
}

func (r *serverResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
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
	resp.Diagnostics.Append(resp.State.Set(ctx, newServerModel(server))...)
}

func (r *serverResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan serverModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var server client.Server
	if err := r.api.Put(ctx, plan.path(), plan.request(), &server); err != nil {
		resp.Diagnostics.AddError("Cannot update server", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newServerModel(server))...)
}

func (r *serverResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var state serverModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// A server that is gone already is what was asked for.
	if err := r.api.Delete(ctx, state.path()); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete server", err.Error())
	}
}

func (r *serverResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	// Terraform calls Read next, which fills in the rest.
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
