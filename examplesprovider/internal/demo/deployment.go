package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// deploymentResource is demo_deployment. It deploys the newest build of the
// application of its name, and leaves open which one that is until Create.
type deploymentResource struct{ connection }

type deploymentModel struct {
	ID    types.String `tfsdk:"id"`
	Name  types.String `tfsdk:"name"`
	Build types.String `tfsdk:"build"`
}

func newDeploymentModel(deployment client.Deployment) deploymentModel {
	return deploymentModel{
		ID:    types.StringValue(deployment.ID),
		Name:  types.StringValue(deployment.Name),
		Build: types.StringValue(deployment.Build),
	}
}

func (r *deploymentResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_deployment"
}

func (r *deploymentResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":    stableID(),
			"name":  fixedName(),
			"build": schema.StringAttribute{Computed: true},
		},
	}
}

func (r *deploymentResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan deploymentModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// The build is unknown in the plan, so any value will do.
	build, err := r.api.NewestBuild(ctx, plan.Name.ValueString())
	if err != nil {
		resp.Diagnostics.AddError("Cannot find a build", err.Error())
		return
	}
	deployment := client.Deployment{Name: plan.Name.ValueString(), Build: build}
	if err := r.api.Post(ctx, "/deployments", deployment, &deployment); err != nil {
		resp.Diagnostics.AddError("Cannot create deployment", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newDeploymentModel(deployment))...)
}

func (r *deploymentResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state deploymentModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var deployment client.Deployment
	if r.readObject(ctx, client.Path("deployments", state.ID.ValueString()), &deployment, resp) {
		resp.Diagnostics.Append(resp.State.Set(ctx, newDeploymentModel(deployment))...)
	}
}

// Update is never called: a change of the only argument replaces the deployment.
func (r *deploymentResource) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {
}

func (r *deploymentResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	r.deleteObject(ctx, "deployments", req, resp)
}
