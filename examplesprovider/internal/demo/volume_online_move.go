package demo

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

// onlineMoveVolumeResource is demo_volume_online_move, a deliberate mistake.
type onlineMoveVolumeResource struct{ volumeResource }

func (r *onlineMoveVolumeResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_volume_online_move"
}

func (r *onlineMoveVolumeResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: r.move}}
}

func (r *onlineMoveVolumeResource) move(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	if req.SourceTypeName != "sdkv2_volume" {
		return
	}
	var volume client.Volume
	if err := json.Unmarshal(req.SourceRawState.JSON, &volume); err != nil {
		resp.Diagnostics.AddError("Cannot move volume", err.Error())
		return
	}

	// Mistake: a mover never has a client. Without this check it would panic.
	if r.api == nil {
		resp.Diagnostics.AddError("Unconfigured API client", "The provider has not been configured.")
		return
	}
	if err := r.api.Get(ctx, client.Path("volumes", volume.ID), &volume); err != nil {
		resp.Diagnostics.AddError("Cannot move volume", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.TargetState.Set(ctx, volumeModel{}.with(volume))...)
}
