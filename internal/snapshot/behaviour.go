package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// position matches a place in the configuration: main.tf:3,5-9, main.tf line 3.
var position = regexp.MustCompile(
	`(\.(?:tf|tofu|tfvars|hcl)(?:\.json)?)(?::\d+(?:,\d+(?:-\d+(?:,\d+)?)?)?|\s+line\s+\d+)`)

// Behaviour returns a copy of the step that holds only what a snapshot keeps:
// nothing that follows the layout of a page or its HCL, the provider's source
// code or tfrun's own conclusions. Changing the copy leaves the step as it is.
func Behaviour(step *trace.Step) *trace.Step {
	s := clone(step)
	if s.Skipped != "" {
		// The reason may name the engine, which alone is no drift.
		return &trace.Step{Name: s.Name, Scenario: s.Scenario, Command: s.Command, Args: s.Args, Skipped: notRun}
	}
	s.Stack, s.PriorState, s.Explanations = "", nil, nil
	s.Output = tidy(s.Output)
	for _, list := range [][]trace.Diagnostic{s.Diagnostics, s.Tolerated} {
		tidyDiagnostics(list)
		// Terraform prints diagnostics in the order of their source lines, which is layout.
		slices.SortStableFunc(list, func(a, b trace.Diagnostic) int {
			return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Address, b.Address),
				cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Detail, b.Detail))
		})
	}
	for i := range s.Calls {
		c := &s.Calls[i]
		c.After = nil
		if strings.Contains("."+c.Address, "."+c.Type+".") {
			c.Type = ""
		}
		tidyDiagnostics(c.Diagnostics)
		for j := range c.Methods {
			c.Methods[j].Source = ""
		}
	}
	return s
}

// clone copies a step through JSON, so that its values have the same Go types
// whether it comes from a run, the cache or a snapshot.
func clone(step *trace.Step) *trace.Step {
	var s trace.Step
	data, err := json.Marshal(step)
	if err == nil {
		dec := json.NewDecoder(bytes.NewReader(data))
		dec.UseNumber()
		err = dec.Decode(&s)
	}
	if err != nil {
		return &trace.Step{Name: step.Name, Scenario: step.Scenario, Command: step.Command, Fault: err.Error()}
	}
	return &s
}

func tidyDiagnostics(list []trace.Diagnostic) {
	for i, d := range list {
		if !slices.Contains(severities, d.Severity) {
			d.Severity = "invalid"
		}
		list[i] = trace.Diagnostic{
			Severity: d.Severity, Summary: tidy(d.Summary), Detail: tidy(d.Detail), Address: d.Address, Path: d.Path,
		}
	}
}

// tidy removes source positions, and the trailing space that editors strip.
func tidy(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \t\r")
	}
	paragraphs := strings.Split(strings.Trim(strings.Join(lines, "\n"), "\n"), "\n\n")
	for i, p := range paragraphs {
		if !position.MatchString(p) {
			continue
		}
		// A longer position moves the places where Terraform wraps the paragraph.
		paragraphs[i] = wrapped.ReplaceAllString(position.ReplaceAllString(p, "$1"), " $1")
	}
	return strings.Join(paragraphs, "\n\n")
}

// wrapped matches a line break that may come from wrapping, which never indents.
var wrapped = regexp.MustCompile(`\n(\S)`)
