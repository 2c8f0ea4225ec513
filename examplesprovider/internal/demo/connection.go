package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// connection gives a resource that embeds it the provider's API client.
type connection struct {
	api *client.Client
}

func (c *connection) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	// Terraform validates before it configures the provider, so there may be no
	// client yet. That is not an error.
	if req.ProviderData == nil {
		return
	}
	c.api = req.ProviderData.(*client.Client)
}
