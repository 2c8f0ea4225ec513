package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// diskVersion is how one version of sdkv2_disk's schema holds the size.
type diskVersion struct {
	attribute string
	unitMB    int64
}

var diskVersions = []diskVersion{
	{attribute: "size", unitMB: 1024},
	{attribute: "size_gb", unitMB: 1024},
	{attribute: "size_mb", unitMB: 1},
}

// diskResource is sdkv2_disk, whose schema has a new version in every release.
func diskResource(release int) *schema.Resource {
	number := release - 1
	v := diskVersions[number]
	return &schema.Resource{
		Schema:         v.schema(),
		SchemaVersion:  number,
		StateUpgraders: diskUpgraders()[:number],
		CreateContext:  v.create,
		ReadContext:    v.read,
		UpdateContext:  v.update,
		DeleteContext:  diskDelete,
		Importer:       &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func (v diskVersion) schema() map[string]*schema.Schema {
	return map[string]*schema.Schema{
		"name":      {Type: schema.TypeString, Required: true},
		v.attribute: {Type: schema.TypeInt, Required: true},
	}
}

func (v diskVersion) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var disk client.Disk
	if err := meta.(*client.Client).Post(ctx, "/disks", v.request(d), &disk); err != nil {
		return diag.Errorf("cannot create disk: %s", err)
	}
	d.SetId(disk.ID)
	return v.set(d, disk)
}

func (v diskVersion) read(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var disk client.Disk
	err := meta.(*client.Client).Get(ctx, client.Path("disks", d.Id()), &disk)
	if client.IsNotFound(err) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("cannot read disk: %s", err)
	}
	return v.set(d, disk)
}

func (v diskVersion) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var disk client.Disk
	if err := meta.(*client.Client).Put(ctx, client.Path("disks", d.Id()), v.request(d), &disk); err != nil {
		d.Partial(true)
		return diag.Errorf("cannot update disk: %s", err)
	}
	return v.set(d, disk)
}

func diskDelete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	err := meta.(*client.Client).Delete(ctx, client.Path("disks", d.Id()))
	if err != nil && !client.IsNotFound(err) {
		return diag.Errorf("cannot delete disk: %s", err)
	}
	return nil
}

func (v diskVersion) request(d *schema.ResourceData) client.Disk {
	return client.Disk{Name: d.Get("name").(string), SizeMB: int64(d.Get(v.attribute).(int)) * v.unitMB}
}

func (v diskVersion) set(d *schema.ResourceData, disk client.Disk) diag.Diagnostics {
	return setAll(d, map[string]any{"name": disk.Name, v.attribute: disk.SizeMB / v.unitMB})
}
