package demo

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

// hostResource is demo_host. Neither the API's spelling of its name nor a new
// one in the configuration counts as a change.
type hostResource struct{ semanticEchoHostResource }

func (r *hostResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_host"
}

func (r *hostResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.semanticEchoHostResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["name"] = schema.StringAttribute{
		Required:      true,
		CustomType:    hostnameType{},
		PlanModifiers: []planmodifier.String{keepSpelling{}},
	}
}

// keepSpelling is a plan modifier. Terraform accepts the prior value in place of
// the configured one, as the provider's word that both mean the same.
type keepSpelling struct{}

func (m keepSpelling) Description(context.Context) string {
	return "A change of case alone is ignored."
}

func (m keepSpelling) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }

func (m keepSpelling) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.StateValue.IsNull() || req.PlanValue.IsNull() || req.PlanValue.IsUnknown() {
		return
	}
	if strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}
