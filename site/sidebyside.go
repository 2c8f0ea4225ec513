package site

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"tfrun/diagrams"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

// event is one thing that happened in a run, as a side-by-side view shows it.
type event struct {
	// Kind is "command", "call", "result" or "error".
	Kind       string
	Text, Href string
	// Note is shown but not compared, since it differs between any two providers.
	Note   string
	Detail []string
	// key is equal for two events that are the same.
	key string
	// topic is equal for two events that belong in one row.
	topic string
}

// eventPair is one row of the view. Either side may be nil.
type eventPair struct {
	Sides          [2]*event
	Differs, First bool
}

// sideBySideView compares two steps or scenarios of the page.
func sideBySideView(v *viewContext) (fragment, error) {
	names := v.View.Args
	if len(names) != 2 {
		return fragment{}, v.errorf("tf-view side-by-side takes two names, each of a step or a scenario of this page")
	}
	var sides [2][]event
	for i, name := range names {
		steps, err := v.stepsNamed(name)
		if err != nil {
			return fragment{}, err
		}
		for _, in := range steps {
			sides[i] = append(sides[i], events(in)...)
		}
	}
	rows := align(sides[0], sides[1])
	first := slices.IndexFunc(rows, func(r eventPair) bool { return r.Differs })
	if first >= 0 {
		rows[first].First = true
	}
	html, err := execute("side-by-side", struct {
		Names []string
		Rows  []eventPair
		Same  bool
	}{names, rows, first < 0})
	return fragment{HTML: html, Markdown: pairsMarkdown(names, rows)}, err
}

// stepsNamed returns the steps of a scenario less its hidden set-up, or one step.
func (v *viewContext) stepsNamed(name string) ([]stepInput, error) {
	var scenario, single []stepInput
	var known []string
	for i, in := range v.Page.stepInputs() {
		step := v.Page.Page.Steps[i]
		known = append(known, step.Name, step.Scenario)
		if step.Scenario == name {
			scenario = append(scenario, in)
		}
		if step.Name == name {
			single = []stepInput{in}
		}
	}
	if shown := slices.DeleteFunc(slices.Clone(scenario), func(in stepInput) bool { return in.Hidden }); len(shown) > 0 {
		scenario = shown
	}
	switch {
	case single != nil:
		return single, nil
	case scenario != nil:
		return scenario, nil
	}
	return nil, v.errorf("this page has no step or scenario %q%s", name, problem.Suggest(name, known))
}

func events(in stepInput) []event {
	s := in.Step
	command := commandLine(s, in.Engine)
	all := []event{{Kind: "command", Text: command, Note: in.Title, Href: relative("", "", s.Name), key: s.Command, topic: "command"}}
	for _, r := range s.Requests {
		all[0].Detail = append(all[0].Detail, r.String())
	}
	for i := range s.Calls {
		if c := &s.Calls[i]; !diagrams.Routine(c) {
			e := callEvent(c)
			e.Href = relative("", "", callAnchor(s.Name, i))
			all = append(all, e)
		}
	}
	if text := cmp.Or(s.Skipped, s.Fault); text != "" {
		all = append(all, event{Kind: "error", Text: capitalize(text), key: text, topic: "error"})
	}
	for _, address := range slices.Sorted(maps.Keys(s.Actions)) {
		action := s.Actions[address]
		all = append(all, event{Kind: "result", Text: capitalize(actionWords[action]), Note: address, key: action, topic: "result"})
	}
	for _, d := range s.Diagnostics {
		all = append(all, event{Kind: "error", Text: capitalize(d.Severity) + ": " + d.Summary, key: d.Summary, topic: "error"})
	}
	return all
}

// callEvent tells a call by its effects: its requests and the values that the
// provider changed. Names of types and methods are left out of the comparison.
func callEvent(c *trace.Call) event {
	e := event{Kind: "call", Text: cmp.Or(ran(c), c.RPC), Note: c.Phase + " · " + callSubject(c)}
	if !slices.ContainsFunc(mainNames(c), func(name string) bool { return name != c.RPC }) {
		e.Text = c.RPC
	}
	e.topic = c.Phase + " " + c.RPC
	e.key = c.Operation()
	for _, x := range exchanges(c) {
		e.Detail = append(e.Detail, fmt.Sprintf("%s → %d", x.Request, x.Status))
	}
	if table, _, _ := callValues(c); table != nil && table.Returned > 0 {
		last := len(table.Columns) - 1
		for _, row := range table.Rows {
			switch now := row.Cells[last]; {
			case now.Class == "":
			case now.exists:
				e.Detail = append(e.Detail, row.Path+" = "+trace.Show(now.value))
			default:
				e.Detail = append(e.Detail, row.Path+" is dropped")
			}
		}
		if c.RPC == "ReadResource" && table.Columns[last].Value == nil {
			e.Detail = append(e.Detail, "the object is gone")
		}
	}
	if paths, _ := c.Response["requires_replace"].([]trace.Value); len(paths) > 0 && e.key == "update" {
		e.Detail = append(e.Detail, "requires replace: "+trace.Show(paths))
	}
	if failed(c) {
		e.Detail = append(e.Detail, "fails")
	}
	e.key += strings.Join(e.Detail, "\n")
	return e
}

// align pairs the events that have the same topic, keeping each side's order.
func align(left, right []event) []eventPair {
	topics := func(events []event) (all []string) {
		for _, e := range events {
			all = append(all, e.topic)
		}
		return all
	}
	var rows []eventPair
	i, j := 0, 0
	pairUntil := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			rows = append(rows, eventPair{Sides: [2]*event{&left[i], &right[j]}, Differs: left[i].key != right[j].key})
		}
	}
	for _, d := range lcs.DiffLines(topics(left), topics(right)) {
		pairUntil(d.Start)
		for i < d.End || j < d.ReplEnd {
			row := eventPair{Differs: true}
			if i < d.End {
				row.Sides[0], i = &left[i], i+1
			}
			if j < d.ReplEnd {
				row.Sides[1], j = &right[j], j+1
			}
			rows = append(rows, row)
		}
	}
	pairUntil(len(left))
	return rows
}

func pairsMarkdown(names []string, rows []eventPair) string {
	var w strings.Builder
	fmt.Fprintf(&w, "| %s | %s | |\n|---|---|---|\n", mdText(names[0]), mdText(names[1]))
	for _, row := range rows {
		for _, e := range row.Sides {
			if w.WriteString("| "); e != nil {
				w.WriteString(mdText(strings.Join(append([]string{e.Text}, e.Detail...), "; ")) + " ")
			}
		}
		switch {
		case row.First:
			w.WriteString("| **first difference** |\n")
		case row.Differs:
			w.WriteString("| differs |\n")
		default:
			w.WriteString("| |\n")
		}
	}
	return w.String()
}
