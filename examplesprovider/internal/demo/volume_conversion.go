package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// conversionVolumeResource is demo_volume_conversion, a deliberate mistake.
type conversionVolumeResource struct{ volumeResource }

func (r *conversionVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_conversion"
}

func (r *conversionVolumeResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	// Mistake: type is Computed, so it can be unknown in the plan, and a Go
	// string has no way to say that. A struct field of type string fails alike.
	var volume client.Volume
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("name"), &volume.Name)...)
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("size"), &volume.Size)...)
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("type"), &volume.Type)...)
	if resp.Diagnostics.HasError() {
		return
	}
	r.volumeResource.Create(ctx, req, resp)
}
