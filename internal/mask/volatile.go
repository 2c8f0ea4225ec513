package mask

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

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
}

// What stands for a number or a time whose origin cannot be told.
const (
	someNumber = "<number>"
	someTime   = "<time>"
)

var timestamp = regexp.MustCompile(`^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.{0,32})?$|^\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d.{0,16}$`)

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
	compiled map[string]*regexp.Regexp
}

// stabilize puts placeholders for the volatile values of a scenario.
func stabilize(in Input, problems *problem.List) {
	z := &stabilizer{
		schemas: in.Schemas, seen: map[volatile]bool{},
		named: map[string]string{}, counted: map[string]int{}, byOrigin: map[string][]volatile{}, compiled: map[string]*regexp.Regexp{},
	}
	for _, text := range in.Volatile {
		if p, err := parsePattern(text); err != nil {
			problems.Add("", 0, "volatile: %v", err)
		} else {
			z.patterns = append(z.patterns, p)
		}
	}
	if len(z.patterns) == 0 {
		return
	}
	configurations := analyzeAll(in, func(b *flow.Block) flow.Marks {
		var marks flow.Marks
		for _, p := range z.patterns {
			marks = append(marks, p.seed(b, in.Schemas[trace.SchemaKey(b.Kind, b.Type)])...)
		}
		return marks
	}, false)

	// A value that came from a reference stays in state when the reference is gone.
	flows := map[string]flow.Marks{}
	for i, step := range in.Steps {
		all := slots(step.Trace, in.Schemas)
		if i == 0 {
			// Stored state is in the order of addresses, not in that of its making.
			for _, s := range all {
				if s.field == fieldPriorState && s.call == nil {
					z.slot(&slot{address: s.address, schema: s.schema, value: rewriter{}.value("", s.value, false), set: func(trace.Value) {}}, nil)
				}
			}
		}
		for _, s := range all {
			block := blockOf(s.address)
			marks := configurations[i].byAddress[block]
			switch {
			case s.kind == "function" && s.field == "arguments", s.kind == "provider" && s.call.RPC == "ConfigureProvider":
				marks = configurations[i].byType[trace.SchemaKey(s.kind, s.typeName)]
			case s.address == "":
				marks = nil
			case len(marks) > 0:
				flows[block] = marks
			case s.field != "config" && (s.prior() || s.field == fieldState):
				marks = slices.DeleteFunc(slices.Clone(flows[block]), func(m flow.Mark) bool { return m.Via == flow.Computed && !s.prior() })
			}
			z.slot(s, marks)
		}
		for _, s := range looseSlots(step.Trace) {
			z.slot(s, nil)
		}
	}

	e := newRecurrences(z.found)
	for _, step := range in.Steps {
		step.Trace.Output = e.inOutput(step.Trace.Output)
		*step.Trace = *rewrite(step.Trace, e.rewriter())
	}
}

// slot replaces what a pattern names in a slot, and what has flowed into it.
func (z *stabilizer) slot(s *slot, marks flow.Marks) {
	owner := s.address
	if owner == "" && s.schema != nil && s.kind != "provider" {
		owner = strings.TrimPrefix(s.kind+"."+s.typeName, "resource.") + ".*"
	}
	address, _, _ := splitAddress(owner)
	patterns := slices.DeleteFunc(slices.Clone(z.patterns), func(p pattern) bool { return !p.names(address) })
	if len(patterns) == 0 && len(marks) == 0 {
		return
	}
	covered := func(at trace.Path) bool {
		return slices.ContainsFunc(patterns, func(p pattern) bool { return p.covers(at) })
	}
	// Placeholders are named by index, so a set needs an order that holds without them.
	s.eachSet(func(at trace.Path, set []trace.Value) {
		rest := func(element trace.Value) string {
			var b strings.Builder
			trace.Leaves(element, func(path trace.Path, leaf trace.Value) {
				if !covered(slices.Concat(at.With(0), path)) {
					b.WriteString(path.String() + trace.Show(leaf))
				}
			})
			return b.String()
		}
		if slices.ContainsFunc(patterns, func(p pattern) bool { return glob(p.path[0], argument(at)) }) {
			slices.SortStableFunc(set, func(a, b trace.Value) int { return strings.Compare(rest(a), rest(b)) })
		}
	})
	for _, step := range s.base {
		marks = marks.At(step)
	}
	twins := twins(s)

	var replace func(v trace.Value, at trace.Path, marks flow.Marks, direct bool) trace.Value
	replace = func(v trace.Value, at trace.Path, marks flow.Marks, direct bool) trace.Value {
		text, ok := textOf(v)
		if !ok {
			children(v, func(step any, part trace.Value) trace.Value {
				return replace(part, at.With(step), marks.At(step), !marks.Whole())
			})
			return v
		}
		if text == "" {
			return v
		}
		found := volatile{text: text, address: owner, key: lastKey(at), class: classOf(v)}
		computed := z.follow(&found, marks)
		switch {
		case found.placeholder != "":
		case s.address == "" || !covered(at) && (!computed || !direct):
			// A call without an address is left to the search by value.
			return v
		default:
			name := at
			if twin, ok := twins[text]; ok && len(at) == 1 && found.class != someNumber {
				name, found.class = trace.Path{twin.key}, twin.class
			}
			found.placeholder = z.name(found, join(owner, name))
		}
		z.note(found, blockOf(owner)+"."+argument(at))
		return found.placeholder
	}
	s.set(replace(s.value, s.base, marks, true))
}

func classOf(v trace.Value) string {
	switch v := v.(type) {
	case json.Number, bool:
		return someNumber
	case string:
		if timestamp.MatchString(v) {
			return someTime
		}
	}
	return ""
}

// twins finds, by text, the computed number or the first time in an object that a
// string in it may repeat, as id so often does.
func twins(s *slot) map[string]volatile {
	found := map[string]volatile{}
	object, _ := trace.AsObject(s.value)
	for _, key := range sortedKeys(object) {
		text, _ := textOf(object[key])
		a := partSchema(s.schema, key)
		if _, taken := found[text]; !taken && len(s.base) == 0 && classOf(object[key]) != "" && (a == nil || a.Computed) {
			found[text] = volatile{key: key, class: classOf(object[key])}
		}
	}
	return found
}

// name returns the placeholder of a value that arises at a place.
func (z *stabilizer) name(v volatile, place string) string {
	if v.class != "" {
		return "<" + place + ">"
	}
	if z.named[v.text] == "" {
		if z.counted[place]++; z.counted[place] > 1 {
			place = fmt.Sprintf("%s#%d", place, z.counted[place])
		}
		z.named[v.text] = "<" + place + ">"
	}
	return z.named[v.text]
}

func (z *stabilizer) note(v volatile, origin string) {
	if !z.seen[v] {
		z.seen[v] = true
		z.found = append(z.found, v)
	}
	if !slices.Contains(z.byOrigin[origin], v) {
		z.byOrigin[origin] = append(z.byOrigin[origin], v)
	}
}
