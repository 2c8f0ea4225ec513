package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// noDeadlineDatabaseResource is demo_database_no_deadline, a deliberate mistake.
type noDeadlineDatabaseResource struct{ databaseResource }

func (r *noDeadlineDatabaseResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_database_no_deadline"
}

func (r *noDeadlineDatabaseResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var state databaseModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if state.DeletionProtection.ValueBool() {
		resp.Diagnostics.Append(databaseProtected())
		return
	}

	// Mistake: the schema has a timeouts block, but nothing puts it on ctx.
	if err := r.api.DeleteDatabase(ctx, state.ID.ValueString()); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete database", err.Error())
	}
}
