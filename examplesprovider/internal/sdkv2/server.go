package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"tfrun/examplesprovider/internal/client"
)

// serverResource is sdkv2_server, the reference resource.
func serverResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			// The SDK would add an id by itself, but then it writes that id
			// into generated configuration, which is invalid.
			"id": {Type: schema.TypeString, Computed: true},
			"name": {
				Type:             schema.TypeString,
				Required:         true,
				ValidateDiagFunc: validation.ToDiagFunc(validation.StringLenBetween(1, 63)),
			},
			"size": {Type: schema.TypeString, Optional: true},
			"zone": {Type: schema.TypeString, Optional: true, ForceNew: true},
		},
		CustomizeDiff: serverCustomizeDiff,
		CreateContext: serverCreate,
		ReadContext:   serverRead,
		UpdateContext: serverUpdate,
		DeleteContext: serverDelete,
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
	}
}

func serverCustomizeDiff(_ context.Context, d *schema.ResourceDiff, _ any) error {
	if d.Id() == "" {
		return nil
	}
	// Moving onto or off GPU hardware takes a new machine.
	if before, after := d.GetChange("size"); (before == client.SizeGPU) != (after == client.SizeGPU) {
		return d.ForceNew("size")
	}
	return nil
}

func serverCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var server client.Server
	if err := meta.(*client.Client).Post(ctx, "/servers", serverRequest(d), &server); err != nil {
		return diag.Errorf("cannot create server: %s", err)
	}
	d.SetId(server.ID)
	return setServer(d, server)
}

func serverRead(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var server client.Server
	err := meta.(*client.Client).Get(ctx, client.Path("servers", d.Id()), &server)
	if client.IsNotFound(err) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.Errorf("cannot read server: %s", err)
	}
	return setServer(d, server)
}

func serverUpdate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var server client.Server
	if err := meta.(*client.Client).Put(ctx, client.Path("servers", d.Id()), serverRequest(d), &server); err != nil {
		// Without this, the SDK saves the planned values in spite of the error.
		d.Partial(true)
		return diag.Errorf("cannot update server: %s", err)
	}
	return setServer(d, server)
}

func serverDelete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	// A server that is gone already is what was asked for.
	err := meta.(*client.Client).Delete(ctx, client.Path("servers", d.Id()))
	if err != nil && !client.IsNotFound(err) {
		return diag.Errorf("cannot delete server: %s", err)
	}
	return nil
}

func serverRequest(d *schema.ResourceData) client.Server {
	return client.Server{
		Name: d.Get("name").(string),
		Size: optionalString(d, "size"),
		Zone: optionalString(d, "zone"),
	}
}

func setServer(d *schema.ResourceData, server client.Server) diag.Diagnostics {
	values := map[string]any{"name": server.Name}
	for name, value := range map[string]*string{"size": server.Size, "zone": server.Zone} {
		// Setting nil stores "", so an argument that is null and stays so is left alone.
		if value != nil || d.Get(name) != "" {
			values[name] = value
		}
	}
	return setAll(d, values)
}
