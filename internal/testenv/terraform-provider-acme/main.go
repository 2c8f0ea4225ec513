// Command terraform-provider-acme stands in for a user's own provider in tests.
// It is muxed: acme_thing is written with the framework and acme_legacy with
// SDKv2. Its objects are files in $ACME_DIR, and some names misbehave on purpose.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-mux/tf5muxserver"
)

func main() {
	mux, err := tf5muxserver.NewMuxServer(context.Background(), providerserver.NewProtocol5(acme{}), legacyProvider().GRPCProvider)
	if err == nil {
		err = tf5server.Serve("example.com/acme/acme", mux.ProviderServer)
	}
	if err != nil {
		log.Fatal(err)
	}
}

type acme struct{}

func (acme) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "acme"
}

func (acme) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{"region": schema.StringAttribute{Optional: true}}
}

func (acme) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (acme) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (acme) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return thing{} }}
}
