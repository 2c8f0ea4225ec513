package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// suppressHostResource is sdkv2_host_suppress, a deliberate mistake.
func suppressHostResource() *schema.Resource {
	r := plainHostResource()
	// Mistake: on its own, this hides the diff but lets Read change the state.
	r.Schema["name"].DiffSuppressFunc = sameHostname
	return r
}
