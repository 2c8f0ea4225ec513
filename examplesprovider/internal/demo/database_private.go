package demo

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// privateDatabaseResource is demo_database_private, a deliberate mistake. To
// keep deletion_protection out of plans, it makes the argument write-only and
// remembers it in private state, where no edit can reach it.
type privateDatabaseResource struct{ databaseResource }

func (r *privateDatabaseResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_database_private"
}

func (r *privateDatabaseResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.databaseResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["deletion_protection"] = schema.BoolAttribute{Optional: true, WriteOnly: true}
}

func (r *privateDatabaseResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var config databaseModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if resp.Diagnostics.HasError() {
		return
	}
	protected := strconv.FormatBool(config.DeletionProtection.ValueBool())
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "protected", []byte(protected))...)
	r.databaseResource.Create(ctx, req, resp)
}

func (r *privateDatabaseResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var config databaseModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if resp.Diagnostics.HasError() {
		return
	}
	// Mistake: an edit of a write-only argument alone never leads here.
	protected := strconv.FormatBool(config.DeletionProtection.ValueBool())
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "protected", []byte(protected))...)
	r.databaseResource.Update(ctx, req, resp)
}

func (r *privateDatabaseResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	protected, diags := req.Private.GetKey(ctx, "protected")
	resp.Diagnostics.Append(diags...)
	if string(protected) == "true" {
		resp.Diagnostics.Append(databaseProtected())
	}
	if resp.Diagnostics.HasError() {
		return
	}
	r.databaseResource.Delete(ctx, req, resp)
}
