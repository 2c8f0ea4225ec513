package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

// promisedVolumeResource is demo_volume_promised, a deliberate mistake.
type promisedVolumeResource struct{ volumeResource }

func (r *promisedVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_promised"
}

func (r *promisedVolumeResource) Schema(ctx context.Context, req resource.SchemaRequest, resp *resource.SchemaResponse) {
	r.volumeResource.Schema(ctx, req, resp)
	// Mistake: this promises that an update leaves both values as they are.
	unchanging := schema.Int64Attribute{
		Computed:      true,
		PlanModifiers: []planmodifier.Int64{int64planmodifier.UseStateForUnknown()},
	}
	resp.Schema.Attributes["revision"] = unchanging
	resp.Schema.Attributes["resized_from"] = unchanging
}
