package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// rawMirrorResource is sdkv2_mirror_raw. It notices unknown elements and keeps
// one deliberate mistake: SetNew loses elements whose value is "".
func rawMirrorResource() *schema.Resource {
	r := setNewMirrorResource()
	r.CustomizeDiff = rawMirrorCustomizeDiff
	return r
}

func rawMirrorCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	if !d.GetRawConfig().GetAttr("input").IsWhollyKnown() {
		return d.SetNewComputed("result")
	}
	return d.SetNew("result", d.Get("input"))
}
