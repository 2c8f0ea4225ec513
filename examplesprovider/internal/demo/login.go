package demo

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// loginResource is demo_login. Its password is given either as a sensitive
// attribute, which is stored, or as a write-only one, which is not.
type loginResource struct{ connection }

func newLoginResource() resource.Resource { return &loginResource{} }

type loginModel struct {
	ID                types.String `tfsdk:"id"`
	Name              types.String `tfsdk:"name"`
	Password          types.String `tfsdk:"password"`
	PasswordWO        types.String `tfsdk:"password_wo"`
	PasswordWOVersion types.Int64  `tfsdk:"password_wo_version"`
}

func (m loginModel) request() client.Login {
	return client.Login{
		Name:     m.Name.ValueString(),
		Password: cmp.Or(m.Password.ValueStringPointer(), m.PasswordWO.ValueStringPointer()),
	}
}

func (m loginModel) path() string { return client.Path("logins", m.ID.ValueString()) }

func (r *loginResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_login"
}

func (r *loginResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
			"name":     schema.StringAttribute{Required: true},
			"password": schema.StringAttribute{Optional: true, Sensitive: true},
			"password_wo": schema.StringAttribute{
				Optional:   true,
				Sensitive:  true,
				WriteOnly:  true,
				Validators: []validator.String{stringvalidator.ConflictsWith(path.MatchRoot("password"))},
			},
			// Terraform cannot see a change of password_wo. Users change this to send it again.
			"password_wo_version": schema.Int64Attribute{Optional: true},
		},
	}
}

func (r *loginResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan loginModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	// A write-only value is null in the plan. Only the configuration has it.
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("password_wo"), &plan.PasswordWO)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var login client.Login
	if err := r.api.Post(ctx, "/logins", plan.request(), &login); err != nil {
		resp.Diagnostics.AddError("Cannot create login", err.Error())
		return
	}
	plan.ID = types.StringValue(login.ID)
	// The framework sets write-only attributes to null before it answers.
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *loginResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state loginModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var login client.Login
	err := r.api.Get(ctx, state.path(), &login)
	if client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot read login", err.Error())
		return
	}
	state.Name = types.StringValue(login.Name)
	// The API returns the password however it was given. One that was given as
	// write-only must not enter the state through the other attribute.
	if !state.Password.IsNull() {
		state.Password = types.StringPointerValue(login.Password)
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, state)...)
}

func (r *loginResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan loginModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	resp.Diagnostics.Append(req.Config.GetAttribute(ctx, path.Root("password_wo"), &plan.PasswordWO)...)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Put(ctx, plan.path(), plan.request(), nil); err != nil {
		resp.Diagnostics.AddError("Cannot update login", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, plan)...)
}

func (r *loginResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Delete(ctx, client.Path("logins", id)); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete login", err.Error())
	}
}
