package mask

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfrun/internal/addrs"
	"tfrun/internal/mask/flow"
	"tfrun/internal/trace"
)

// secret is a string, number or bool that must not be shown.
type secret struct {
	text string
	// keys are the names that it was found under.
	keys map[string]bool
	// since is the first step in which it is a secret.
	since int
}

// findings is all that is known of a scenario's secrets.
type findings struct {
	steps   []*positions
	secrets map[string]*secret
	// public holds the values that some configuration sets in plain.
	public map[string]bool
	// names holds the types, attributes and addresses that the trace is made of.
	names map[string]bool
}

func findSecrets(in Input) *findings {
	f := &findings{secrets: map[string]*secret{}, public: map[string]bool{}, names: map[string]bool{}}
	configurations := analyzeAll(in, func(b *flow.Block) flow.Marks {
		if b.Kind == "ephemeral" {
			return flow.Marks{{}}
		}
		// Further on they are the configuration's marks, and have no origin.
		marks := schemaMarks(in.Schemas[trace.SchemaKey(b.Kind, b.Type)])
		for i := range marks {
			marks[i].Origin = ""
		}
		return marks
	}, true)

	for i, step := range in.Steps {
		p := &positions{
			configuration: configurations[i], schemas: in.Schemas, declared: map[*trace.Attribute]flow.Marks{},
			stored: storedMarks(step.Trace.Stored), before: storedMarks(step.PriorStored), open: map[plainValue]bool{},
		}
		if i > 0 {
			p.earlier = configurations[i-1]
		}
		if i > 0 && step.PriorStored == nil {
			p.before = f.steps[i-1].stored
		}
		for _, name := range step.Trace.SensitiveOutputs {
			p.outputs = append(p.outputs, flow.Mark{Path: []string{name}})
		}
		f.steps = append(f.steps, p)
		f.learnStep(i, step.Trace)
	}
	for i, step := range in.Steps {
		f.learnCredentials(i, step.Trace)
	}
	for key, schema := range in.Schemas {
		f.names[key] = true
		f.learnNames(schema)
	}
	for _, name := range sortedKeys(in.Env) {
		for _, text := range envSecrets(name, in.Env[name]) {
			f.learn(0, "", text)
		}
	}
	return f
}

func (f *findings) learnStep(i int, step *trace.Step) {
	p := f.steps[i]
	for _, c := range p.Constants {
		marked(c.Value, c.Marks, nil, func(at trace.Path, part trace.Value, _ flow.Marks) {
			primitives(part, func(path trace.Path, text string) {
				// What is computed from a secret is learnt where it is used.
				if !c.Derived() || len(text) >= minPart {
					f.learn(i, lastKey(slices.Concat(at, path)), text)
				}
			})
		})
	}
	for v := range p.plain {
		// No call may carry a constant, and an error may still quote its line.
		switch marks := p.declaredAt(v); {
		case marks.Whole():
			f.learn(i, v.argument, v.text)
		case len(marks) == 0:
			f.public[v.text] = true
		}
	}

	for _, c := range step.Calls {
		for _, field := range slices.Concat(sortedKeys(c.Request), sortedKeys(c.Response)) {
			f.learnName(field)
		}
	}

	// Slots with an address come first: they tell what is plain in the others.
	all := slots(step, p.schemas)
	for _, addressed := range []bool{true, false} {
		for _, s := range all {
			if (s.address != "") == addressed {
				f.learnSlot(i, s)
			}
		}
	}
}

// declaredAt returns the schema's marks on the argument that holds a constant.
func (p *positions) declaredAt(v plainValue) flow.Marks {
	if schema := p.schemas[v.schema]; schema != nil {
		return schemaMarks(schema.Nested[v.argument])
	}
	return nil
}

func (f *findings) learnSlot(i int, s *slot) {
	p := f.steps[i]
	marks, key := p.marks(s), trace.SchemaKey(s.kind, s.typeName)
	f.names[addrs.Block(s.address)] = true
	object, _ := trace.AsObject(s.value)
	if s.kind != "function" && len(s.base) == 0 {
		for name := range object {
			f.learnName(name)
		}
	}
	primitives(s.value, func(path trace.Path, text string) {
		here := marks.Along(path)
		path = slices.Concat(s.base, path)
		switch {
		case len(path) > 1 && path[1] == "type" && isDynamic(object[argument(path)]):
		case !here.Whole() && s.address != "":
			p.open[plainValue{text: text}], p.open[plainValue{key, argument(path), text}] = true, true
			if s.field == "config" {
				f.public[text] = true
			}
		case !here.Whole():
		case slices.ContainsFunc(here, func(m flow.Mark) bool { return m.Origin == declared }):
			f.learn(i, lastKey(path), text)
		case s.kind == "output" && p.besideSecret(path):
		case !p.plain[plainValue{key, argument(path), text}]:
			// A mark on a whole set covers the constants in it, which are no secrets.
			f.learn(i, lastKey(path), text)
		}
	})
}

// besideSecret reports whether a path leads to a part of an output that is
// sensitive only because another part is.
func (p *positions) besideSecret(path trace.Path) bool {
	marks := p.byAddress["output"].At(path[0])
	return len(marks) > 0 && !marks.Along(path[1:]).Whole()
}

func (f *findings) learn(step int, key, text string) {
	s := f.secrets[text]
	if s == nil {
		s = &secret{text: text, keys: map[string]bool{}, since: step}
		f.secrets[text] = s
	}
	if key != "" {
		s.keys[key] = true
	}
}

// learnName takes a key for a name unless it can only be data.
func (f *findings) learnName(key string) {
	if !f.names[key] && hclsyntax.ValidIdentifier(key) {
		f.names[key] = true
	}
}

func (f *findings) learnNames(schema *trace.Attribute) {
	if schema == nil {
		return
	}
	for name, nested := range schema.Nested {
		f.names[name] = true
		f.learnNames(nested)
	}
}
