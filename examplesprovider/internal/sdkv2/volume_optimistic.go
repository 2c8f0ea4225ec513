package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// optimisticVolumeResource is sdkv2_volume_optimistic, a deliberate mistake.
func optimisticVolumeResource() *schema.Resource {
	r := volumeResource()
	r.UpdateContext = optimisticVolumeUpdate
	return r
}

func optimisticVolumeUpdate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var volume client.Volume
	if err := meta.(*client.Client).Put(ctx, client.Path("volumes", d.Id()), volumeRequest(d), &volume); err != nil {
		// Mistake: without d.Partial(true), the planned values are saved anyway.
		return diag.Errorf("cannot update volume: %s", err)
	}
	return setVolume(d, volume)
}
