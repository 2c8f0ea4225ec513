package sdkv2

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// databaseResource is sdkv2_database. Its deletion_protection and its timeouts
// steer the provider and are not part of the remote object.
func databaseResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name":                {Type: schema.TypeString, Required: true, ForceNew: true},
			"deletion_protection": {Type: schema.TypeBool, Optional: true},
		},
		Timeouts:      &schema.ResourceTimeout{Delete: schema.DefaultTimeout(20 * time.Minute)},
		CreateContext: databaseCreate,
		ReadContext:   databaseRead,
		UpdateContext: databaseUpdate,
		DeleteContext: databaseDelete,
	}
}

func databaseCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	database := client.Database{Name: d.Get("name").(string)}
	if err := meta.(*client.Client).Post(ctx, "/databases", database, &database); err != nil {
		return diag.Errorf("cannot create database: %s", err)
	}
	d.SetId(database.ID)
	return nil
}

func databaseRead(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var database client.Database
	if found, diags := readObject(ctx, d, meta, "databases", &database); !found {
		return diags
	}
	return diag.FromErr(d.Set("name", database.Name))
}

// databaseUpdate has nothing to tell the API. The SDK stores the new deletion_protection.
func databaseUpdate(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }

func databaseDelete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if d.Get("deletion_protection").(bool) {
		return diag.Diagnostics{{
			Severity: diag.Error,
			Summary:  "Database is protected",
			Detail:   "Set deletion_protection = false and apply that change on its own. Then the database can be deleted.",
		}}
	}
	// The SDK has put the delete timeout on ctx.
	if err := meta.(*client.Client).DeleteDatabase(ctx, d.Id()); err != nil && !client.IsNotFound(err) {
		return diag.Errorf("cannot delete database: %s", err)
	}
	return nil
}
