package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// suppressEchoHostResource is sdkv2_host_suppress_echo, a deliberate mistake.
func suppressEchoHostResource() *schema.Resource {
	r := suppressHostResource()
	// Mistake: no DiffSuppressFunc is asked about what Create returns.
	r.CreateContext = echoHostCreate
	return r
}
