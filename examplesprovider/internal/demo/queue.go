package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// queueResource is demo_queue, whose tier is Optional and Computed and nothing more.
type queueResource struct{ connection }

type queueModel struct {
	ID          types.String `tfsdk:"id"`
	Name        types.String `tfsdk:"name"`
	Description types.String `tfsdk:"description"`
	Tier        types.String `tfsdk:"tier"`
	Revision    types.Int64  `tfsdk:"revision"`
}

func newQueueModel(queue client.Queue) queueModel {
	return queueModel{
		ID:          types.StringValue(queue.ID),
		Name:        types.StringValue(queue.Name),
		Description: types.StringPointerValue(queue.Description),
		Tier:        types.StringPointerValue(queue.Tier),
		Revision:    types.Int64Value(queue.Revision),
	}
}

func (m queueModel) request() client.Queue {
	queue := client.Queue{Name: m.Name.ValueString(), Description: m.Description.ValueStringPointer()}
	// An unknown tier is for the API to choose.
	if !m.Tier.IsUnknown() {
		queue.Tier = m.Tier.ValueStringPointer()
	}
	return queue
}

func (m queueModel) path() string { return client.Path("queues", m.ID.ValueString()) }

func (r *queueResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_queue"
}

func (r *queueResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":          stableID(),
			"name":        fixedName(),
			"description": schema.StringAttribute{Optional: true},
			"tier":        schema.StringAttribute{Optional: true, Computed: true},
			"revision":    schema.Int64Attribute{Computed: true},
		},
	}
}

func (r *queueResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan queueModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var queue client.Queue
	if err := r.api.Post(ctx, "/queues", plan.request(), &queue); err != nil {
		resp.Diagnostics.AddError("Cannot create queue", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newQueueModel(queue))...)
}

func (r *queueResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state queueModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var queue client.Queue
	if r.readObject(ctx, state.path(), &queue, resp) {
		resp.Diagnostics.Append(resp.State.Set(ctx, newQueueModel(queue))...)
	}
}

func (r *queueResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan queueModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var queue client.Queue
	if err := r.api.Put(ctx, plan.path(), plan.request(), &queue); err != nil {
		resp.Diagnostics.AddError("Cannot update queue", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newQueueModel(queue))...)
}

func (r *queueResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	r.deleteObject(ctx, "queues", req, resp)
}

func (r *queueResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
