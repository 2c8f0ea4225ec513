package demo

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
)

var (
	_ resource.ResourceWithIdentity        = (*networkResource)(nil)
	_ resource.ResourceWithUpgradeIdentity = (*networkResource)(nil)
	_ resource.ResourceWithImportState     = (*networkResource)(nil)
)

// Release 1 identifies a network by its path in the API, later ones by its id.
type (
	networkIdentityV0 struct {
		Path string `tfsdk:"path"`
	}
	networkIdentityV1 struct {
		ID string `tfsdk:"id"`
	}
)

var (
	networkIdentitySchemaV0 = identityschema.Schema{
		Attributes: map[string]identityschema.Attribute{
			"path": identityschema.StringAttribute{RequiredForImport: true},
		},
	}
	networkIdentitySchemaV1 = identityschema.Schema{
		Version: 1,
		Attributes: map[string]identityschema.Attribute{
			"id": identityschema.StringAttribute{RequiredForImport: true},
		},
	}
)

func (i networkIdentityV0) id() string { return strings.TrimPrefix(i.Path, "/networks/") }

func (r *networkResource) identity(id string) any {
	if r.release == 1 {
		return networkIdentityV0{Path: "/networks/" + id}
	}
	return networkIdentityV1{ID: id}
}

func (r *networkResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = networkIdentitySchemaV1
	if r.release == 1 {
		resp.IdentitySchema = networkIdentitySchemaV0
	}
}

func (r *networkResource) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	return map[int64]resource.IdentityUpgrader{
		0: {PriorSchema: &networkIdentitySchemaV0, IdentityUpgrader: upgradeNetworkIdentity},
	}
}

func upgradeNetworkIdentity(ctx context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
	var old networkIdentityV0
	resp.Diagnostics.Append(req.Identity.Get(ctx, &old)...)
	if resp.Diagnostics.HasError() {
		return
	}

	resp.Diagnostics.Append(resp.Identity.Set(ctx, networkIdentityV1{ID: old.id()})...)
}

func (r *networkResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	if r.release > 1 || req.ID != "" {
		resource.ImportStatePassthroughWithIdentity(ctx, path.Root("id"), path.Root("id"), req, resp)
		return
	}

	var identity networkIdentityV0
	resp.Diagnostics.Append(req.Identity.Get(ctx, &identity)...)
	if resp.Diagnostics.HasError() {
		return
	}

	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("id"), identity.id())...)
}
