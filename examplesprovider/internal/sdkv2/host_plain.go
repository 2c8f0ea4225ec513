package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// plainHostResource is sdkv2_host_plain, a deliberate mistake: nothing says that
// the case of the name does not matter. The other host resources start from it.
func plainHostResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true},
		},
		CreateContext: hostCreate,
		ReadContext:   hostRead,
		UpdateContext: hostUpdate,
		DeleteContext: hostDelete,
	}
}

// hostCreate sets only the id, so the name stays as it was configured.
func hostCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	host := client.Host{Name: d.Get("name").(string)}
	if err := meta.(*client.Client).Post(ctx, "/hosts", host, &host); err != nil {
		return diag.Errorf("cannot create host: %s", err)
	}
	d.SetId(host.ID)
	return nil
}

func hostRead(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var host client.Host
	if found, diags := readObject(ctx, d, meta, "hosts", &host); !found {
		return diags
	}
	return diag.FromErr(d.Set("name", host.Name))
}

func hostUpdate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	host := client.Host{Name: d.Get("name").(string)}
	if err := meta.(*client.Client).Put(ctx, client.Path("hosts", d.Id()), host, nil); err != nil {
		d.Partial(true)
		return diag.Errorf("cannot update host: %s", err)
	}
	return nil
}

func hostDelete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return deleteObject(ctx, d, meta, "hosts")
}
