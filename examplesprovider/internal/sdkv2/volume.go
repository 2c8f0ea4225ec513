package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// volumeResource is sdkv2_volume. It is correct; each of the other volume
// resources starts from it and changes one thing.
func volumeResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":     {Type: schema.TypeString, Required: true, ForceNew: true},
			"size":     {Type: schema.TypeInt, Required: true},
			"type":     {Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true},
			"revision": {Type: schema.TypeInt, Computed: true},
		},
		CustomizeDiff: volumeCustomizeDiff,
		CreateContext: volumeCreate,
		ReadContext:   volumeRead,
		UpdateContext: volumeUpdate,
		DeleteContext: volumeDelete,
	}
}

// volumeCustomizeDiff says that an update changes the revision. The SDK plans
// the prior value of every Computed attribute unless it is told otherwise.
func volumeCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	if d.HasChange("size") {
		return d.SetNewComputed("revision")
	}
	return nil
}

func volumeCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var volume client.Volume
	if err := meta.(*client.Client).Post(ctx, "/volumes", volumeRequest(d), &volume); err != nil {
		return diag.Errorf("cannot create volume: %s", err)
	}
	d.SetId(volume.ID)
	// The answer has every attribute, so there is no need to read it back.
	return setVolume(d, volume)
}

func volumeRead(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var volume client.Volume
	err := meta.(*client.Client).Get(ctx, client.Path("volumes", d.Id()), &volume)
	if client.IsNotFound(err) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("cannot read volume: %s", err)
	}
	return setVolume(d, volume)
}

func volumeUpdate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var volume client.Volume
	if err := meta.(*client.Client).Put(ctx, client.Path("volumes", d.Id()), volumeRequest(d), &volume); err != nil {
		// Without this, the SDK saves the planned values in spite of the error.
		d.Partial(true)
		return diag.Errorf("cannot update volume: %s", err)
	}
	return setVolume(d, volume)
}

func volumeDelete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return deleteObject(ctx, d, meta, "volumes")
}

func volumeRequest(d *schema.ResourceData) client.Volume {
	return client.Volume{
		Name: d.Get("name").(string),
		Size: int64(d.Get("size").(int)),
		Type: d.Get("type").(string),
	}
}

func setVolume(d *schema.ResourceData, volume client.Volume) diag.Diagnostics {
	return setAll(d, map[string]any{
		"name": volume.Name, "size": volume.Size, "type": volume.Type, "revision": volume.Revision,
	})
}
