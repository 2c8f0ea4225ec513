package demo

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// documentResource is demo_document. The API wants the etag of the last answer
// with each write, and private state carries it from one call to the next.
type documentResource struct{ connection }

type documentModel struct {
	ID      types.String `tfsdk:"id"`
	Name    types.String `tfsdk:"name"`
	Content types.String `tfsdk:"content"`
}

func newDocumentModel(document client.Document) documentModel {
	return documentModel{
		ID:      types.StringValue(document.ID),
		Name:    types.StringValue(document.Name),
		Content: types.StringValue(document.Content),
	}
}

func (m documentModel) request() client.Document {
	return client.Document{Name: m.Name.ValueString(), Content: m.Content.ValueString()}
}

func (m documentModel) path() string { return client.Path("documents", m.ID.ValueString()) }

// etagJSON returns a document's etag as private state must have it.
func etagJSON(document client.Document) []byte {
	text, _ := json.Marshal(document.ETag) // a string always has a JSON form
	return text
}

func (r *documentResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_document"
}

func (r *documentResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":      stableID(),
			"name":    fixedName(),
			"content": schema.StringAttribute{Required: true},
		},
	}
}

func (r *documentResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan documentModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var document client.Document
	if err := r.api.Post(ctx, "/documents", plan.request(), &document); err != nil {
		resp.Diagnostics.AddError("Cannot create document", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newDocumentModel(document))...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "etag", etagJSON(document))...)
}

func (r *documentResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state documentModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var document client.Document
	if !r.readObject(ctx, state.path(), &document, resp) {
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newDocumentModel(document))...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "etag", etagJSON(document))...)
}

func (r *documentResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan documentModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	etag, diags := req.Private.GetKey(ctx, "etag")
	resp.Diagnostics.Append(diags...)
	if resp.Diagnostics.HasError() {
		return
	}

	document := plan.request()
	if err := json.Unmarshal(etag, &document.ETag); err != nil {
		resp.Diagnostics.AddError("Cannot read the stored etag", err.Error())
		return
	}
	if err := r.api.Put(ctx, plan.path(), document, &document); err != nil {
		resp.Diagnostics.AddError("Cannot update document", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newDocumentModel(document))...)
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "etag", etagJSON(document))...)
}

func (r *documentResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	r.deleteObject(ctx, "documents", req, resp)
}
