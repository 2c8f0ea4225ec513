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

// noteResource is demo_note. It keeps the revision that it last saw in private
// state, so that the API can refuse to overwrite a newer one.
type noteResource struct{ connection }

func newNoteResource() resource.Resource { return &noteResource{} }

// revisionKey is the key in private state. Its value must be JSON, as a number is.
const revisionKey = "revision"

type noteModel struct {
	ID   types.String `tfsdk:"id"`
	Name types.String `tfsdk:"name"`
	Text types.String `tfsdk:"text"`
}

func newNoteModel(note client.Note) noteModel {
	return noteModel{
		ID:   types.StringValue(note.ID),
		Name: types.StringValue(note.Name),
		Text: types.StringValue(note.Text),
	}
}

func (m noteModel) path() string { return client.Path("notes", m.ID.ValueString()) }

func (r *noteResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_note"
}

func (r *noteResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
			"name": schema.StringAttribute{Required: true},
			"text": schema.StringAttribute{Required: true},
		},
	}
}

func (r *noteResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan noteModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	note := client.Note{Name: plan.Name.ValueString(), Text: plan.Text.ValueString()}
	if err := r.api.Post(ctx, "/notes", note, &note); err != nil {
		resp.Diagnostics.AddError("Cannot create note", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newNoteModel(note))...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, revisionKey, note.Revision)...)
}

func (r *noteResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state noteModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var note client.Note
	err := r.api.Get(ctx, state.path(), &note)
	if client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot read note", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newNoteModel(note))...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, revisionKey, note.Revision)...)
}

func (r *noteResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan noteModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	revision, diags := req.Private.GetKey(ctx, revisionKey)
	resp.Diagnostics.Append(diags...)
	if resp.Diagnostics.HasError() {
		return
	}

	change := client.Note{Name: plan.Name.ValueString(), Text: plan.Text.ValueString(), Revision: revision}
	var note client.Note
	if err := r.api.Put(ctx, plan.path(), change, &note); err != nil {
		resp.Diagnostics.AddError("Cannot update note", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newNoteModel(note))...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, revisionKey, note.Revision)...)
}

func (r *noteResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Delete(ctx, client.Path("notes", id)); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete note", err.Error())
	}
}
