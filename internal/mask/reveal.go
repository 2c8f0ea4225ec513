package mask

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

// revealed holds the values that a step shows, as text.
type revealed map[string]bool

// all reports whether v has values and each of them is shown.
func (r revealed) all(v trace.Value) bool {
	if len(r) == 0 {
		return false
	}
	some, all := false, true
	primitives(v, func(_ trace.Path, text string) { some, all = true, all && r[text] })
	return some && all
}

// covers reports whether text is shown, alone or within a longer value.
func (r revealed) covers(text string) bool {
	for shown := range r {
		if shown == text || len(text) >= minToken && strings.Contains(shown, text) {
			return true
		}
	}
	return false
}

// reveal finds the values that a step's Reveal names.
func reveal(step Step, p *positions, schemas trace.Schemas, problems *problem.List) revealed {
	if len(step.Reveal) == 0 || step.Trace.Skipped != "" {
		return nil
	}
	shown, known := revealed{}, map[string]bool{}
	wanted := map[string]bool{}
	for _, name := range step.Reveal {
		wanted[canonical(name)] = true
	}
	// offer makes a value and its parts available under each prefix.
	offer := func(v trace.Value, prefixes ...string) {
		trace.Leaves(v, func(path trace.Path, leaf trace.Value) {
			for _, prefix := range prefixes {
				start, _ := trace.ParsePath(prefix) // Terraform's addresses all parse.
				for n := range len(path) + 1 {
					name := slices.Concat(start, path[:n]).String()
					if n == 0 && !strings.Contains("."+prefix, ".var.") && !strings.Contains("."+prefix, ".output.") && !strings.Contains("."+prefix, ".local.") {
						continue
					}
					known[name] = true
					if text, ok := textOf(leaf); ok && wanted[name] {
						shown[text] = true
					}
				}
			}
		})
	}

	for _, c := range p.Constants {
		if c.Name != "" {
			offer(c.Value, c.Name)
		}
	}
	for _, s := range slots(step.Trace, schemas) {
		switch {
		case s.kind == "function" || s.field == fieldWas || s.field == fieldNow:
		case s.kind == "output":
			offer(s.value, "output")
		case s.kind == "provider":
			offer(s.value, "", "provider."+s.typeName)
		default:
			offer(s.value, "", s.address, addrs.Block(s.address))
		}
	}
	// An attribute's bare name also holds where it is nested, and in the API's data.
	rewrite(step.Trace, rewriter{leaf: func(key string, v trace.Value, _ bool) trace.Value {
		known[key] = true
		if text, _ := textOf(v); wanted[key] {
			shown[text] = true
		}
		return v
	}})

	// What stopped a step before any call is the better message.
	if step.Trace.Fault != "" || !step.Trace.OK && len(step.Trace.Calls) == 0 {
		return shown
	}
	for _, b := range p.Blocks {
		if schema := schemas[trace.SchemaKey(b.Kind, b.Type)]; schema != nil {
			for name := range schema.Nested {
				known[name], known[b.Address()+"."+name] = true, true
			}
		}
	}
	for _, name := range step.Reveal {
		if name == "" || !known[canonical(name)] {
			problems.Add(step.Page, step.Line, "reveal: %s", unknownName(name, known))
		}
	}
	return shown
}

func canonical(name string) string {
	if path, err := trace.ParsePath(name); err == nil {
		return path.String()
	}
	return name
}

func unknownName(name string, known map[string]bool) string {
	// A key of a map can be a secret, so only names of the first level are offered.
	var candidates []string
	for candidate := range known {
		block := addrs.Block(candidate)
		if dots := strings.Count(block[len(modulePrefix.FindString(block)):], "."); dots == strings.Count(name, ".") || dots <= 2 {
			candidates = append(candidates, candidate)
		}
	}
	hint := problem.Suggest(name, candidates)
	for _, prefix := range []string{"output.", "var."} {
		if known[prefix+name] {
			hint = fmt.Sprintf("; did you mean %q?", prefix+name)
		}
	}
	return fmt.Sprintf("%q is no attribute, secret variable or output of this step%s", name, hint)
}
