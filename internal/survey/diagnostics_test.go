package survey

import (
	"fmt"
	"slices"
	"testing"

	"tfrun/internal/trace"
)

func TestSymptomsAreOrderedForAReader(t *testing.T) {
	run := func(page, severity, summary, detail string, sent bool) *Run {
		d := trace.Diagnostic{Severity: severity, Summary: summary, Detail: detail}
		step := &trace.Step{Diagnostics: []trace.Diagnostic{d, d}}
		if sent {
			step.Calls = []trace.Call{{Diagnostics: step.Diagnostics}}
		}
		return &Run{PageTitle: page, Step: step}
	}
	var got []string
	for _, s := range Symptoms([]*Run{
		run("One", "warning", "Old", "a", false),
		run("One", "error", "Cannot create", "b", true),
		run("One", "error", "Invalid plan", "c", false),
		run("Two", "error", "Invalid plan", "c", false),
		run("Invalid plan, explained", "error", "Invalid plan", "d", false),
	}) {
		for _, c := range s.Cases {
			got = append(got, fmt.Sprint(s.Origin, " ", s.Summary, " ", c.Detail, " ", len(c.Runs)))
		}
	}
	if want := []string{"terraform Invalid plan d 1", "terraform Invalid plan c 2", "provider Cannot create b 1", "terraform Old a 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestToleratedObjectsShareAnEntry(t *testing.T) {
	step := &trace.Step{}
	for _, address := range []string{"a.b", "c.d"} {
		step.Tolerated = append(step.Tolerated, trace.Diagnostic{Severity: "tolerated", Summary: "An invalid plan for " + address, Address: address, Detail: ".x"})
	}
	all := Symptoms([]*Run{{Step: step}})
	if len(all) != 1 || all[0].Summary != "An invalid plan" || all[0].Cases[1].Detail != "for c.d\n.x" {
		t.Errorf("got %d entries, the first %+v", len(all), all[0])
	}
}
