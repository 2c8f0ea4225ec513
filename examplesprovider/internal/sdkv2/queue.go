package sdkv2

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/examplesprovider/internal/client"
)

// queueResource is sdkv2_queue, whose tier is Optional and Computed and nothing more.
func queueResource() *schema.Resource {
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, ForceNew: true},
			"tier": {Type: schema.TypeString, Optional: true, Computed: true},
		},
		CreateContext: queueCreate,
		ReadContext:   queueRead,
		UpdateContext: queueUpdate,
		DeleteContext: queueDelete,
	}
}

func queueCreate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var queue client.Queue
	if err := meta.(*client.Client).Post(ctx, "/queues", queueRequest(d), &queue); err != nil {
		return diag.Errorf("cannot create queue: %s", err)
	}
	d.SetId(queue.ID)
	return setQueue(d, queue)
}

func queueRead(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var queue client.Queue
	if found, diags := readObject(ctx, d, meta, "queues", &queue); !found {
		return diags
	}
	return setQueue(d, queue)
}

func queueUpdate(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	var queue client.Queue
	if err := meta.(*client.Client).Put(ctx, client.Path("queues", d.Id()), queueRequest(d), &queue); err != nil {
		d.Partial(true)
		return diag.Errorf("cannot update queue: %s", err)
	}
	return setQueue(d, queue)
}

func queueDelete(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	return deleteObject(ctx, d, meta, "queues")
}

func queueRequest(d *schema.ResourceData) client.Queue {
	return client.Queue{Name: d.Get("name").(string), Tier: optionalString(d, "tier")}
}

func setQueue(d *schema.ResourceData, queue client.Queue) diag.Diagnostics {
	return setAll(d, map[string]any{"name": queue.Name, "tier": queue.Tier})
}
