package sdklog

import (
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// lookups are the methods whose answers the framework caches. Outside the
// schema RPC they land on whichever call comes first, which is chance.
var lookups = []string{
	"Metadata", "Schema", "MetaSchema", "Resources", "DataSources", "EphemeralResources",
	"Functions", "ListResources", "Actions", "StateStores",
}

// configValidators names the method of a ConfigValidator in each RPC.
var configValidators = map[string]string{
	"ValidateProviderConfig":          "provider.ValidateProvider",
	"ValidateResourceConfig":          "ValidateResource",
	"ValidateDataResourceConfig":      "ValidateDataSource",
	"ValidateEphemeralResourceConfig": "ValidateEphemeralResource",
	"ValidateListResourceConfig":      "ValidateListResourceConfig",
	"ValidateActionConfig":            "ValidateAction",
}

// method turns the framework's "Calling provider defined ..." into the Go name
// of the method. It reports false for what is not worth recording.
func method(rpc string, l *line) (trace.Method, bool) {
	if l.Method != nil {
		return *l.Method, true
	}
	words := strings.Fields(strings.TrimSuffix(l.Message[len(calling):], " method"))
	if len(words) == 0 {
		return trace.Method{}, false
	}
	owner, name := words[0], words[len(words)-1]
	m := trace.Method{Name: name, Path: l.Path, Description: l.Description}
	pkg, kind, _ := strings.Cut(name, ".")
	switch {
	case owner == "Resource" && name == "Schema":
		return trace.Method{Name: name, Description: l.Type}, rpc == "GetProviderSchema"
	case slices.Contains(lookups, name):
		return trace.Method{Name: "provider." + name}, rpc == "GetProviderSchema" && (owner == "Provider" || owner == name)
	case strings.Contains(name, "Schema") || name == "Definition":
		return m, false
	case owner == "Provider":
		m.Name = "provider." + name
	case owner == "Type":
		// The framework's own list, set and number types land here.
		return m, false
	case name == "ValidateAttribute":
		// It also runs wherever the framework merely reads a value.
		return m, m.Path != "" && strings.HasPrefix(rpc, "Validate")
	case pkg == "planmodifier":
		m.Name = "PlanModify" + kind
	case pkg == "validator":
		m.Name = "Validate" + kind
	case strings.HasSuffix(name, "ConfigValidator"):
		m.Name = configValidators[rpc]
	case name == "ListResource":
		m.Name = "List"
	case name == "SemanticEquals" && strings.HasPrefix(l.ValueType, `"`):
		m.Name = "StringSemanticEquals"
	}
	return m, m.Name != ""
}

// Infer names the function that SDKv2, which reports none, runs for a call.
func Infer(c *trace.Call) (trace.Method, bool) {
	name := map[string]string{"ReadResource": "Read", "ReadDataSource": "Read", "ImportResourceState": "ImportState"}[c.RPC]
	if c.RPC == "ApplyResourceChange" {
		name = map[string]string{"create": "Create", "update": "Update", "delete": "Delete"}[c.Operation()]
	}
	return trace.Method{Name: name, Inferred: true}, name != ""
}
