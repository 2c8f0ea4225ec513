package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// matchedFirewallResource is demo_firewall_matched, whose plans keep the id of
// each rule wherever it moves in the list.
type matchedFirewallResource struct{ firewallResource }

func (r *matchedFirewallResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_firewall_matched"
}

func (r *matchedFirewallResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	// While the configuration has unknown parts, the ids stay unknown too.
	if req.State.Raw.IsNull() || req.Plan.Raw.IsNull() || !req.Config.Raw.IsFullyKnown() {
		return
	}
	var state, plan firewallModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	// To the API, a rule is the same rule as long as it has the same port.
	for i, rule := range plan.Rules {
		for _, prior := range state.Rules {
			if prior.Port.Equal(rule.Port) {
				plan.Rules[i].ID = prior.ID
			}
		}
	}
	resp.Diagnostics.Append(resp.Plan.Set(ctx, plan)...)
}
