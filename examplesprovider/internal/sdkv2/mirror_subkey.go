package sdkv2

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// subkeyMirrorResource is sdkv2_mirror_subkey, a deliberate mistake.
func subkeyMirrorResource() *schema.Resource {
	r := mirrorResource()
	r.CustomizeDiff = subkeyMirrorCustomizeDiff
	return r
}

func subkeyMirrorCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	input := d.GetRawConfig().GetAttr("input")
	if input.IsNull() || !input.IsKnown() {
		return d.SetNewComputed("result")
	}
	elements := input.AsValueMap()
	for _, key := range slices.Sorted(maps.Keys(elements)) {
		if elements[key].IsKnown() {
			continue
		}
		// Mistake: SetNewComputed takes only the name of a top-level attribute.
		if err := d.SetNewComputed("result." + key); err != nil {
			return err
		}
	}
	return nil
}
