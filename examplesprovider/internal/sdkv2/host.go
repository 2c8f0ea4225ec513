package sdkv2

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// hostResource is sdkv2_host, whose name stays as the user spelt it.
func hostResource() *schema.Resource {
	r := plainHostResource()
	r.Schema["name"].DiffSuppressFunc = sameHostname
	r.Schema["name"].DiffSuppressOnRefresh = true
	return r
}

func sameHostname(_, before, after string, _ *schema.ResourceData) bool {
	return strings.EqualFold(before, after)
}
