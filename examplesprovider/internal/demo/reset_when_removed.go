package demo

import (
	"context"
	"strconv"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// resetWhenRemoved is a plan modifier for an Optional and Computed string. The
// resource's Create and Update must store configuredFlag under key.
type resetWhenRemoved struct{ key string }

// configuredFlag returns, as JSON, whether the configuration has a value.
func configuredFlag(config attr.Value) []byte {
	return []byte(strconv.FormatBool(!config.IsNull()))
}

func (m resetWhenRemoved) Description(context.Context) string {
	return "Goes back to the API's default when it is removed from the configuration."
}

func (m resetWhenRemoved) MarkdownDescription(ctx context.Context) string { return m.Description(ctx) }

func (m resetWhenRemoved) PlanModifyString(ctx context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if req.State.Raw.IsNull() || !req.ConfigValue.IsNull() {
		return
	}
	wasConfigured, diags := req.Private.GetKey(ctx, m.key)
	resp.Diagnostics.Append(diags...)
	if string(wasConfigured) == "true" {
		resp.PlanValue = types.StringUnknown()
	} else {
		resp.PlanValue = req.StateValue
	}
}
