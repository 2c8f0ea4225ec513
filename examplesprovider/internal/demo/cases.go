package demo

import "github.com/hashicorp/terraform-plugin-framework/resource"

// caseResources are those of a release that the guide's case studies and failures use.
func caseResources(_ int) []func() resource.Resource {
	return nil
}
