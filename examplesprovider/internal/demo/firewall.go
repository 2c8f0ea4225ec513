package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// firewallResource is demo_firewall, whose rules are a list. The id of every
// rule is unknown in the plan of any update, which is noisy and always right.
type firewallResource struct{ connection }

type firewallModel struct {
	ID    types.String        `tfsdk:"id"`
	Name  types.String        `tfsdk:"name"`
	Rules []firewallRuleModel `tfsdk:"rules"`
}

type firewallRuleModel struct {
	ID       types.String `tfsdk:"id"`
	Port     types.Int64  `tfsdk:"port"`
	Protocol types.String `tfsdk:"protocol"`
}

func newFirewallModel(firewall client.Firewall) firewallModel {
	m := firewallModel{
		ID:    types.StringValue(firewall.ID),
		Name:  types.StringValue(firewall.Name),
		Rules: make([]firewallRuleModel, len(firewall.Rules)),
	}
	for i, rule := range firewall.Rules {
		m.Rules[i] = firewallRuleModel{
			ID:       types.StringValue(rule.ID),
			Port:     types.Int64Value(rule.Port),
			Protocol: types.StringValue(rule.Protocol),
		}
	}
	return m
}

func (m firewallModel) request() client.Firewall {
	firewall := client.Firewall{Name: m.Name.ValueString(), Rules: make([]client.FirewallRule, len(m.Rules))}
	for i, rule := range m.Rules {
		firewall.Rules[i] = client.FirewallRule{Port: rule.Port.ValueInt64(), Protocol: rule.Protocol.ValueString()}
	}
	return firewall
}

func (m firewallModel) path() string { return client.Path("firewalls", m.ID.ValueString()) }

// firewallRule is the schema of one rule.
func firewallRule() schema.NestedAttributeObject {
	return schema.NestedAttributeObject{
		Attributes: map[string]schema.Attribute{
			"id":       schema.StringAttribute{Computed: true},
			"port":     schema.Int64Attribute{Required: true},
			"protocol": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")},
		},
	}
}

func (r *firewallResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_firewall"
}

func (r *firewallResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":    stableID(),
			"name":  fixedName(),
			"rules": schema.ListNestedAttribute{Required: true, NestedObject: firewallRule()},
		},
	}
}

func (r *firewallResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan firewallModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var firewall client.Firewall
	if err := r.api.Post(ctx, "/firewalls", plan.request(), &firewall); err != nil {
		resp.Diagnostics.AddError("Cannot create firewall", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newFirewallModel(firewall))...)
}

func (r *firewallResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state firewallModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var firewall client.Firewall
	if r.readObject(ctx, state.path(), &firewall, resp) {
		resp.Diagnostics.Append(resp.State.Set(ctx, newFirewallModel(firewall))...)
	}
}

func (r *firewallResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan firewallModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var firewall client.Firewall
	if err := r.api.Put(ctx, plan.path(), plan.request(), &firewall); err != nil {
		resp.Diagnostics.AddError("Cannot update firewall", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newFirewallModel(firewall))...)
}

func (r *firewallResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	r.deleteObject(ctx, "firewalls", req, resp)
}
