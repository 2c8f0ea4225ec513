package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// setNewMirrorResource is sdkv2_mirror_setnew, a deliberate mistake. It plans
// the exact result, and leaves it to the SDK to store what was planned.
func setNewMirrorResource() *schema.Resource {
	r := mirrorResource()
	r.CustomizeDiff = setNewMirrorCustomizeDiff
	r.CreateContext = setNewMirrorWrite
	r.UpdateContext = setNewMirrorWrite
	return r
}

func setNewMirrorCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	// Mistake: this is true of a map that has an unknown element.
	if !d.NewValueKnown("input") {
		return d.SetNewComputed("result")
	}
	// Mistake: SetNew loses elements whose value is "".
	return d.SetNew("result", d.Get("input"))
}

func setNewMirrorWrite(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	d.SetId("mirror")
	return nil
}
