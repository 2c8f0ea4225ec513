package statefile

import (
	"tfrun/internal/trace"
)

var anyType = &trace.Attribute{Type: "any"}

// builtin holds the dynamic attributes of Terraform's own types, whose schemas cross no RPC.
var builtin = map[string]*trace.Attribute{
	trace.SchemaKey("resource", "terraform_data"): {
		Type: "single", Nested: map[string]*trace.Attribute{"input": anyType, "output": anyType, "triggers_replace": anyType},
	},
	trace.SchemaKey("data", "terraform_remote_state"): {
		Type: "single", Nested: map[string]*trace.Attribute{"config": anyType, "defaults": anyType, "outputs": anyType},
	},
}

// unwrap drops the type that the file keeps beside the value of each dynamic
// attribute. It changes v in place or replaces it.
func unwrap(v trace.Value, schema *trace.Attribute) trace.Value {
	if schema == nil {
		return v
	}
	switch v := v.(type) {
	case []trace.Value:
		for i := range v {
			v[i] = unwrap(v[i], schema.Part(""))
		}
	case trace.Object:
		if value, ok := v["value"]; ok && schema.Type == anyType.Type {
			return value
		}
		for key := range v {
			v[key] = unwrap(v[key], schema.Part(key))
		}
	}
	return v
}
