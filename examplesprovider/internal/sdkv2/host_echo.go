package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// echoHostResource is sdkv2_host_echo, a deliberate mistake.
func echoHostResource() *schema.Resource {
	r := hostResource()
	// Mistake: DiffSuppressOnRefresh covers a refresh, not a Read that Create calls.
	r.CreateContext = echoHostCreate
	return r
}
