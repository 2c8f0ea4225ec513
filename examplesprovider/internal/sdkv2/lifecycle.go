package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// lifecycleResources are those of a release that the guide's lifecycle pages use.
func lifecycleResources(release int) map[string]*schema.Resource {
	return map[string]*schema.Resource{
		"sdkv2_server": serverResource(),
		"sdkv2_disk":   diskResource(release),
	}
}
