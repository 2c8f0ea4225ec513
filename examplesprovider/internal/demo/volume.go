package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// volumeResource is demo_volume. It is correct; each of the other volume
// resources embeds it and changes one thing.
type volumeResource struct{ connection }

type volumeModel struct {
	ID   types.String `tfsdk:"id"`
	Name types.String `tfsdk:"name"`
	Size types.Int64  `tfsdk:"size"`
	Type types.String `tfsdk:"type"`
	// A Go slice cannot be unknown. It will do here, as labels is not Computed
	// and no method reads this model before apply, except from the state.
	Labels      []string    `tfsdk:"labels"`
	Revision    types.Int64 `tfsdk:"revision"`
	ResizedFrom types.Int64 `tfsdk:"resized_from"`
}

// with returns the plan or the prior state m, brought up to date with the API's answer.
func (m volumeModel) with(volume client.Volume) volumeModel {
	m.ID = types.StringValue(volume.ID)
	m.Name = types.StringValue(volume.Name)
	m.Size = types.Int64Value(volume.Size)
	m.Type = types.StringValue(volume.Type)
	m.Revision = types.Int64Value(volume.Revision)
	m.ResizedFrom = types.Int64PointerValue(volume.ResizedFrom)
	// The API has one way to say "no labels" and Terraform has two, null and [].
	// Keep the one that the user wrote.
	if len(volume.Labels) > 0 || len(m.Labels) > 0 {
		m.Labels = volume.Labels
	}
	return m
}

func (m volumeModel) request() client.Volume {
	return client.Volume{
		Name:   m.Name.ValueString(),
		Size:   m.Size.ValueInt64(),
		Type:   m.Type.ValueString(),
		Labels: m.Labels,
	}
}

func (m volumeModel) path() string { return client.Path("volumes", m.ID.ValueString()) }

func (r *volumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume"
}

func (r *volumeResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
			"name": fixedName(),
			"size": schema.Int64Attribute{Required: true},
			// The API chooses a type if the user does not, and never changes it.
			// Modifiers run in this order, so RequiresReplace sees the kept value.
			"type": schema.StringAttribute{
				Optional: true,
				Computed: true,
				PlanModifiers: []planmodifier.String{
					stringplanmodifier.UseStateForUnknown(),
					stringplanmodifier.RequiresReplace(),
				},
			},
			"labels": schema.ListAttribute{Optional: true, ElementType: types.StringType},
			// An update can change these two, so they must be unknown in its plan.
			"revision":     schema.Int64Attribute{Computed: true},
			"resized_from": schema.Int64Attribute{Computed: true},
		},
	}
}

func (r *volumeResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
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
	resp.Diagnostics.Append(resp.State.Set(ctx, plan.with(volume))...)
}

func (r *volumeResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state volumeModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var volume client.Volume
	err := r.api.Get(ctx, state.path(), &volume)
	if client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot read volume", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, state.with(volume))...)
}

func (r *volumeResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan volumeModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var volume client.Volume
	if err := r.api.Put(ctx, plan.path(), plan.request(), &volume); err != nil {
		// resp.State starts as the prior state, which is still the truth.
		resp.Diagnostics.AddError("Cannot update volume", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan.with(volume))...)
}

func (r *volumeResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var state volumeModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// An error keeps the volume in the state. One that is gone already is what
	// was asked for.
	if err := r.api.Delete(ctx, state.path()); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete volume", err.Error())
	}
}

func (r *volumeResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
