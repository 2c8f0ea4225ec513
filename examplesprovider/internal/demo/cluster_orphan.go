package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// orphanClusterResource is demo_cluster_orphan, a deliberate mistake.
type orphanClusterResource struct{ clusterResource }

func (r *orphanClusterResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cluster_orphan"
}

func (r *orphanClusterResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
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
	if err := r.api.Post(ctx, client.Path("clusters", cluster.ID)+"/start", nil, &cluster); err != nil {
		// Mistake: the cluster exists, and its id is lost with this return.
		resp.Diagnostics.AddError("Cannot start cluster", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newClusterModel(cluster))...)
}
