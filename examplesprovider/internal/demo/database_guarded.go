package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// guardedDatabaseResource is demo_database_guarded. It refuses to plan the
// destruction of a protected database, and keeps the check in Delete as well.
type guardedDatabaseResource struct{ databaseResource }

func (r *guardedDatabaseResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_database_guarded"
}

func (r *guardedDatabaseResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	// The plan is null only in a plan to destroy, not in one to replace.
	if !req.Plan.Raw.IsNull() {
		return
	}
	var protected types.Bool
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("deletion_protection"), &protected)...)
	if protected.ValueBool() {
		resp.Diagnostics.Append(databaseProtected())
	}
}
