package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// readObject fetches the resource's object of a collection for Read and reports
// whether it got one. An object that is gone is removed from the state.
func readObject(ctx context.Context, d *schema.ResourceData, meta any, collection string, out any) (bool, diag.Diagnostics) {
	err := meta.(*client.Client).Get(ctx, client.Path(collection, d.Id()), out)
	if client.IsNotFound(err) {
		d.SetId("")
		return false, nil
	}
	return err == nil, diag.FromErr(err)
}

// deleteObject deletes the resource's object of a collection. One that is gone
// already is what was asked for.
func deleteObject(ctx context.Context, d *schema.ResourceData, meta any, collection string) diag.Diagnostics {
	if err := meta.(*client.Client).Delete(ctx, client.Path(collection, d.Id())); !client.IsNotFound(err) {
		return diag.FromErr(err)
	}
	return nil
}
