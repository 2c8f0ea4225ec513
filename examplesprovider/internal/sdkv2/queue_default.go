package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// defaultQueueResource is sdkv2_queue_default, for which no tier means the
// default tier. The SDK does not allow Default on a Computed attribute.
func defaultQueueResource() *schema.Resource {
	r := queueResource()
	r.CustomizeDiff = defaultQueueCustomizeDiff
	return r
}

func defaultQueueCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	// d.Get falls back on the state. Only the raw configuration shows the absence.
	if d.GetRawConfig().GetAttr("tier").IsNull() {
		return d.SetNew("tier", client.DefaultTier)
	}
	return nil
}
