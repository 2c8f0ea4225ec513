package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
)

// indexedFirewallResource is demo_firewall_indexed, a deliberate mistake.
type indexedFirewallResource struct{ firewallResource }

func (r *indexedFirewallResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_firewall_indexed"
}

func (r *indexedFirewallResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.firewallResource.Schema(ctx, req, resp)
	rule := firewallRule()
	// Mistake: the prior value is that of the same index, which may be another rule's.
	rule.Attributes["id"] = schema.StringAttribute{
		Computed:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.UseNonNullStateForUnknown()},
	}
	resp.Schema.Attributes["rules"] = schema.ListNestedAttribute{Required: true, NestedObject: rule}
}
