package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// supervisedClusterResource is demo_cluster_supervised, which starts its cluster
// again when it finds it stopped.
type supervisedClusterResource struct{ clusterResource }

func (r *supervisedClusterResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cluster_supervised"
}

// ModifyPlan gives status the desired value that the configuration cannot.
func (r *supervisedClusterResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("status"), "running")...)
}

func (r *supervisedClusterResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan clusterModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var cluster client.Cluster
	if err := r.api.Post(ctx, client.Path("clusters", plan.ID.ValueString())+"/start", nil, &cluster); err != nil {
		resp.Diagnostics.AddError("Cannot start cluster", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newClusterModel(cluster))...)
}
