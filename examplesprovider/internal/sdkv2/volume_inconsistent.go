package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// inconsistentVolumeResource is sdkv2_volume_inconsistent, a deliberate mistake.
func inconsistentVolumeResource() *schema.Resource {
	r := volumeResource()
	// Mistake: the API chooses a type if the user does not, so it must be Computed.
	r.Schema["type"].Computed = false
	return r
}
