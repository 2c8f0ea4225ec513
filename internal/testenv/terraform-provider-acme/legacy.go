package main

import (
	"context"
	"net/http"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/logging"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

func legacyProvider() *schema.Provider {
	nothing := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }
	return &schema.Provider{
		Schema: map[string]*schema.Schema{"region": {Type: schema.TypeString, Optional: true}},
		ResourcesMap: map[string]*schema.Resource{"acme_legacy": {
			Schema:        map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true, ForceNew: true}},
			CreateContext: createLegacy, ReadContext: nothing, DeleteContext: nothing,
		}},
	}
}

// createLegacy posts to $ACME_URL with $ACME_TOKEN in the body, and logs that
// in the standard way.
func createLegacy(ctx context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	body := strings.NewReader(`{"token": "` + os.Getenv("ACME_TOKEN") + `"}`)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, os.Getenv("ACME_URL")+"/legacies", body)
	if err != nil {
		return diag.FromErr(err)
	}
	resp, err := (&http.Client{Transport: logging.NewLoggingHTTPTransport(http.DefaultTransport)}).Do(req)
	if err != nil {
		return diag.FromErr(err)
	}
	d.SetId(d.Get("name").(string))
	return diag.FromErr(resp.Body.Close())
}
