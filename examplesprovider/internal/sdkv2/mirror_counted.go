package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// countedMirrorResource is sdkv2_mirror_counted. It notices unknown elements and
// keeps one deliberate mistake: SetNew loses elements whose value is "".
func countedMirrorResource() *schema.Resource {
	r := setNewMirrorResource()
	r.CustomizeDiff = countedMirrorCustomizeDiff
	return r
}

func countedMirrorCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	// The SDK records an unknown element by making the map's size, "%", unknown.
	if !d.NewValueKnown("input.%") {
		return d.SetNewComputed("result")
	}
	return d.SetNew("result", d.Get("input"))
}
