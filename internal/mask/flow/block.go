package flow

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfrun/internal/trace"
)

func (s *scope) block(d *declaration) *Block {
	if b := s.blocks[d]; b != nil {
		return b
	}
	b := &Block{Kind: d.kind, Type: d.typeName, Name: d.name, Module: s.address, Plain: map[string][]trace.Value{}}
	s.blocks[d] = b
	body, schema := d.body, s.Schemas[trace.SchemaKey(d.kind, d.typeName)]
	if d.kind == "action" || d.kind == "list" {
		for _, inner := range d.body.Blocks {
			if inner.Type == "config" {
				body = inner.Body
			}
		}
	}
	b.Marks = s.bodyMarks(body, schema, s.repetition(d.body), func(argument string, v trace.Value) {
		b.Plain[argument] = append(b.Plain[argument], v)
	})
	if d.typeName == "terraform_data" {
		b.Marks = union(b.Marks, b.Marks.At("input").Under("output"))
	}
	return b
}

// bodyMarks returns the marks of a body's arguments and nested blocks, and tells
// plain of the constants among them.
func (s *scope) bodyMarks(body *hclsyntax.Body, schema *trace.Attribute, bound bindings, plain func(string, trace.Value)) Marks {
	var all Marks
	for _, name := range sortedKeys(body.Attributes) {
		e := body.Attributes[name].Expr
		marks := s.expression(e, bound)
		if plain != nil {
			s.plainParts(e, bound, func(v trace.Value) { plain(name, v) })
		}
		all = append(all, conform(marks, nested(schema, name)).Under(name)...)
	}

	// The index of a block is certain up to the first dynamic one of its type.
	index, uncertain := map[string]int{}, map[string]bool{}
	for _, b := range body.Blocks {
		name, content, inner, repeated := b.Type, b.Body, bound, Marks(nil)
		if b.Type == "dynamic" && len(b.Labels) == 1 {
			name, content = b.Labels[0], &hclsyntax.Body{}
			if i := slices.IndexFunc(b.Body.Blocks, func(c *hclsyntax.Block) bool { return c.Type == "content" }); i >= 0 {
				content = b.Body.Blocks[i].Body
			}
			variable := name
			if e := attribute(b.Body, "iterator"); e != nil {
				variable = hcl.ExprAsKeyword(e)
			}
			collection := s.expression(attribute(b.Body, "for_each"), bound)
			inner, repeated, uncertain[name] = bound.with(variable, iterator(collection)), collection.whole().computed(), true
		}
		var within func(string, trace.Value)
		if plain != nil {
			within = func(_ string, v trace.Value) { plain(name, v) }
		}
		marks := s.bodyMarks(content, nested(schema, name), inner, within)
		if s.Secrets {
			marks = union(marks, repeated)
		}
		switch described := nested(schema, name); {
		case described == nil:
			marks = union(marks, marks.Under(Any))
		case described.Type == "list" && !uncertain[name]:
			marks = marks.Under(index[name])
		case described.Type != "single" && described.Type != "group":
			marks = marks.Under(Any)
		}
		index[name]++
		all = append(all, marks.Under(name)...)
	}
	return union(all)
}

// plainParts reports the constant parts of an expression that carry no mark.
func (s *scope) plainParts(e hcl.Expression, bound bindings, report func(trace.Value)) {
	switch e := e.(type) {
	case *hclsyntax.TupleConsExpr:
		for _, part := range e.Exprs {
			s.plainParts(part, bound, report)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			s.plainParts(item.ValueExpr, bound, report)
		}
	default:
		marks := s.expression(e, bound)
		if call, ok := e.(*hclsyntax.FunctionCallExpr); ok && len(marks) > 0 && slices.Contains(regrouping, call.Name) {
			for _, arg := range call.Args {
				s.plainParts(arg, bound, report)
			}
			return
		}
		if marks.Whole() {
			return
		}
		trace.Leaves(fromCty(s.value(e, bound)), func(path trace.Path, leaf trace.Value) {
			if !marks.Along(path).Whole() {
				report(leaf)
			}
		})
	}
}

func nested(schema *trace.Attribute, name string) *trace.Attribute {
	if schema == nil {
		return nil
	}
	return schema.Nested[name]
}

// conform fits the marks of an argument to its type: the elements of a set are
// not where they were written, and JSON syntax may write a list of one block as
// the block.
func conform(marks Marks, schema *trace.Attribute) Marks {
	if schema == nil {
		return marks
	}
	if schema.Nested != nil && (schema.Type == "list" || schema.Type == "set") {
		marks = marks.each(func(m *Mark) {
			if len(m.Path) > 0 && schema.Nested[m.Path[0]] != nil {
				m.Path = append([]string{Any}, m.Path...)
			}
		})
	}
	if !holdsSet(schema) {
		return marks
	}
	return marks.each(func(m *Mark) {
		m.Path = slices.Clone(m.Path)
		for i, step := range m.Path {
			if _, err := strconv.Atoi(step); err == nil {
				m.Path[i] = Any
			}
		}
	})
}

func holdsSet(schema *trace.Attribute) bool {
	return schema.Type == "set" || strings.Contains(schema.Type, "set(") ||
		slices.ContainsFunc(slices.Collect(maps.Values(schema.Nested)), holdsSet)
}
