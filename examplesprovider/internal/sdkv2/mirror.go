package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// mirrorResource is sdkv2_mirror, whose result is a copy of its input. It has no
// remote object.
func mirrorResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"input":  {Type: schema.TypeMap, Required: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"result": {Type: schema.TypeMap, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}},
		},
		CustomizeDiff: mirrorCustomizeDiff,
		CreateContext: mirrorWrite,
		ReadContext:   schema.NoopContext,
		UpdateContext: mirrorWrite,
		DeleteContext: schema.NoopContext,
	}
}

// mirrorCustomizeDiff leaves the whole result open whenever the input may change.
func mirrorCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	// HasChange sees a map with an unknown element as empty, which it may have been before.
	if d.HasChange("input") || !d.GetRawConfig().GetAttr("input").IsWhollyKnown() {
		return d.SetNewComputed("result")
	}
	return nil
}

// mirrorWrite is both Create and Update.
func mirrorWrite(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	d.SetId("mirror")
	return diag.FromErr(d.Set("result", d.Get("input")))
}
