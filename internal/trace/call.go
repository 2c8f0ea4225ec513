package trace

// The phases of a command. Each graph walk of Terraform is one phase, so a
// destroy has two plan phases, told apart by Call.Walk.
const (
	PhaseSchema   = "schema"
	PhaseValidate = "validate"
	PhasePlan     = "plan"
	PhaseApply    = "apply"
	PhaseImport   = "import"
)

// Call is one RPC.
type Call struct {
	// Process numbers the provider processes of a step from 1, by first call.
	Process int `json:"process"`
	// Walk numbers the graph walks of a step from 1; 0 is before the first.
	Walk  int    `json:"walk"`
	Phase string `json:"phase"`
	// Provider is the local name: demo.
	Provider string `json:"provider"`
	// RPC is the protocol 6 name, on both protocols.
	RPC string `json:"rpc"`
	// Type is the resource, data source, action or function that the RPC names.
	Type string `json:"type,omitempty"`
	// Address is empty where Terraform's log does not tell it.
	Address string `json:"address,omitempty"`
	// Deposed is set when the call is for a deposed object of Address.
	Deposed bool `json:"deposed,omitempty"`

	// Request and Response are keyed by the protocol's field names (config,
	// prior_state, proposed_new_state, planned_state, new_state, private, ...).
	// Empty fields, type_name and diagnostics are left out. The messages of a
	// streamed response are a list under "events".
	Request     Object       `json:"request"`
	Response    Object       `json:"response"`
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
	// Error is set when the RPC itself failed.
	Error string `json:"error,omitempty"`

	Methods []Method `json:"methods"`
	// Requests are those made outside any known method.
	Requests []Request `json:"requests,omitempty"`

	// After indexes the calls that Terraform guarantees to come first. Those
	// that follow from them are mostly left out: see Step.Order.
	After []int `json:"after,omitempty"`
}

// Method is one run of a provider's own Go code inside an RPC.
type Method struct {
	// Name is the Go name: Read, ModifyPlan, PlanModifyString, CustomizeDiff.
	// The provider's own methods have a prefix: provider.Configure. SDKv2's
	// CRUD functions are Create, Read, Update and Delete whatever their Field.
	Name string `json:"name"`
	// Field is the SDKv2 struct field, where it is not Name: CreateContext.
	Field string `json:"field,omitempty"`
	// Path is the attribute of a validator, plan modifier or the like. Methods
	// of different attributes run in no fixed order and are sorted by Path.
	Path        string `json:"path,omitempty"`
	Description string `json:"description,omitempty"`
	// Source names the Go declaration: demo.serverResource.Create. Only the
	// built-in providers have it.
	Source string `json:"source,omitempty"`
	// Inferred is set when the SDK does not report the method, and it was
	// concluded from the RPC.
	Inferred bool      `json:"inferred,omitempty"`
	Requests []Request `json:"requests,omitempty"`
}

// Request is one HTTP exchange with an API.
type Request struct {
	Method string `json:"method"`
	Path   string `json:"path"`
	// Body and Response are decoded where they are JSON, otherwise strings.
	Body Value `json:"body,omitempty"`
	// Status is 0 when no answer came.
	Status   int   `json:"status"`
	Response Value `json:"response,omitempty"`
}

// String returns the request as an expect names it: PUT /servers/web-1.
func (r Request) String() string { return r.Method + " " + r.Path }

// Subject returns what the call is about, as exactly as is known.
func (c *Call) Subject() string {
	switch {
	case c.Deposed:
		return c.Address + " (deposed)"
	case c.Address != "":
		return c.Address
	}
	return c.Type
}

// Operation tells apart the uses of PlanResourceChange and ApplyResourceChange:
// "create" without prior state, "delete" without a state to come, otherwise
// "update". It is empty for other RPCs.
func (c *Call) Operation() string {
	var next Value
	switch c.RPC {
	case "PlanResourceChange":
		next = c.Request["proposed_new_state"]
	case "ApplyResourceChange":
		next = c.Request["planned_state"]
	default:
		return ""
	}
	switch {
	case next == nil:
		return "delete"
	case c.Request["prior_state"] == nil:
		return "create"
	}
	return "update"
}
