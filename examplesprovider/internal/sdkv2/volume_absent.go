package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// absentVolumeResource is sdkv2_volume_absent, a deliberate mistake.
func absentVolumeResource() *schema.Resource {
	r := volumeResource()
	r.CreateContext = absentVolumeCreate
	return r
}

func absentVolumeCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var volume client.Volume
	if err := meta.(*client.Client).Post(ctx, "/volumes", volumeRequest(d), &volume); err != nil {
		return diag.Errorf("cannot create volume: %s", err)
	}
	d.SetId(volume.ID)
	// Mistake: if the API does not show the new volume yet, Read clears the id.
	return volumeRead(ctx, d, meta)
}
