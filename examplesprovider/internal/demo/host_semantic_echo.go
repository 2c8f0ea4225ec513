package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// semanticEchoHostResource is demo_host_semantic_echo. It stores the API's
// answers, and the type of its name makes the framework keep the user's spelling.
type semanticEchoHostResource struct{ plainEchoHostResource }

func (r *semanticEchoHostResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_host_semantic_echo"
}

func (r *semanticEchoHostResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.plainEchoHostResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["name"] = schema.StringAttribute{Required: true, CustomType: hostnameType{}}
}
