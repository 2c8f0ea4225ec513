package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// maxScopes bounds the work on modules that call each other over and over.
const maxScopes = 5000

// scope is one call of a module, standing for all its instances.
type scope struct {
	*analysis
	module *module
	dir    string
	// address is like module.a.module.b., with the final dot.
	address string
	parent  *scope
	call    *hclsyntax.Body

	children map[string]*scope
	marks    map[string]Marks
	values   map[string]cty.Value
	blocks   map[*declaration]*Block
	// noted holds the function calls that the result has already.
	noted map[*hclsyntax.FunctionCallExpr]bool
}

func (a *analysis) newScope(parent *scope, call *hclsyntax.Body, dir string) *scope {
	a.scopes++
	return &scope{
		analysis: a, module: a.modules.get(dir), dir: dir, parent: parent, call: call,
		children: map[string]*scope{}, marks: map[string]Marks{}, values: map[string]cty.Value{},
		blocks: map[*declaration]*Block{}, noted: map[*hclsyntax.FunctionCallExpr]bool{},
	}
}

// child returns the scope of a module call, or nil if its files are not there.
func (s *scope) child(name string) *scope {
	call := s.module.calls[name]
	if child, ok := s.children[name]; ok || call == nil {
		return child
	}
	s.children[name] = nil
	address := s.address + "module." + name + "."
	key := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(address, "module."), "."), ".module.", ".")
	dir := s.modules.installed[key]
	if source, _ := fromCty(literal(attribute(call, "source"))).(string); strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
		dir = path.Join(s.dir, source)
	}
	for p := s; p != nil; p = p.parent {
		if p.dir == dir {
			return nil
		}
	}
	if len(s.modules.byDir[dir]) > 0 && s.scopes < maxScopes {
		s.children[name] = s.newScope(s, call, dir)
		s.children[name].address = address
	}
	return s.children[name]
}

// once computes the marks of a name once. In a cycle, which Terraform refuses,
// the inner use has none.
func (s *scope) once(name string, compute func() Marks) Marks {
	if _, ok := s.marks[name]; !ok {
		s.marks[name] = nil
		s.marks[name] = compute()
	}
	return s.marks[name]
}

func (s *scope) variableMarks(name string) Marks {
	return s.once("var."+name, func() Marks {
		body := s.module.variables[name]
		switch {
		case body == nil:
			return nil
		case s.Secrets && declares(body), s.parent == nil && slices.Contains(s.Marked, name):
			return Marks{{}}
		case s.parent == nil:
			return nil
		}
		return s.parent.expression(attribute(s.call, name), s.parent.repetition(s.call))
	})
}

func (s *scope) localMarks(name string) Marks {
	return s.once("local."+name, func() Marks { return s.expression(s.module.locals[name], nil) })
}

// outputMarks keeps to the marked parts of a sensitive output that has some.
// Terraform demands the flag for a whole resource with one secret in it, and
// that does not make the resource's name a secret.
func (s *scope) outputMarks(name string) Marks {
	return s.once("output."+name, func() Marks {
		body := s.module.outputs[name]
		if body == nil {
			return nil
		}
		marks := s.expression(attribute(body, "value"), nil)
		if len(marks) == 0 && s.Secrets && declares(body) {
			return Marks{{}}
		}
		return marks
	})
}

// moduleMarks returns the marks of module.NAME, of which a reference may read
// one output alone. To compute the others could close a cycle that is none.
func (s *scope) moduleMarks(name, only string) Marks {
	call, child := s.module.calls[name], s.child(name)
	if call == nil {
		return nil
	}
	if child == nil {
		return s.once("module."+name, func() Marks { return s.bodyMarks(call, nil, s.repetition(call), nil).computed() })
	}
	var marks Marks
	for _, output := range sortedKeys(child.module.outputs) {
		if output == only || child.module.outputs[only] == nil {
			marks = append(marks, child.outputMarks(output).Under(output)...)
		}
	}
	return instances(call, marks)
}

// resourceMarks returns the marks of a reference to a block: those of its own
// attributes, and those of its arguments, which it hands on.
func (s *scope) resourceMarks(key string) Marks {
	return s.once(key, func() Marks {
		d := s.module.named[key]
		if d == nil {
			return nil
		}
		b := s.block(d)
		return instances(d.body, union(s.Seed(b), b.Marks))
	})
}

func instances(body *hclsyntax.Body, marks Marks) Marks {
	if attribute(body, "count") != nil || attribute(body, "for_each") != nil {
		return marks.Under(Any)
	}
	return marks
}

// repetition binds each in a block that has for_each.
func (s *scope) repetition(body *hclsyntax.Body) bindings {
	if e := attribute(body, "for_each"); e != nil {
		return bindings{"each": iterator(s.expression(e, nil))}
	}
	return nil
}

func iterator(collection Marks) Marks {
	return union(collection.At(Any).Under("value"), collection.whole().Under("key"))
}
