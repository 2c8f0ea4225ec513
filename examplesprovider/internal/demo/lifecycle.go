package demo

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

// lifecycleResources are those of a release that the guide's lifecycle pages use.
func lifecycleResources(release int) []func() resource.Resource {
	all := []func() resource.Resource{
		newServerResource,
		newBlindServerResource,
		newLoginResource,
		newNoteResource,
		func() resource.Resource { return newDiskResource(release) },
		func() resource.Resource { return &networkResource{release: release} },
	}
	if release == 1 {
		all = append(all, newVMResource)
	}
	return all
}
