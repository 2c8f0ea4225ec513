package demo

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// MoveState lets a moved block turn an sdkv2_volume into a demo_volume.
func (r *volumeResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: moveVolume}}
}

// moveVolume works from the source state alone, as it has no API client. The
// Read that follows fills in the rest.
func moveVolume(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	provider := strings.TrimPrefix(req.SourceProviderAddress, "example.com/tfrun/")
	if provider != "sdkv2" || req.SourceTypeName != "sdkv2_volume" {
		return
	}
	var source client.Volume
	if err := json.Unmarshal(req.SourceRawState.JSON, &source); err != nil {
		resp.Diagnostics.AddError("Cannot move volume", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.TargetState.Set(ctx, volumeModel{}.with(source))...)
}
