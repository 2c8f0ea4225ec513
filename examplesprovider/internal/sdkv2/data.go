package sdkv2

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// optionalString returns nil for an argument that is absent or "", which
// ResourceData does not tell apart.
func optionalString(d *schema.ResourceData, name string) *string {
	if value, ok := d.GetOk(name); ok {
		return new(value.(string))
	}
	return nil
}

// setAll writes attributes into the new state.
func setAll(d *schema.ResourceData, values map[string]any) diag.Diagnostics {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := d.Set(name, values[name]); err != nil {
			return diag.Errorf("cannot set %s: %s", name, err)
		}
	}
	return nil
}
