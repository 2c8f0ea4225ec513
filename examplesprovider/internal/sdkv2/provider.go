// Package sdkv2 is a provider written with terraform-plugin-sdk/v2.
package sdkv2

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// New returns a release of the provider that uses the API at endpoint.
func New(release int, endpoint string) *schema.Provider {
	resources := lifecycleResources(release)
	maps.Copy(resources, caseResources(release))

	return &schema.Provider{
		ResourcesMap: resources,
		ConfigureContextFunc: func(context.Context, *schema.ResourceData) (any, diag.Diagnostics) {
			return client.New(endpoint), nil
		},
	}
}
