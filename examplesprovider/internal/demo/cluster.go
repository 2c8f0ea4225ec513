package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// clusterResource is demo_cluster, whose Create takes two requests.
type clusterResource struct{ connection }

type clusterModel struct {
	ID     types.String `tfsdk:"id"`
	Name   types.String `tfsdk:"name"`
	Status types.String `tfsdk:"status"`
}

func newClusterModel(cluster client.Cluster) clusterModel {
	return clusterModel{
		ID:     types.StringValue(cluster.ID),
		Name:   types.StringValue(cluster.Name),
		Status: types.StringValue(cluster.Status),
	}
}

func (r *clusterResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cluster"
}

func (r *clusterResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":     stableID(),
			"name":   fixedName(),
			"status": schema.StringAttribute{Computed: true},
		},
	}
}

func (r *clusterResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan clusterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	cluster := client.Cluster{Name: plan.Name.ValueString()}
	if err := r.api.Post(ctx, "/clusters", cluster, &cluster); err != nil {
		resp.Diagnostics.AddError("Cannot create cluster", err.Error())
		return
	}
	// The cluster exists now. Terraform must learn of it whatever happens next.
	resp.Diagnostics.Append(resp.State.Set(ctx, newClusterModel(cluster))...)

	if err := r.api.Post(ctx, client.Path("clusters", cluster.ID)+"/start", nil, &cluster); err != nil {
		resp.Diagnostics.AddError("Cannot start cluster", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newClusterModel(cluster))...)
}

func (r *clusterResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state clusterModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var cluster client.Cluster
	if r.readObject(ctx, client.Path("clusters", state.ID.ValueString()), &cluster, resp) {
		resp.Diagnostics.Append(resp.State.Set(ctx, newClusterModel(cluster))...)
	}
}

// Update is never called: a change of the only argument replaces the cluster.
func (r *clusterResource) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}

func (r *clusterResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	r.deleteObject(ctx, "clusters", req, resp)
}

func (r *clusterResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
