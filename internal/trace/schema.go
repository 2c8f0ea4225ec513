package trace

import "strings"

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

// Collection returns the first word of the type: list, set, map, string, ...
func (a *Attribute) Collection() string {
	word, _, _ := strings.Cut(a.Type, "(")
	return word
}

// Part returns the schema of a value's element or attribute, or nil.
func (a *Attribute) Part(key string) *Attribute {
	collection, element, _ := strings.Cut(strings.TrimSuffix(a.Type, ")"), "(")
	switch {
	case collection != "list" && collection != "set" && collection != "map":
		return a.Nested[key]
	case a.Nested != nil:
		return &Attribute{Type: "single", Nested: a.Nested}
	}
	return &Attribute{Type: element}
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
