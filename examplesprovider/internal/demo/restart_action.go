package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/action/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

var _ action.ActionWithConfigure = (*restartAction)(nil)

// restartAction is the action demo_restart, which restarts a server.
type restartAction struct{ api *client.Client }

func newRestartAction() action.Action { return &restartAction{} }

type restartModel struct {
	ServerID types.String `tfsdk:"server_id"`
}

func (a *restartAction) Metadata(_ context.Context, req action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_restart"
}

func (a *restartAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"server_id": schema.StringAttribute{Required: true},
		},
	}
}

func (a *restartAction) Configure(_ context.Context, req action.ConfigureRequest, _ *action.ConfigureResponse) {
	if req.ProviderData != nil {
		a.api = req.ProviderData.(*client.Client)
	}
}

func (a *restartAction) Invoke(ctx context.Context, req action.InvokeRequest, resp *action.InvokeResponse) {
	var config restartModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if resp.Diagnostics.HasError() {
		return
	}

	id := config.ServerID.ValueString()
	resp.SendProgress(action.InvokeProgressEvent{Message: "Restarting " + id})
	if err := a.api.Post(ctx, client.Path("servers", id)+"/restart", nil, nil); err != nil {
		resp.Diagnostics.AddError("Cannot restart server", err.Error())
	}
}
