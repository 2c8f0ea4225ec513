package main

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

type thing struct{}

type thingModel struct {
	ID   types.String `tfsdk:"id"`
	Size types.String `tfsdk:"size"`
}

func file(id string) string { return filepath.Join(os.Getenv("ACME_DIR"), id) }

func (thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "acme_thing"
}

func (thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"id":   schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		"size": schema.StringAttribute{Optional: true},
	}
}

// Create writes the process's id and environment into the object's file.
func (thing) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m thingModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
	switch m.ID.ValueString() {
	case "panic":
		panic("acme is on fire")
	case "exit":
		os.Exit(7)
	case "inconsistent":
		m.Size = types.StringValue(strings.ToUpper(m.Size.ValueString()))
	}
	content := strings.Join(append([]string{strconv.Itoa(os.Getpid())}, os.Environ()...), "\n")
	if err := os.WriteFile(file(m.ID.ValueString()), []byte(content), 0o600); err != nil {
		resp.Diagnostics.AddError("Cannot create", err.Error())
		return
	}
	if m.ID.ValueString() == "hang" {
		<-ctx.Done()
		resp.Diagnostics.AddError("Gave up waiting", "")
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (thing) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (thing) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = req.Plan.Raw
}

func (thing) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m thingModel
	resp.Diagnostics.Append(req.State.Get(ctx, &m)...)
	if m.ID.ValueString() == "undeletable" {
		resp.Diagnostics.AddError("Cannot delete", "This thing is for ever.")
	} else if err := os.RemoveAll(file(m.ID.ValueString())); err != nil {
		resp.Diagnostics.AddError("Cannot delete", err.Error())
	}
}

func (thing) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}
