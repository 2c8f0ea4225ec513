package site

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"tfrun/diagrams"
	"tfrun/internal/trace"
)

// event is one thing that happened in a run, as a side-by-side view shows it.
type event struct {
	// Kind is "command", "call", "result" or the severity of a diagnostic.
	Kind       string
	Text, Href string
	// Note is shown but not compared, since it differs between any two providers.
	Note    string
	Details []detail
	// key and the details are equal for two events that are the same.
	key string
	// topic is equal for two events that belong in one row.
	topic string
}

// detail is one effect of a call.
type detail struct {
	Text string
	// Only is set when the other side's event lacks it.
	Only bool
}

func (e *event) add(text string) { e.Details = append(e.Details, detail{Text: text}) }

// attributeNames returns the attributes of the objects in a run. Two resources
// that are worth comparing seldom have quite the same, and one that only one
// side has would be the first difference every time.
func attributeNames(run []stepInput) map[string]bool {
	names := map[string]bool{}
	for _, in := range run {
		for _, c := range in.Step.Calls {
			for _, f := range stateFields {
				object, _ := trace.AsObject(c.Request[f.name])
				for name := range object {
					names[name] = true
				}
			}
		}
	}
	return names
}

// events tells a step, as far as it concerns the shared attributes.
func events(in stepInput, shared map[string]bool) []event {
	s := in.Step
	command := commandLine(s, in.Engine)
	all := []event{{Kind: "command", Text: command, Note: in.Title, Href: relative("", "", s.Name), key: s.Command, topic: "command"}}
	for _, r := range s.Requests {
		all[0].add(r.String())
	}
	for i := range s.Calls {
		if c := &s.Calls[i]; !diagrams.Routine(c) {
			e := callEvent(c, shared)
			e.Href = relative("", "", callAnchor(s.Name, i))
			all = append(all, e)
		}
	}
	if text := cmp.Or(s.Skipped, s.Fault); text != "" {
		all = append(all, event{Kind: "error", Text: capitalize(text), key: text, topic: "error"})
	}
	// The two sides have other types, so the name says which objects belong together.
	byName := func(a, b string) int { return cmp.Or(cmp.Compare(path.Ext(a), path.Ext(b)), cmp.Compare(a, b)) }
	for _, address := range slices.SortedFunc(maps.Keys(s.Actions), byName) {
		action := s.Actions[address]
		all = append(all, event{Kind: "result", Text: "Planned: " + actionWords[action], Note: address, key: action, topic: "result"})
	}
	for _, d := range slices.Concat(s.Diagnostics, s.Tolerated) {
		all = append(all, event{Kind: d.Severity, Text: capitalize(d.Severity) + ": " + d.Summary, key: d.Summary, topic: "error"})
	}
	return all
}

// callEvent tells a call by its effects: its requests and the values that the
// provider changed. Names of types and methods are left out of the comparison.
func callEvent(c *trace.Call, shared map[string]bool) event {
	e := event{
		Kind: "call", Text: cmp.Or(strings.Join(slices.Compact(mainNames(c)), ", "), c.RPC), Note: c.Phase + " · " + callSubject(c),
		topic: c.Phase + " " + c.RPC, key: c.Operation(),
	}
	for _, x := range exchanges(c) {
		e.add(fmt.Sprintf("%s → %d", x.Request, x.Status))
	}
	if table, _, _ := callValues(c); table != nil && table.Returned > 0 {
		last := len(table.Columns) - 1
		for _, row := range table.Rows {
			if proposed := row.Cells[max(0, last-1)]; c.RPC == "PlanResourceChange" && proposed.Class != "" && proposed.exists && shared[row.attribute] {
				e.add("proposed: " + row.Path + " = " + trace.Show(proposed.value))
			}
			switch now := row.Cells[last]; {
			case now.Class == "" || !shared[row.attribute]:
			case now.exists:
				e.add(row.Path + " = " + trace.Show(now.value))
			default:
				e.add(row.Path + " is dropped")
			}
		}
		if c.RPC == "ReadResource" && table.Columns[last].Value == nil {
			e.add("the object is gone")
		}
	}
	if paths, _ := c.Response["requires_replace"].([]trace.Value); len(paths) > 0 && e.key == "update" {
		e.add("requires replace: " + trace.Show(paths))
	}
	if failed(c) {
		e.add("fails")
	}
	return e
}
