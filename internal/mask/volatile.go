package mask

import (
	"maps"
	"regexp"
	"slices"

	"tfrun/internal/addrs"
	"tfrun/internal/mask/flow"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

// volatile is a value that differs on every run, at a place where it was found.
type volatile struct {
	text, placeholder string
	// address and key say where it was found.
	address, key string
	// class is empty for a string, which is taken to be unique: equal ones get one
	// placeholder, and different ones different placeholders. Otherwise it is one
	// of the classes below. Two numbers or times are equal on one run and differ on
	// the next, so their placeholders tell only where they come from.
	class string
	// apart is set for a string that can equal another by chance, and so shares no
	// placeholder: a computed one can equal its source.
	apart bool
}

// What stands for a number or a time whose origin cannot be told.
const (
	someNumber = "<number>"
	someTime   = "<time>"
)

// stabilizer learns the volatile values of a scenario as it replaces them.
type stabilizer struct {
	schemas  trace.Schemas
	patterns []pattern
	found    []volatile
	seen     map[volatile]bool
	// named holds the placeholder of each string, and counted how many a place had.
	named   map[string]string
	counted map[string]int
	// byOrigin holds the values of an attribute of a block: random_pet.a.id.
	byOrigin map[string][]volatile
	// byPlace holds the placeholders by address, key and text.
	byPlace  map[[3]string]string
	compiled map[string]*regexp.Regexp
	// plain holds the constants of the steps so far.
	plain map[plainValue]bool
}

// stabilize puts placeholders for the volatile values of a scenario, and reports
// whether there were any.
func stabilize(in Input, problems *problem.List) bool {
	z := &stabilizer{
		schemas: in.Schemas, seen: map[volatile]bool{},
		named: map[string]string{}, counted: map[string]int{}, byOrigin: map[string][]volatile{},
		byPlace: map[[3]string]string{}, compiled: map[string]*regexp.Regexp{}, plain: map[plainValue]bool{},
	}
	for _, text := range in.Volatile {
		if p, err := parsePattern(text); err != nil {
			problems.Add("", 0, "volatile: %v", err)
		} else if p.applies(in.Steps) {
			z.patterns = append(z.patterns, p)
		}
	}
	if len(z.patterns) == 0 {
		return false
	}
	configurations := analyzeAll(in, func(b *flow.Block) flow.Marks {
		var marks flow.Marks
		for _, p := range z.patterns {
			marks = append(marks, p.seed(b, in.Schemas[trace.SchemaKey(b.Kind, b.Type)])...)
		}
		return marks
	}, false)

	arguments := make([][]string, len(in.Steps))
	for i, step := range in.Steps {
		for _, c := range step.Trace.Calls {
			arguments[i] = append(arguments[i], trace.Show(c.Request["arguments"]))
		}
	}

	// A value that came from a reference stays in state when the reference is gone.
	flows := map[string]flow.Marks{}
	for i, step := range in.Steps {
		maps.Copy(z.plain, configurations[i].plain)
		all := slots(step.Trace, in.Schemas)
		// A function's call can stand before the call that made its argument.
		slices.SortStableFunc(all, func(a, b *slot) int { return min(len(b.address), 1) - min(len(a.address), 1) })
		for _, s := range all {
			block := addrs.Block(s.address)
			marks := configurations[i].byAddress[block]
			switch {
			case s.kind == "function" && s.field == "arguments", s.kind == "provider" && s.call.RPC == "ConfigureProvider":
				marks = configurations[i].byType[trace.SchemaKey(s.kind, s.typeName)]
			case s.address == "":
				marks = nil
			case len(marks) > 0:
				flows[block] = marks
			case s.field != "config" && (s.prior() || s.field == fieldState):
				marks = slices.DeleteFunc(slices.Clone(flows[block]), func(m flow.Mark) bool { return m.Via >= flow.Computed && !s.prior() })
			}
			z.slot(s, marks)
		}
		for _, s := range looseSlots(step.Trace) {
			z.slot(s, nil)
		}
	}

	e := newRecurrences(z.found)
	for i, step := range in.Steps {
		step.Trace.Output = e.inOutput(step.Trace.Output)
		*step.Trace = *rewrite(step.Trace, e.rewriter())
		for n, c := range step.Trace.Calls {
			if result, ok := c.Response["result"]; ok && trace.Show(c.Request["arguments"]) != arguments[i][n] {
				c.Response["result"] = derived(result, "<"+c.Type+".result>")
			}
		}
	}
	return len(z.found) > 0
}

// derived returns what a function made of a volatile argument, with a placeholder
// for each part that holds none yet.
func derived(v trace.Value, placeholder string) trace.Value {
	if text, ok := textOf(v); ok && !replaced.MatchString(text) {
		return placeholder
	}
	children(v, func(_ any, part trace.Value) trace.Value { return derived(part, placeholder) })
	return v
}
