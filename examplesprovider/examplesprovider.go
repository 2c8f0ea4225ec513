// Package examplesprovider holds the two providers that the guide's examples
// run against, and the fake cloud API that they manage.
//
// The provider example.com/tfrun/demo is written with terraform-plugin-framework
// and example.com/tfrun/sdkv2 with terraform-plugin-sdk/v2. Both are ordinary
// providers that know nothing of tracing:
//
//	cloud := httptest.NewServer(examplesprovider.NewAPI())
//	defer cloud.Close()
//	server := providerserver.NewProtocol6(examplesprovider.Demo(1, cloud.URL))
package examplesprovider

import (
	"embed"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/api"
	"tfrun/examplesprovider/internal/demo"
	"tfrun/examplesprovider/internal/sdkv2"
)

// Releases is how many releases each provider has had. They count from 1.
const Releases = 3

// Source is the providers' Go source, in the directories internal/demo,
// internal/sdkv2 and internal/client.
//
//go:embed internal/demo/*.go internal/sdkv2/*.go internal/client/*.go
var Source embed.FS

// Demo returns a release of the framework provider that uses the API at endpoint.
func Demo(release int, endpoint string) provider.Provider {
	return demo.New(release, endpoint)
}

// SDKv2 returns a release of the SDKv2 provider that uses the API at endpoint.
func SDKv2(release int, endpoint string) *schema.Provider {
	return sdkv2.New(release, endpoint)
}

// API is the fake cloud: an http.Handler that keeps its objects in memory.
// Its method Objects returns them by path, and Created the paths of all that
// were ever created, in order, except for the tokens of ephemeral resources.
type API = api.API

// NewAPI returns an API that holds nothing.
func NewAPI() *API { return api.New() }
