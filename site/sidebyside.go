package site

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"tfrun/internal/problem"
)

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
	var runs [2][]stepInput
	for i, name := range names {
		var err error
		if runs[i], err = v.stepsNamed(name); err != nil {
			return fragment{}, err
		}
	}
	var sides [2][]event
	for i, run := range runs {
		shared := attributeNames(runs[1-i])
		for _, in := range run {
			sides[i] = append(sides[i], events(in, shared)...)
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
			rows = append(rows, pairOf(&left[i], &right[j]))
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

// pairOf compares two events, and marks the details that only one has.
func pairOf(left, right *event) eventPair {
	row := eventPair{Sides: [2]*event{left, right}, Differs: left.key != right.key || !slices.Equal(left.Details, right.Details)}
	for side, e := range row.Sides {
		for i, d := range e.Details {
			e.Details[i].Only = !slices.ContainsFunc(row.Sides[1-side].Details, func(other detail) bool { return other.Text == d.Text })
		}
	}
	return row
}

func pairsMarkdown(names []string, rows []eventPair) string {
	var w strings.Builder
	fmt.Fprintf(&w, "| %s | %s | |\n|---|---|---|\n", mdText(names[0]), mdText(names[1]))
	for _, row := range rows {
		for _, e := range row.Sides {
			if w.WriteString("| "); e != nil {
				w.WriteString(mdText(e.Text))
				for _, d := range e.Details {
					w.WriteString("; " + mdText(d.Text))
				}
				w.WriteByte(' ')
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
