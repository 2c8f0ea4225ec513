package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// staleVolumeResource is sdkv2_volume_stale, a deliberate mistake.
func staleVolumeResource() *schema.Resource {
	r := volumeResource()
	// Mistake: nothing tells the plan that an update changes the revision.
	r.CustomizeDiff = nil
	return r
}
