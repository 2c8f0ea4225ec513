package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"tfrun/examplesprovider/internal/client"
)

// stableID is the id of an object that keeps it for life.
func stableID() schema.Attribute {
	return schema.StringAttribute{
		Computed:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
}

// fixedName is the name of an object that cannot be renamed.
func fixedName() schema.Attribute {
	return schema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
	}
}

// readObject fetches an object for Read and reports whether it got one. An
// object that is gone is removed from the state.
func (c *connection) readObject(ctx context.Context, path string, out any, resp *resource.ReadResponse) bool {
	err := c.api.Get(ctx, path, out)
	switch {
	case client.IsNotFound(err):
		resp.State.RemoveResource(ctx)
	case err != nil:
		resp.Diagnostics.AddError("Cannot read object", err.Error())
	}
	return err == nil
}

// deleteObject deletes the object of a collection whose id is in the state. One
// that is gone already is what was asked for.
func (c *connection) deleteObject(ctx context.Context, collection string, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if resp.Diagnostics.HasError() {
		return
	}
	if err := c.api.Delete(ctx, client.Path(collection, id)); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete object", err.Error())
	}
}
