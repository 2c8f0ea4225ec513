package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// setFirewallResource is demo_firewall_set, a deliberate mistake.
type setFirewallResource struct{ firewallResource }

func (r *setFirewallResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_firewall_set"
}

func (r *setFirewallResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.firewallResource.Schema(ctx, req, resp)
	// Mistake: a set's element is identified by its whole value, and a rule has
	// a Default and a Computed attribute, which both change that value.
	resp.Schema.Attributes["rules"] = schema.SetNestedAttribute{Required: true, NestedObject: firewallRule()}
}
