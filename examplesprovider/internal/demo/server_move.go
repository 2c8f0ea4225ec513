package demo

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider/internal/client"
)

var _ resource.ResourceWithMoveState = (*serverResource)(nil)

// vmResource is demo_vm, an older name of demo_server that release 2 dropped.
type vmResource struct{ serverResource }

func newVMResource() resource.Resource { return &vmResource{} }

func (r *vmResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_vm"
}

func (r *serverResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{StateMover: moveServer}}
}

// moveServer converts stored data and nothing else: the provider is not
// configured when it runs, so there is no API client.
func moveServer(ctx context.Context, req resource.MoveStateRequest, resp *resource.MoveStateResponse) {
	// Terraform sends the provider's whole address, OpenTofu only its name.
	switch strings.TrimPrefix(req.SourceProviderAddress, "example.com/tfrun/") + " " + req.SourceTypeName {
	case "demo demo_vm", "sdkv2 sdkv2_server":
	default:
		return // no target state means that this mover does not apply
	}

	var server client.Server
	if err := json.Unmarshal(req.SourceRawState.JSON, &server); err != nil {
		resp.Diagnostics.AddError("Cannot move server", err.Error())
		return
	}
	// SDKv2 stores "" for an argument that is not set.
	server.Size, server.Zone = nilIfEmpty(server.Size), nilIfEmpty(server.Zone)
	resp.Diagnostics.Append(resp.TargetState.Set(ctx, newServerModel(server))...)
}

func nilIfEmpty(s *string) *string {
	if s != nil && *s == "" {
		return nil
	}
	return s
}
