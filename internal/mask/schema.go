package mask

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfrun/internal/trace"
)

// eachSet visits the sets in a slot, the inner ones first.
func (s *slot) eachSet(visit func(trace.Path, []trace.Value)) {
	schema := s.schema
	for _, step := range s.base {
		schema = partSchema(schema, step)
	}
	eachSet(s.value, schema, s.base, visit)
}

func eachSet(v trace.Value, schema *trace.Attribute, at trace.Path, visit func(trace.Path, []trace.Value)) {
	if schema == nil || schema.Nested == nil && !strings.Contains(schema.Type, "set(") {
		return
	}
	list, isList := v.([]trace.Value)
	for i, e := range list {
		eachSet(e, partSchema(schema, i), at.With(i), visit)
	}
	object, _ := trace.AsObject(v)
	for key, e := range object {
		eachSet(e, partSchema(schema, key), at.With(trace.UnescapeKey(key)), visit)
	}
	if isList && len(list) > 1 && strings.HasPrefix(schema.Type, "set") {
		visit(at, list)
	}
}

// partSchema describes what lies under a key or index, or is nil.
func partSchema(schema *trace.Attribute, step any) *trace.Attribute {
	key, _ := step.(string)
	switch {
	case schema == nil:
		return nil
	case schema.Type == "list" || schema.Type == "set" || schema.Type == "map":
		return &trace.Attribute{Type: "single", Nested: schema.Nested}
	case schema.Nested != nil:
		return schema.Nested[key]
	}
	e, _ := hclsyntax.ParseExpression([]byte(schema.Type), "", hcl.InitialPos)
	t, diags := typeexpr.TypeConstraint(e)
	switch index, _ := step.(int); {
	case diags.HasErrors():
		return nil
	case t.IsCollectionType():
		t = t.ElementType()
	case t.IsObjectType() && t.HasAttribute(key):
		t = t.AttributeType(key)
	case t.IsTupleType() && index < t.Length():
		t = t.TupleElementType(index)
	default:
		t = cty.DynamicPseudoType
	}
	return &trace.Attribute{Type: typeexpr.TypeString(t)}
}
