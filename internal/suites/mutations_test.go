package suites

// mutation is one change to the demo providers' behaviour, and what check must
// say about it.
type mutation struct {
	name string
	// The change is made in a function of a file below examplesprovider/internal,
	// at the first text that stands behind the given one. Either statements are
	// put before that text, or it is an expression that another replaces.
	file, function, behind, text string
	before, instead              string
	// The finding for this step of this page must say this.
	page, step, want string
}

const (
	demoServer  = "demo/server.go"
	sdkv2Server = "sdkv2/server.go"
)

var mutations = []mutation{
	{
		name: "Update skips its API call", file: demoServer, function: "Update", text: "var server",
		before: "resp.Diagnostics.Append(resp.State.Set(ctx, plan)...); return",
		page:   "demo-update", step: "resize", want: "PUT /servers/web-1 is no longer sent",
	},
	{
		name: "Update patches", file: demoServer, function: "Update", text: "r.api.Put", instead: "r.api.Patch",
		page: "demo-update", step: "resize", want: "PUT /servers/web-1 is no longer sent; PATCH /servers/web-1 is",
	},
	{
		name: "Update reads first", file: demoServer, function: "Update", text: "var server",
		before: "_ = r.api.Get(ctx, plan.path(), nil)",
		page:   "demo-update", step: "resize", want: "GET /servers/web-1 is now sent twice, not once",
	},
	{
		name: "UseStateForUnknown is dropped", file: demoServer, function: "Schema",
		text: "[]planmodifier.String{stringplanmodifier.UseStateForUnknown()}", instead: "nil",
		page: "demo-create", step: "create", want: "PlanModifyString on id",
	},
	{
		name: "RequiresReplace is dropped", file: demoServer, function: "Schema",
		text: "[]planmodifier.String{stringplanmodifier.RequiresReplace()}", instead: "nil",
		page: "demo-replace", step: "move", want: "Delete and Create are no longer called; Update is",
	},
	{
		name: "a validator is dropped", file: demoServer, function: "Schema",
		text: "[]validator.String{stringvalidator.LengthBetween(1, 63)}", instead: "nil",
		page: "demo-create", step: "create", want: "ValidateString on name",
	},
	{
		name: "a resize replaces", file: demoServer, function: "ModifyPlan", text: "if (state.Size",
		before: `resp.RequiresReplace.Append(path.Root("size"))`,
		page:   "demo-update", step: "resize", want: "Update is no longer called; Delete and Create are",
	},
	{
		name: "two modifiers are reordered", file: "demo/volume.go", function: "Schema", behind: `"type":`,
		text: `[]planmodifier.String{
					stringplanmodifier.UseStateForUnknown(),
					stringplanmodifier.RequiresReplace(),
				}`,
		instead: "[]planmodifier.String{stringplanmodifier.RequiresReplace(), stringplanmodifier.UseStateForUnknown()}",
		page:    "demo-list", step: "create", want: "now comes before PlanModifyString on type",
	},
	{
		name: "a warning is added", file: demoServer, function: "Create", text: "var server",
		before: `resp.Diagnostics.AddWarning("Servers are deprecated", "Use a \x1b[31mcluster.")`,
		page:   "demo-create", step: "create", want: `The warning "Servers are deprecated" for demo_server.web is new`,
	},
	{
		name: "Create fails", file: demoServer, function: "Create", text: "var server",
		before: `resp.Diagnostics.AddError("Quota exceeded", ""); return`,
		page:   "demo-create", step: "create", want: `POST /servers is no longer sent, and the step now fails with "Quota exceeded"`,
	},
	{
		name: "a request has one more field", file: demoServer, function: "Update", text: "var server",
		before: `_ = r.api.Put(ctx, plan.path(), map[string]any{"name": "web", "size": "large", "force": true}, nil)
			resp.Diagnostics.Append(resp.State.Set(ctx, plan)...); return`,
		page: "demo-update", step: "resize", want: "PUT /servers/web-1 now sends force = true",
	},
	{
		name: "Delete skips its API call", file: demoServer, function: "Delete", text: "if err :=", before: "return",
		page: "demo-replace", step: "move", want: "DELETE /servers/web-1 is no longer sent",
	},
	{
		name: "Read ignores the answer", file: demoServer, function: "Read", text: "newServerModel(server)", instead: "state",
		page: "demo-drift", step: "notice", want: `ReadResource (Read) for demo_server.web now returns new_state.size = "small", not "large"`,
	},
	{
		name: "a null string turns empty", file: demoServer, function: "Read", text: "if client.IsNotFound",
		before: "server.Zone = new(string)",
		page:   "demo-drift", step: "notice", want: `new_state.zone = "", not null`,
	},
	{
		name: "a null list turns empty", file: "demo/volume.go", function: "Read", text: "var volume",
		before: "state.Labels = []string{}",
		page:   "demo-list", step: "again", want: "now returns new_state.labels = [], not null",
	},
	{
		name: "a private key is renamed", file: "demo/note.go", function: "Create", text: "revisionKey", instead: `"version"`,
		page: "demo-private", step: "create", want: "now returns no private.revision",
	},
	{
		name: "a private value changes", file: "demo/note.go", function: "Create", behind: "SetKey", text: "note.Revision", instead: `[]byte("7")`,
		page: "demo-private", step: "create", want: "now returns private.revision = 7, not",
	},
	{
		name: "requests name a project", file: "demo/provider.go", function: "Configure", text: "resp.ResourceData",
		before: `api.Project = "default"`,
		page:   "demo-create", step: "create", want: "POST /servers is no longer sent; POST /servers?project=default is",
	},
	{
		name: "SDKv2 Update skips its API call", file: sdkv2Server, function: "serverUpdate", text: "var server", before: "return nil",
		page: "sdkv2-update", step: "resize", want: "PUT /servers/web-1 is no longer sent",
	},
	{
		name: "SDKv2 ForceNew is dropped", file: sdkv2Server, function: "serverResource", behind: "ForceNew:", text: "true", instead: "false",
		page: "sdkv2-replace", step: "move", want: "Delete and Create are no longer called; Update is",
	},
	{
		name: "SDKv2 CustomizeDiff is dropped", file: sdkv2Server, function: "serverResource", text: "serverCustomizeDiff", instead: "nil",
		page: "sdkv2-create", step: "create", want: "CustomizeDiff is no longer called",
	},
	{
		name: "SDKv2 resize replaces", file: sdkv2Server, function: "serverCustomizeDiff", text: "if before, after",
		before: `if d.HasChange("size") { return d.ForceNew("size") }`,
		page:   "sdkv2-update", step: "resize", want: "Update is no longer called; Delete and Create are",
	},
	{
		name: "SDKv2 Create stores another value", file: sdkv2Server, function: "serverCreate", text: "d.SetId",
		before: `server.Name = "WEB"`,
		page:   "sdkv2-create", step: "create", want: `ApplyResourceChange (Create) for sdkv2_server.web now returns new_state.name = "WEB", not "web"`,
	},
	{
		name: "SDKv2 Create sends another value", file: sdkv2Server, function: "serverRequest", text: `optionalString(d, "size")`,
		instead: `new("tiny")`,
		page:    "sdkv2-create", step: "create", want: `POST /servers now sends size = "tiny", not "small"`,
	},
	{
		name: "SDKv2 Read skips its API call", file: sdkv2Server, function: "serverRead", text: "var server", before: "return nil",
		page: "sdkv2-drift", step: "notice", want: "GET /servers/web-1 is no longer sent",
	},
	{
		name: "SDKv2 Read forgets the object", file: sdkv2Server, function: "serverRead", text: "client.IsNotFound(err)", instead: "true",
		page: "sdkv2-update", step: "resize", want: "Update is no longer called; Create is",
	},
}
