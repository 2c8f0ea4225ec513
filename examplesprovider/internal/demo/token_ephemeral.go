package demo

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

var (
	_ ephemeral.EphemeralResourceWithConfigure = (*tokenEphemeralResource)(nil)
	_ ephemeral.EphemeralResourceWithClose     = (*tokenEphemeralResource)(nil)
)

// tokenEphemeralResource is demo_token, a secret that is revoked after use.
type tokenEphemeralResource struct{ api *client.Client }

func newTokenEphemeralResource() ephemeral.EphemeralResource { return &tokenEphemeralResource{} }

type tokenModel struct {
	Name   types.String `tfsdk:"name"`
	Secret types.String `tfsdk:"secret"`
}

func (e *tokenEphemeralResource) Metadata(_ context.Context, req ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_token"
}

func (e *tokenEphemeralResource) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name":   schema.StringAttribute{Required: true},
			"secret": schema.StringAttribute{Computed: true, Sensitive: true},
		},
	}
}

func (e *tokenEphemeralResource) Configure(_ context.Context, req ephemeral.ConfigureRequest, _ *ephemeral.ConfigureResponse) {
	if req.ProviderData != nil {
		e.api = req.ProviderData.(*client.Client)
	}
}

func (e *tokenEphemeralResource) Open(ctx context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	var config tokenModel
	resp.Diagnostics.Append(req.Config.Get(ctx, &config)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var token client.Token
	if err := e.api.Post(ctx, "/tokens", client.Token{Name: config.Name.ValueString()}, &token); err != nil {
		resp.Diagnostics.AddError("Cannot create token", err.Error())
		return
	}
	config.Secret = types.StringValue(token.Secret)
	resp.Diagnostics.Append(resp.Result.Set(ctx, config)...)

	// Close receives private data and nothing else.
	id, _ := json.Marshal(token.ID) // a string always encodes
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "id", id)...)
}

func (e *tokenEphemeralResource) Close(ctx context.Context, req ephemeral.CloseRequest, resp *ephemeral.CloseResponse) {
	data, diags := req.Private.GetKey(ctx, "id")
	resp.Diagnostics.Append(diags...)
	if resp.Diagnostics.HasError() {
		return
	}

	var id string
	if err := json.Unmarshal(data, &id); err != nil {
		resp.Diagnostics.AddError("Cannot revoke token", err.Error())
		return
	}
	if err := e.api.Delete(ctx, client.Path("tokens", id)); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot revoke token", err.Error())
	}
}
