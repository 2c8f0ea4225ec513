package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"

	"tfrun/examplesprovider/internal/client"
)

// defaultQueueResource is demo_queue_default, for which no tier means the default tier.
type defaultQueueResource struct{ queueResource }

func (r *defaultQueueResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_queue_default"
}

func (r *defaultQueueResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.queueResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["tier"] = schema.StringAttribute{
		Optional: true,
		Computed: true,
		Default:  stringdefault.StaticString(client.DefaultTier),
	}
}
