package trace

// Schemas holds the schemas that a run used, keyed by SchemaKey. They guide
// decoding and masking, and are not part of trace.json.
type Schemas map[string]*Attribute

// Attribute describes a whole schema, a nested block or one attribute.
type Attribute struct {
	// Type is as HCL writes it (string, list(string)), or for a nested
	// attribute or block its nesting: single, group, list, set or map.
	Type                         string
	Required, Optional, Computed bool
	Sensitive, WriteOnly         bool
	// Nested describes the attributes of each nested object.
	Nested map[string]*Attribute
}

// SchemaKey names a schema. The kind is one of RPC.Kind; for "provider" the
// name is the provider's local name.
func SchemaKey(kind, name string) string { return kind + "." + name }

// For returns the schema of the values in a call, or nil.
func (s Schemas) For(c *Call) *Attribute {
	rpc, _ := LookupRPC(c.RPC)
	if rpc.Kind == "provider" {
		return s[SchemaKey(rpc.Kind, c.Provider)]
	}
	return s[SchemaKey(rpc.Kind, c.Type)]
}
