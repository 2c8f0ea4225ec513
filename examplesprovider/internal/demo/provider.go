// Package demo is a provider written with terraform-plugin-framework.
package demo

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

var (
	_ provider.ProviderWithEphemeralResources = (*demoProvider)(nil)
	_ provider.ProviderWithFunctions          = (*demoProvider)(nil)
	_ provider.ProviderWithActions            = (*demoProvider)(nil)
	_ provider.ProviderWithListResources      = (*demoProvider)(nil)
)

type demoProvider struct {
	release  int
	endpoint string
}

type providerModel struct {
	Project types.String `tfsdk:"project"`
}

// New returns a release of the provider that uses the API at endpoint.
func New(release int, endpoint string) provider.Provider {
	return &demoProvider{release: release, endpoint: endpoint}
}

func (p *demoProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "demo"
	resp.Version = fmt.Sprintf("%d.0.0", p.release)
}

func (p *demoProvider) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"project": schema.StringAttribute{
				Description: "The project that objects are created in and looked for in.",
				Optional:    true,
			},
		},
	}
}

func (p *demoProvider) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	var config providerModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if resp.Diagnostics.HasError() {
		return
	}

	api := client.New(p.endpoint)
	api.Project = config.Project.ValueString()
	if config.Project.IsUnknown() {
		// ValueString gives "" for an unknown value, which would send requests
		// to the wrong project. Planning a new object needs no request, so fail
		// only when one is made.
		api = client.Unavailable(errors.New("the provider's project is not known until apply"))
	}

	resp.ResourceData = api
	resp.DataSourceData = api
	resp.EphemeralResourceData = api
	resp.ActionData = api
	resp.ListResourceData = api
}

func (p *demoProvider) Resources(context.Context) []func() resource.Resource {
	return append(lifecycleResources(p.release), caseResources(p.release)...)
}

func (p *demoProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{newServerDataSource}
}

func (p *demoProvider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{newTokenEphemeralResource}
}

func (p *demoProvider) Functions(context.Context) []func() function.Function {
	return []func() function.Function{newNameOfFunction}
}

func (p *demoProvider) Actions(context.Context) []func() action.Action {
	return []func() action.Action{newRestartAction}
}

func (p *demoProvider) ListResources(context.Context) []func() list.ListResource {
	return []func() list.ListResource{
		func() list.ListResource { return &networkResource{release: p.release} },
	}
}
