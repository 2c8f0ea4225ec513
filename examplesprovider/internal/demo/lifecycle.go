package demo

import "github.com/hashicorp/terraform-plugin-framework/resource"

// lifecycleResources are those of a release that the guide's lifecycle pages use.
func lifecycleResources(_ int) []func() resource.Resource {
	return []func() resource.Resource{newServerResource}
}
