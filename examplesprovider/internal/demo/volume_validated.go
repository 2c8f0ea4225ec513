package demo

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// validatedVolumeResource is demo_volume_validated, which checks its size.
type validatedVolumeResource struct{ volumeResource }

func (r *validatedVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_validated"
}

func (r *validatedVolumeResource) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	var size types.Int64
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("size"), &size)...)
	// Terraform asks again once the size is known, and reports a missing one itself.
	if resp.Diagnostics.HasError() || size.IsUnknown() || size.IsNull() {
		return
	}

	if size.ValueInt64() < 1 {
		resp.Diagnostics.AddAttributeError(path.Root("size"), "Volume too small",
			fmt.Sprintf("The size must be at least 1, not %d.", size.ValueInt64()))
	}
}
