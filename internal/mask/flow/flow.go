// Package flow follows values through a configuration without running it. Given
// the attributes where something starts, it tells which arguments, outputs and
// function calls depend on them, and computes the values that are constant.
//
// It errs towards dependence, as Terraform's own marks do: what an expression
// reads, its result depends on.
package flow

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfrun/internal/trace"
)

// Input is a configuration and what is to be followed through it.
type Input struct {
	// Files holds the root module, other modules and variable files, by path.
	Files map[string]string
	// Args and Env give the root module's variables their values.
	Args    []string
	Env     map[string]string
	Schemas trace.Schemas
	// Seed returns the marks that a block's own attributes start with.
	Seed func(b *Block) Marks
	// Secrets also starts marks at what the configuration declares sensitive or
	// ephemeral, and ends them at nonsensitive().
	Secrets bool
	// Marked names the root module's variables that start with a mark.
	Marked []string
}

// Block is a resource, data source, ephemeral resource, list, action or provider
// block, or one call of a provider's function.
type Block struct {
	// Kind is a trace.RPC.Kind. Type is a provider's local name, or a function's.
	Kind, Type, Name string
	// Module is the address of the module without instance keys: "module.a.".
	Module string
	// Marks lie on the block's arguments; a function's are named by index.
	Marks Marks
	// Plain holds, by argument, the constants that depend on nothing marked.
	Plain map[string][]trace.Value
}

// Address returns the address of the block, which has no instance keys.
func (b *Block) Address() string {
	if b.Kind == "resource" {
		return b.Module + b.Type + "." + b.Name
	}
	return b.Module + b.Kind + "." + b.Type + "." + b.Name
}

// Constant is a marked value that is known without running anything.
type Constant struct {
	// Name is that of a variable, local or output (module.a.var.token), or empty.
	Name string
	// Value is unknown where it cannot be computed.
	Value trace.Value
	Marks Marks
}

// Derived reports whether the value is marked only for being made from another.
func (c Constant) Derived() bool {
	return !slices.ContainsFunc(c.Marks, func(m Mark) bool { return m.Via == Copied })
}

// Result is what depends on the marks.
type Result struct {
	Blocks    []*Block
	Constants []Constant
	// Outputs holds the marks of the root module's outputs.
	Outputs map[string]Marks
}

// Analyze follows the marks through the configuration. It makes what it can of
// files that do not parse, since their step has a trace too.
func Analyze(in Input) *Result {
	a := &analysis{Input: in, result: &Result{Outputs: map[string]Marks{}}, modules: loadModules(in.Files)}
	a.given = givenVariables(in)
	a.report(a.newScope(nil, nil, "."))
	return a.result
}

type analysis struct {
	Input
	modules *modules
	given   map[string]given
	result  *Result
	scopes  int
}

func (a *analysis) report(s *scope) {
	for _, name := range sortedKeys(s.module.variables) {
		a.constant(s, "var."+name, s.variableMarks(name), func() trace.Value { return fromCty(s.variableValue(name)) })
		if body := s.module.variables[name]; s.parent == nil && a.Secrets && declares(body) {
			// A value that another overrides is a secret still.
			for _, value := range a.given[name] {
				a.constant(s, "var."+name, Marks{{}}, func() trace.Value { return fromCty(value(primitive(body))) })
			}
		}
	}
	for _, name := range sortedKeys(s.module.locals) {
		a.constant(s, "local."+name, s.localMarks(name), func() trace.Value { return fromCty(s.localValue(name)) })
	}
	for _, name := range sortedKeys(s.module.outputs) {
		marks := s.outputMarks(name)
		if s.parent == nil {
			a.result.Outputs[name] = marks
		}
		a.constant(s, "output."+name, marks, func() trace.Value { return fromCty(s.outputValue(name)) })
	}
	for _, d := range s.module.blocks {
		a.result.Blocks = append(a.result.Blocks, s.block(d))
	}
	// Whatever else holds expressions can call a function: checks, conditions.
	for _, body := range s.module.bodies {
		s.sweep(body)
	}
	for _, name := range sortedKeys(s.module.calls) {
		if child := s.child(name); child != nil {
			a.report(child)
		}
	}
}

func (a *analysis) constant(s *scope, name string, marks Marks, value func() trace.Value) {
	if len(marks) > 0 {
		a.result.Constants = append(a.result.Constants, Constant{Name: s.address + name, Value: value(), Marks: marks})
	}
}

// sweep evaluates the expressions that no resource, local or output holds.
func (s *scope) sweep(body *hclsyntax.Body) {
	for _, block := range body.Blocks {
		switch block.Type {
		case "variable", "check", "import", "output", "module":
			s.bodyMarks(block.Body, nil, s.repetition(block.Body), nil)
		}
	}
}

func attribute(body *hclsyntax.Body, name string) hcl.Expression {
	if a := body.Attributes[name]; a != nil {
		return a.Expr
	}
	return nil
}
