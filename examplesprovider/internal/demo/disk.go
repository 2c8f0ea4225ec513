package demo

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"tfrun/examplesprovider/internal/client"
)

// diskResource is demo_disk, whose schema has a new version in every release.
type diskResource struct {
	connection
	version diskVersion
}

func newDiskResource(release int) resource.Resource {
	return &diskResource{version: diskVersions[release-1]}
}

// diskVersion is how one version of the schema holds a disk's size.
type diskVersion struct {
	number    int64
	attribute string
	unitMB    int64
}

var diskVersions = []diskVersion{
	{number: 0, attribute: "size", unitMB: 1024},
	{number: 1, attribute: "size_gb", unitMB: 1024},
	{number: 2, attribute: "size_mb", unitMB: 1},
}

func (v diskVersion) schema() schema.Schema {
	return schema.Schema{
		Version: v.number,
		Attributes: map[string]schema.Attribute{
			"id": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
			"name":      schema.StringAttribute{Required: true},
			v.attribute: schema.Int64Attribute{Required: true},
		},
	}
}

// attributes is a plan or a state.
type attributes interface {
	GetAttribute(context.Context, path.Path, any) diag.Diagnostics
}

// get returns the disk's arguments, without the id: a plan may not know it yet.
func (v diskVersion) get(ctx context.Context, from attributes, diags *diag.Diagnostics) client.Disk {
	var disk client.Disk
	diags.Append(from.GetAttribute(ctx, path.Root("name"), &disk.Name)...)
	diags.Append(from.GetAttribute(ctx, path.Root(v.attribute), &disk.SizeMB)...)
	disk.SizeMB *= v.unitMB
	return disk
}

// set writes the whole state at once. In an upgrader's response, which starts
// without a value, single attributes cannot be set.
func (v diskVersion) set(ctx context.Context, state *tfsdk.State, disk client.Disk, diags *diag.Diagnostics) {
	object := types.ObjectValueMust(
		map[string]attr.Type{"id": types.StringType, "name": types.StringType, v.attribute: types.Int64Type},
		map[string]attr.Value{
			"id":        types.StringValue(disk.ID),
			"name":      types.StringValue(disk.Name),
			v.attribute: types.Int64Value(disk.SizeMB / v.unitMB),
		})
	diags.Append(state.Set(ctx, object)...)
}

func (r *diskResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_disk"
}

func (r *diskResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.version.schema()
}

func (r *diskResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	disk := r.version.get(ctx, req.Plan, &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Post(ctx, "/disks", disk, &disk); err != nil {
		resp.Diagnostics.AddError("Cannot create disk", err.Error())
		return
	}
	r.version.set(ctx, &resp.State, disk, &resp.Diagnostics)
}

func (r *diskResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if resp.Diagnostics.HasError() {
		return
	}

	var disk client.Disk
	err := r.api.Get(ctx, client.Path("disks", id), &disk)
	if client.IsNotFound(err) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot read disk", err.Error())
		return
	}
	r.version.set(ctx, &resp.State, disk, &resp.Diagnostics)
}

func (r *diskResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	disk := r.version.get(ctx, req.Plan, &resp.Diagnostics)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Put(ctx, client.Path("disks", id), disk, &disk); err != nil {
		resp.Diagnostics.AddError("Cannot update disk", err.Error())
		return
	}
	r.version.set(ctx, &resp.State, disk, &resp.Diagnostics)
}

func (r *diskResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var id string
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("id"), &id)...)
	if resp.Diagnostics.HasError() {
		return
	}

	if err := r.api.Delete(ctx, client.Path("disks", id)); err != nil && !client.IsNotFound(err) {
		resp.Diagnostics.AddError("Cannot delete disk", err.Error())
	}
}
