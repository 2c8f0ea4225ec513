package demo

import (
	"context"
	"fmt"
	"net/url"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"

	"tfrun/examplesprovider/internal/client"
)

var _ datasource.DataSourceWithConfigure = (*serverDataSource)(nil)

// serverDataSource is the data source demo_server, which finds a server by name.
type serverDataSource struct{ api *client.Client }

func newServerDataSource() datasource.DataSource { return &serverDataSource{} }

func (d *serverDataSource) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_server"
}

func (d *serverDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"id":   schema.StringAttribute{Computed: true},
			"size": schema.StringAttribute{Computed: true},
			"zone": schema.StringAttribute{Computed: true},
		},
	}
}

func (d *serverDataSource) Configure(_ context.Context, req datasource.ConfigureRequest, _ *datasource.ConfigureResponse) {
	if req.ProviderData != nil {
		d.api = req.ProviderData.(*client.Client)
	}
}

func (d *serverDataSource) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	var config serverModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var servers []client.Server
	if err := d.api.Get(ctx, "/servers?name="+url.QueryEscape(config.Name.ValueString()), &servers); err != nil {
		resp.Diagnostics.AddError("Cannot read server", err.Error())
		return
	}
	// Unlike a resource's Read, this one has no way to say "gone" but an error.
	if len(servers) != 1 {
		resp.Diagnostics.AddError("Cannot find server", fmt.Sprintf("%d servers are named %s, and exactly one must be.", len(servers), config.Name))
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, newServerModel(servers[0]))...)
}
