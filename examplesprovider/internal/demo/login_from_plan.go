package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// planLoginResource is demo_login_from_plan, a deliberate mistake.
type planLoginResource struct{ loginResource }

func (r *planLoginResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_login_from_plan"
}

func (r *planLoginResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	// Mistake: a write-only value is null in the plan. Only req.Config has it.
	var plan loginModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var login client.Login
	if err := r.api.Post(ctx, "/logins", plan.request(), &login); err != nil {
		resp.Diagnostics.AddError("Cannot create login", err.Error())
		return
	}
	plan.ID = types.StringValue(login.ID)
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}
