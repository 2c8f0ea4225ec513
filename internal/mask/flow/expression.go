package flow

import (
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfrun/internal/trace"
)

// bindings holds the marks of each, and of the variables of for expressions and
// dynamic blocks.
type bindings map[string]Marks

func (b bindings) with(name string, marks Marks) bindings {
	out := bindings{}
	maps.Copy(out, b)
	out[name] = marks
	return out
}

// splatItem is the name under which a splat's element is bound. HCL cannot write it.
const splatItem = "[*]"

// expression returns the marks of an expression's value.
func (s *scope) expression(e hcl.Expression, bound bindings) Marks {
	of := func(e hcl.Expression) Marks { return s.expression(e, bound) }
	switch e := e.(type) {
	case nil, *hclsyntax.LiteralValueExpr:
		return nil
	case *hclsyntax.ScopeTraversalExpr:
		return s.reference(e.Traversal, bound)
	case *hclsyntax.RelativeTraversalExpr:
		return follow(of(e.Source), steps(e.Traversal))
	case *hclsyntax.IndexExpr:
		return union(of(e.Collection).At(s.key(e.Key, bound)), of(e.Key).computed())
	case *hclsyntax.SplatExpr:
		// A splat takes a single object, whose paths start with a name, as a list of one.
		element := of(e.Source).each(func(m *Mark) {
			if len(m.Path) > 0 && !hclsyntax.ValidIdentifier(m.Path[0]) {
				m.Path = m.Path[1:]
			}
		})
		return s.expression(e.Each, bound.with(splatItem, element)).Under(Any)
	case *hclsyntax.AnonSymbolExpr:
		return bound[splatItem]
	case *hclsyntax.ParenthesesExpr:
		return of(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return of(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return s.template(e, bound)
	case *hclsyntax.TemplateJoinExpr:
		return of(e.Tuple).computed()
	case *hclsyntax.UnaryOpExpr:
		return of(e.Val).computed()
	case *hclsyntax.BinaryOpExpr:
		return union(of(e.LHS), of(e.RHS)).computed()
	case *hclsyntax.ConditionalExpr:
		return union(of(e.Condition).computed(), of(e.TrueResult), of(e.FalseResult))
	case *hclsyntax.TupleConsExpr:
		var all Marks
		for i, part := range e.Exprs {
			all = append(all, of(part).Under(i)...)
		}
		return union(all)
	case *hclsyntax.ObjectConsExpr:
		var all Marks
		for _, item := range e.Items {
			all = append(all, of(item.KeyExpr).computed()...)
			all = append(all, of(item.ValueExpr).Under(s.key(item.KeyExpr, bound))...)
		}
		return union(all)
	case *hclsyntax.ObjectConsKeyExpr:
		if !e.ForceNonLiteral && hcl.ExprAsKeyword(e.Wrapped) != "" {
			return nil
		}
		return of(e.Wrapped)
	case *hclsyntax.ForExpr:
		return s.forExpression(e, bound)
	case *hclsyntax.FunctionCallExpr:
		return s.function(e, bound)
	}
	var all Marks
	for _, t := range e.Variables() {
		all = append(all, s.reference(t, bound)...)
	}
	return all.computed()
}

// key returns the key that an expression stands for, or Any.
func (s *scope) key(e hcl.Expression, bound bindings) string {
	v := fromCty(s.value(e, bound))
	if _, collection := v.(trace.Object); collection || v == nil {
		return Any
	}
	return fmt.Sprint(v)
}

func (s *scope) template(e *hclsyntax.TemplateExpr, bound bindings) Marks {
	const longest = 1024
	shapes := make([]string, len(e.Parts))
	for i, part := range e.Parts {
		shapes[i] = ".*"
		if text, ok := fromCty(literal(part)).(string); ok {
			shapes[i] = regexp.QuoteMeta(text)
		}
	}
	var all Marks
	for i, part := range e.Parts {
		all = append(all, s.expression(part, bound).each(func(m *Mark) {
			m.Before, m.After = strings.Join(shapes[:i], "")+m.Before, m.After+strings.Join(shapes[i+1:], "")
			// A secret is masked whole, so its place in a string is of no use.
			if m.Via >= Computed || s.Secrets || len(m.Path) > 0 || len(m.Before)+len(m.After) > longest {
				*m = Mark{Origin: m.Origin, Via: max(m.Via, Computed)}
			} else {
				m.Via = Spliced
			}
		})...)
	}
	return union(all)
}

func (s *scope) forExpression(e *hclsyntax.ForExpr, bound bindings) Marks {
	collection := s.expression(e.CollExpr, bound)
	inner := bound.with(e.ValVar, collection.At(Any)).with(e.KeyVar, collection.whole())
	elements := s.expression(e.ValExpr, inner).Under(Any)
	if e.Group {
		elements = elements.Under(Any)
	}
	shape := union(s.expression(e.KeyExpr, inner), s.expression(e.CondExpr, inner))
	if s.Secrets {
		shape = union(shape, collection.whole())
	}
	return union(elements, shape.computed())
}

func (s *scope) reference(t hcl.Traversal, bound bindings) Marks {
	names := steps(t)
	if marks, ok := bound[names[0]]; ok {
		return follow(marks, names[1:])
	}
	if len(names) < 2 {
		return nil
	}
	switch names[0] {
	case "var":
		return follow(s.variableMarks(names[1]), names[2:])
	case "local":
		return follow(s.localMarks(names[1]), names[2:])
	case "module":
		only := ""
		if len(names) > 2 {
			only = names[2]
		}
		return follow(s.moduleMarks(names[1], only), names[2:])
	case "data", "ephemeral", "resource", "list":
		if len(names) < 3 {
			return nil
		}
		return follow(s.resourceMarks(names[0]+"."+names[1]+"."+names[2]), names[3:])
	}
	return follow(s.resourceMarks("resource."+names[0]+"."+names[1]), names[2:])
}

func follow(marks Marks, path []string) Marks {
	for _, step := range path {
		marks = marks.At(step)
	}
	return marks
}

func steps(t hcl.Traversal) []string {
	out := make([]string, len(t))
	for i, step := range t {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			out[i] = step.Name
		case hcl.TraverseAttr:
			out[i] = step.Name
		case hcl.TraverseIndex:
			out[i] = fmt.Sprint(fromCty(step.Key))
		default:
			out[i] = Any
		}
	}
	return out
}
