package sdkv2

import "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// caseResources are those of a release that the guide's case studies and failures use.
func caseResources(_ int) map[string]*schema.Resource {
	return map[string]*schema.Resource{}
}
