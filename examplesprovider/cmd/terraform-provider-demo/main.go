// Command terraform-provider-demo is the demo provider as a plugin that
// Terraform launches itself. DEMO_ENDPOINT holds the URL of the API.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"tfrun/examplesprovider"
)

func main() {
	debug := flag.Bool("debug", false, "wait for Terraform to attach, for use with a debugger")
	flag.Parse()

	newProvider := func() provider.Provider {
		return examplesprovider.Demo(1, os.Getenv("DEMO_ENDPOINT"))
	}
	opts := providerserver.ServeOpts{Address: "example.com/tfrun/demo", Debug: *debug}
	if err := providerserver.Serve(context.Background(), newProvider, opts); err != nil {
		log.Fatal(err)
	}
}
