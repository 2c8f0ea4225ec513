package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
)

// semanticHostResource is demo_host_semantic. Create and Update keep the user's
// spelling of the name, and its type makes the framework keep it after Read.
type semanticHostResource struct{ plainHostResource }

func (r *semanticHostResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_host_semantic"
}

func (r *semanticHostResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.plainHostResource.Schema(ctx, req, resp)
	resp.Schema.Attributes["name"] = schema.StringAttribute{Required: true, CustomType: hostnameType{}}
}
