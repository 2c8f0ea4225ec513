package wire

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"google.golang.org/protobuf/reflect/protoreflect"

	"tfrun/internal/trace"
)

// schemaFields says where a schema response keeps each kind of schema.
var schemaFields = map[string]string{
	"resource": "resource_schemas", "data": "data_source_schemas", "ephemeral": "ephemeral_resource_schemas",
	"list": "list_resource_schemas", "action": "action_schemas",
}

// Schemas is a provider's answer to GetProviderSchema. A large provider has
// thousands, so each is converted only when asked for.
type Schemas struct {
	response protoreflect.Message
}

// Schemas reads the response of a GetProviderSchema.
func (m Method) Schemas(response []byte) (*Schemas, error) {
	message, err := unmarshal(m.descriptor.Output(), response)
	return &Schemas{message}, err
}

func (s *Schemas) find(kind, name string) protoreflect.Message {
	if kind == "provider" {
		return get(s.response, "provider").Message()
	}
	if schemaFields[kind] == "" {
		return nil
	}
	entry := get(s.response, schemaFields[kind]).Map().Get(protoreflect.ValueOfString(name).MapKey())
	switch {
	case !entry.IsValid():
		return nil
	case kind == "action":
		return get(entry.Message(), "schema").Message()
	}
	return entry.Message()
}

// Attribute returns the schema of a type of some trace.RPC.Kind, or nil.
func (s *Schemas) Attribute(kind, name string) *trace.Attribute {
	schema := s.find(kind, name)
	if schema == nil {
		return nil
	}
	return &trace.Attribute{Type: "single", Nested: nested(get(schema, "block").Message())}
}

// Describe adds a type's schema to the response of a GetProviderSchema call,
// as one line for each attribute.
func (s *Schemas) Describe(response trace.Object, kind, name string) {
	schema := s.Attribute(kind, name)
	if schema == nil || kind == "provider" {
		return
	}
	described := trace.Object{"attributes": describe(schema.Nested)}
	if kind == "resource" {
		described["version"] = trace.FromText([]byte(get(s.find(kind, name), "version").String()))
	}
	group, ok := response[schemaFields[kind]].(trace.Object)
	if !ok {
		group = trace.Object{}
		response[schemaFields[kind]] = group
	}
	group[name] = described
}

func describe(attributes map[string]*trace.Attribute) trace.Object {
	out := trace.Object{}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		a := attributes[name]
		words := []string{a.Type}
		for i, set := range []bool{a.Required, a.Optional, a.Computed, a.Sensitive, a.WriteOnly} {
			if set {
				words = append(words, []string{"required", "optional", "computed", "sensitive", "write-only"}[i])
			}
		}
		out[name] = strings.Join(words, ", ")
		for child, line := range describe(a.Nested) {
			out[name+"."+child] = line
		}
	}
	return out
}

// nested converts the attributes and blocks of a block or a nested type.
func nested(parent protoreflect.Message) map[string]*trace.Attribute {
	nesting := func(m protoreflect.Message) string {
		return enumName(m.Descriptor().Fields().ByName("nesting"), get(m, "nesting"))
	}
	out := map[string]*trace.Attribute{}
	for _, m := range list(parent, "attributes") {
		a := &trace.Attribute{
			Required: get(m, "required").Bool(), Optional: get(m, "optional").Bool(), Computed: get(m, "computed").Bool(),
			Sensitive: get(m, "sensitive").Bool(), WriteOnly: get(m, "write_only").Bool(),
		}
		if f := m.Descriptor().Fields().ByName("nested_type"); f != nil && m.Has(f) {
			a.Type, a.Nested = nesting(m.Get(f).Message()), nested(m.Get(f).Message())
		} else if t, err := ctyjson.UnmarshalType(get(m, "type").Bytes()); err == nil {
			a.Type = typeexpr.TypeString(t)
		}
		out[get(m, "name").String()] = a
	}
	for _, m := range list(parent, "block_types") {
		out[get(m, "type_name").String()] = &trace.Attribute{Type: nesting(m), Nested: nested(get(m, "block").Message())}
	}
	return out
}
