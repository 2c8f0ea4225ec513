package mask

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/mask/flow"
	"tfrun/internal/trace"
)

// declared is the origin of the marks that a schema or an ephemeral result sets.
// Unlike those of the configuration, they hold for a constant too.
const declared = "declared"

// configuration is the flow of one step's files, indexed.
type configuration struct {
	*flow.Result
	// byAddress and byType hold marks by block, and by schema key.
	byAddress, byType map[string]flow.Marks
	// plain holds the unmarked constants.
	plain map[plainValue]bool
}

// plainValue is a value that some block of a type has in an argument.
type plainValue struct{ schema, argument, text string }

// analyze follows a step's configuration. A saved plan is applied with the
// configuration that made it, so such a step has the marks of earlier ones too.
func analyze(in Input, i int, seed func(*flow.Block) flow.Marks, secrets bool, earlier *configuration) *configuration {
	step := in.Steps[i]
	input := flow.Input{Files: step.Files, Args: step.Args, Env: in.Env, Schemas: in.Schemas, Seed: seed, Secrets: secrets}
	for name, value := range in.Env {
		if variable, ok := strings.CutPrefix(name, "TF_VAR_"); ok && secrets && slices.Contains(envSecrets(name, value), value) {
			input.Marked = append(input.Marked, variable)
		}
	}
	c := &configuration{
		Result:    flow.Analyze(input),
		byAddress: map[string]flow.Marks{}, byType: map[string]flow.Marks{}, plain: map[plainValue]bool{},
	}
	plans := slices.ContainsFunc(step.Trace.Calls, func(c trace.Call) bool { return c.Phase == trace.PhasePlan })
	if earlier != nil && step.Trace.Command == "apply" && !plans {
		c.Blocks = append(c.Blocks, earlier.Blocks...)
	}
	for _, b := range c.Blocks {
		key := trace.SchemaKey(b.Kind, b.Type)
		c.byAddress[b.Address()] = append(c.byAddress[b.Address()], b.Marks...)
		for _, m := range b.Marks {
			if !slices.ContainsFunc(c.byType[key], m.Equal) {
				c.byType[key] = append(c.byType[key], m)
			}
		}
		for name, values := range b.Plain {
			primitives(values, func(_ trace.Path, text string) { c.plain[plainValue{key, name, text}] = true })
		}
	}
	for name, marks := range c.Outputs {
		c.byAddress["output"] = append(c.byAddress["output"], marks.Under(name)...)
	}
	return c
}

// analyzeAll follows the configuration of each step.
func analyzeAll(in Input, seed func(*flow.Block) flow.Marks, secrets bool) []*configuration {
	all := make([]*configuration, len(in.Steps))
	saved := &configuration{Result: &flow.Result{}}
	for i, step := range in.Steps {
		all[i] = analyze(in, i, seed, secrets, saved)
		if step.Trace.Command == "plan" {
			saved.Blocks = append(saved.Blocks, all[i].Blocks...)
		}
	}
	return all
}

// schemaMarks returns the attributes that a schema declares secret.
func schemaMarks(schema *trace.Attribute) flow.Marks {
	if schema == nil {
		return nil
	}
	if schema.Sensitive || schema.WriteOnly {
		return flow.Marks{{Origin: declared}}
	}
	var marks flow.Marks
	for _, name := range sortedKeys(schema.Nested) {
		marks = append(marks, schemaMarks(schema.Nested[name]).Under(name)...)
	}
	if schema.Type == "list" || schema.Type == "set" || schema.Type == "map" {
		return marks.Under(flow.Any)
	}
	return marks
}

// storedMarks returns, by address, the paths that the state file marks.
func storedMarks(stored map[string]trace.Stored) map[string]flow.Marks {
	all := map[string]flow.Marks{}
	for address, s := range stored {
		for _, text := range s.Sensitive {
			path, _ := trace.ParsePath(text) // A path that cannot be read marks the whole object.
			var m flow.Mark
			for _, step := range path {
				m.Path = append(m.Path, fmt.Sprint(step))
			}
			current := trimDeposed(address)
			all[current] = append(all[current], m)
		}
	}
	return all
}

// positions knows where in one step the secrets lie.
type positions struct {
	*configuration
	schemas  trace.Schemas
	declared map[*trace.Attribute]flow.Marks
	// stored and before are the state's marks after and before the step.
	stored, before map[string]flow.Marks
	// earlier is the configuration of the step before, or nil.
	earlier *configuration
	outputs flow.Marks
	// open holds the values that the step's resources have outside any mark, with
	// and without their places.
	open map[plainValue]bool
}

// marks returns the marks of a slot's value.
func (p *positions) marks(s *slot) flow.Marks {
	if _, ok := p.declared[s.schema]; !ok {
		p.declared[s.schema] = schemaMarks(s.schema)
	}
	marks := slices.Clone(p.declared[s.schema])
	switch {
	case s.kind == "output":
		return slices.Concat(p.outputs, p.byAddress["output"])
	case s.kind == "function":
		return p.functionMarks(s)
	case s.kind == "ephemeral" && s.field == "result":
		return append(marks, p.resultMarks(s)...)
	case s.address == "":
		return append(marks, p.guessed(s, s.value)...)
	}
	marks = slices.Concat(marks, p.byAddress[addrs.Block(s.address)], p.stored[s.address])
	if s.prior() {
		marks = append(marks, p.before[s.address]...)
	}
	if s.prior() && p.earlier != nil {
		marks = append(marks, p.earlier.byAddress[addrs.Block(s.address)]...)
	}
	// Stored state wraps the value of a dynamic attribute, and paths do not say so.
	object, _ := trace.AsObject(s.value)
	for name, v := range object {
		if isDynamic(v) && len(s.base) == 0 {
			marks = append(marks, marks.At(name).Under("value").Under(name)...)
		}
	}
	return marks.Along(s.base)
}

// isDynamic reports whether v is a value beside its type, as the state file
// keeps one that may have any.
func isDynamic(v trace.Value) bool {
	object, _ := trace.AsObject(v)
	_, hasValue := object["value"]
	name := object["type"]
	if composite, ok := name.([]trace.Value); ok && len(composite) > 1 {
		name = composite[0]
	}
	text, _ := name.(string)
	return len(object) == 2 && hasValue && slices.Contains([]string{"string", "number", "bool", "list", "set", "map", "tuple", "object"}, text)
}

// guessed returns the marks for a value that may be any block's of its type:
// those of all of them, except on what one of them holds in plain.
func (p *positions) guessed(s *slot, v trace.Value) flow.Marks {
	key := trace.SchemaKey(s.kind, s.typeName)
	return slices.DeleteFunc(slices.Clone(p.byType[key]), func(m flow.Mark) bool {
		plain := true
		marked(v, flow.Marks{m}, nil, func(at trace.Path, part trace.Value, _ flow.Marks) {
			primitives(part, func(_ trace.Path, text string) {
				here := plainValue{key, argument(at), text}
				plain = plain && (p.plain[here] || p.open[here] || s.kind == "function" && len(text) >= minToken && p.open[plainValue{text: text}])
			})
		})
		return plain
	})
}

// functionMarks marks the result of a function that got a secret, as Terraform does.
func (p *positions) functionMarks(s *slot) flow.Marks {
	marks := p.guessed(s, s.call.Request["arguments"])
	if s.field != "arguments" && len(marks) > 0 {
		return flow.Marks{{}}
	}
	return marks
}

// resultMarks marks all that opening an ephemeral resource gave, less what only
// repeats a plain argument.
func (p *positions) resultMarks(s *slot) flow.Marks {
	asked := *s
	asked.field, asked.value = "config", s.call.Request["config"]
	config, _ := trace.AsObject(asked.value)
	result, _ := trace.AsObject(s.value)
	marks := p.marks(&asked)
	for name, v := range result {
		if trace.Show(v) != trace.Show(config[name]) {
			marks = append(marks, flow.Mark{Path: []string{trace.UnescapeKey(name)}, Origin: declared})
		}
	}
	return marks
}

// marked visits the outermost marked parts of v, with the marks from there on.
func marked(v trace.Value, marks flow.Marks, at trace.Path, visit func(trace.Path, trace.Value, flow.Marks)) {
	if len(marks) == 0 {
		return
	}
	if marks.Whole() {
		visit(at, v, marks)
		return
	}
	list, _ := v.([]trace.Value)
	for i, e := range list {
		marked(e, marks.At(i), at.With(i), visit)
	}
	object, _ := trace.AsObject(v)
	for key, e := range object {
		marked(e, marks.At(trace.UnescapeKey(key)), at.With(trace.UnescapeKey(key)), visit)
	}
}
