package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// patientVolumeResource is sdkv2_volume_patient, for an API that takes a while
// to show a new volume.
func patientVolumeResource() *schema.Resource {
	r := volumeResource()
	r.CreateContext = patientVolumeCreate
	return r
}

func patientVolumeCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	api := meta.(*client.Client)
	var volume client.Volume
	if err := api.Post(ctx, "/volumes", volumeRequest(d), &volume); err != nil {
		return diag.Errorf("cannot create volume: %s", err)
	}
	d.SetId(volume.ID)

	// Here "not found" means "not yet". If time runs out, the id stays set.
	err := retry.RetryContext(ctx, d.Timeout(schema.TimeoutCreate), func() *retry.RetryError {
		switch err := api.Get(ctx, client.Path("volumes", d.Id()), &volume); {
		case client.IsNotFound(err):
			return retry.RetryableError(err)
		case err != nil:
			return retry.NonRetryableError(err)
		}
		return nil
	})
	if err != nil {
		return diag.Errorf("cannot read the new volume: %s", err)
	}
	return setVolume(d, volume)
}
