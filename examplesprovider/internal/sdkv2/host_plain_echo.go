package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// plainEchoHostResource is sdkv2_host_plain_echo, a deliberate mistake.
func plainEchoHostResource() *schema.Resource {
	r := plainHostResource()
	r.CreateContext = echoHostCreate
	return r
}

func echoHostCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if diags := hostCreate(ctx, d, meta); diags.HasError() {
		return diags
	}
	// Mistake: Read stores the API's spelling, and the plan promised the user's.
	return hostRead(ctx, d, meta)
}
