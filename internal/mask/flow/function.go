package flow

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfrun/internal/trace"
)

// regrouping lists the functions that only put the elements of their arguments
// into another collection.
var regrouping = []string{"merge", "concat", "toset", "tolist", "tomap", "values", "reverse", "distinct", "compact", "sort"}

// function returns the marks of a call's result. Functions that only move
// elements about keep the marks on those elements.
func (s *scope) function(e *hclsyntax.FunctionCallExpr, bound bindings) Marks {
	args := make([]Marks, len(e.Args))
	for i, arg := range e.Args {
		args[i] = s.expression(arg, bound)
		if e.ExpandFinal && i == len(e.Args)-1 {
			args[i] = args[i].At(Any)
		}
	}
	all := union(args...)
	name := strings.TrimPrefix(e.Name, "core::")
	if strings.HasPrefix(name, "provider::") {
		s.noteCall(e, args, bound)
	}
	switch {
	case name == "sensitive" && s.Secrets:
		if !s.noted[e] {
			s.noted[e] = true
			s.result.Constants = append(s.result.Constants, Constant{Value: fromCty(s.value(e, bound)), Marks: Marks{{}}})
		}
		return Marks{{}}
	case name == "issensitive":
		return nil
	case name == "nonsensitive" && s.Secrets:
		// It takes the mark off the value, not off its parts.
		var parts Marks
		for _, m := range all {
			if len(m.Path) > 0 {
				parts = append(parts, m)
			}
		}
		return parts
	}
	switch name {
	case "sensitive", "nonsensitive", "ephemeralasnull", "try", "merge", "tomap", "tolist", "tostring", "tonumber", "coalesce":
		return all
	case "concat", "toset", "values", "reverse", "distinct", "compact", "sort", "coalescelist":
		return all.shuffled()
	case "upper", "lower", "title", "substr", "replace", "regex", "strrev", "trim", "trimprefix", "trimsuffix", "formatdate", "timeadd":
		return all.altered()
	case "length", "keys":
		return all.whole().computed()
	case "one":
		return all.At(Any)
	case "lookup", "element":
		if len(args) >= 2 && !e.ExpandFinal {
			key := Any
			if name == "lookup" {
				key = s.key(e.Args[1], bound)
			}
			return union(args[0].At(key), args[1].computed(), union(args[2:]...))
		}
	}
	return all.computed()
}

// noteCall adds a call of a provider's function to the result.
func (s *scope) noteCall(e *hclsyntax.FunctionCallExpr, args []Marks, bound bindings) {
	if s.noted[e] {
		return
	}
	s.noted[e] = true
	b := &Block{Kind: "function", Type: e.Name[strings.LastIndex(e.Name, ":")+1:], Module: s.address, Plain: map[string][]trace.Value{}}
	for i, marks := range args {
		index := strconv.Itoa(i)
		s.plainParts(e.Args[i], bound, func(v trace.Value) { b.Plain[index] = append(b.Plain[index], v) })
		if e.ExpandFinal && i == len(args)-1 {
			index = Any
		}
		b.Marks = append(b.Marks, marks.Under(index)...)
	}
	s.result.Blocks = append(s.result.Blocks, b)
}
