package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

var _ resource.ResourceWithUpgradeState = (*diskResource)(nil)

// UpgradeState has an upgrader for every older version. The framework runs just
// one of them, so each must go all the way to the current version.
func (r *diskResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	upgraders := map[int64]resource.StateUpgrader{}
	for _, old := range diskVersions[:r.version.number] {
		upgraders[old.number] = resource.StateUpgrader{
			PriorSchema: new(old.schema()),
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				disk := old.get(ctx, req.State, &resp.Diagnostics)
				resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &disk.ID)...)
				if resp.Diagnostics.HasError() {
					return
				}
				r.version.set(ctx, &resp.State, disk, &resp.Diagnostics)
			},
		}
	}
	return upgraders
}
