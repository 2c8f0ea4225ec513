package site

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tfrun/diagrams"
	"tfrun/internal/page"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// stepInput is all that the view of a step depends on. Its JSON is part of the
// cache's key, and leaves out what the page's trace holds.
type stepInput struct {
	Step *trace.Step `json:"-"`
	// Key names the step and its scenario.
	Key    [2]string
	Engine trace.Engine
	// Title and the rest come from the page.
	Title, Interrupt string
	Hidden           bool
	Show             []string
	// Scenario tells the reader when a step does not go on from the one above.
	Scenario string
	// Release is set when the step switches to another release of the provider.
	Release int

	Files map[string]string
	// Before is the configuration of the scenario's previous step.
	Before map[string]string
	// Seen is set when an earlier step that is not hidden showed a configuration.
	Seen bool
	// Earlier is the scenario's previous step that ran, if there is one.
	Earlier *trace.Step `json:"-"`
	// Existed holds the API's paths after any earlier step of the scenario.
	Existed     map[string]bool `json:"-"`
	Differences []trace.Difference
}

// stepInputs follows each scenario through the page.
func (p *Page) stepInputs() []stepInput {
	inputs := make([]stepInput, len(p.Page.Steps))
	last := map[string]int{}
	for i, step := range p.Page.Steps {
		in := stepInput{
			Step: p.step(i), Key: [2]string{step.Name, step.Scenario},
			Title: step.Title, Interrupt: step.Interrupt, Hidden: step.Hidden,
			Show: step.Show, Files: step.FileTexts(), Existed: map[string]bool{},
		}
		if p.Trace != nil {
			in.Engine = p.Trace.Engine
		}
		switch _, resumed := last[step.Scenario]; {
		case i == 0 || step.Scenario == p.Page.Steps[i-1].Scenario:
		case resumed:
			in.Scenario = "back in scenario " + step.Scenario
		default:
			in.Scenario = "new scenario: " + step.Scenario
		}
		release := 1
		if j, ok := last[step.Scenario]; ok {
			previous := inputs[j]
			in.Before, in.Earlier, release = previous.Files, previous.Step, p.Page.Steps[j].Release
			in.Seen = previous.Seen || !previous.Hidden && previous.Step.Command != "api"
			maps.Copy(in.Existed, previous.Existed)
			for path := range previous.Step.Remote {
				in.Existed[path] = true
			}
		}
		if max(1, step.Release) != max(1, release) {
			in.Release = step.Release
		}
		for _, d := range p.Differences {
			if d.Step == step.Name && !d.NotRun {
				in.Differences = append(in.Differences, d)
			}
		}
		inputs[i], last[step.Scenario] = in, i
	}
	return inputs
}

// findingsAt returns the findings of one step or, for nil, those of no step.
func (p *Page) findingsAt(step *page.Step) []report.Finding {
	return slices.DeleteFunc(slices.Clone(p.Findings), func(f report.Finding) bool {
		if step != nil {
			return f.Step != step.Name
		}
		return slices.ContainsFunc(p.Page.Steps, func(s *page.Step) bool { return s.Name == f.Step })
	})
}

// stepView is what the template "step" shows.
type stepView struct {
	stepInput
	Href, Command string
	Config        *configView
	Outcomes      []outcome
	Reasons       []reason
	Folded, Full  template.HTML
	Calls         callList
	State         *stateView
	// Verdict is the line with which Terraform sums up its output.
	Verdict string
}

// Open reports whether one of the views that the option show names starts open.
func (v *stepView) Open(view string) bool {
	show := v.Show
	switch {
	case show != nil:
	case v.Step.Command == "api":
		return false
	default:
		show = []string{"diagram"}
	}
	return slices.Contains(show, view) || view == "diagram" && slices.Contains(show, "all-calls")
}

func (b *builder) renderStep(in stepInput) (fragment, error) {
	var f fragment
	s := in.Step
	v := &stepView{stepInput: in, Href: relative("", "", s.Name), Command: commandLine(s, in.Engine), Verdict: verdict(s.Output)}
	if s.Command != "api" {
		v.Config = newConfigView(in)
	}
	var folded diagrams.Diagram
	if s.Skipped == "" {
		v.Outcomes, v.Reasons, v.State = outcomes(s), reasons(s), newStateView(in)
		var err error
		if v.Calls, f.Sources, err = b.newCallList(s); err != nil {
			return f, err
		}
		if s.Command != "api" {
			folded = diagrams.Folded(s)
			v.drawDiagrams(&f, folded)
		}
	}
	f.Markdown, f.Search = v.markdown(folded.Text), []searchEntry{v.searchEntry()}
	var err error
	f.HTML, err = execute("step", v)
	return f, err
}

func (v *stepView) drawDiagrams(f *fragment, folded diagrams.Diagram) {
	if folded.Text == "" {
		return
	}
	name := v.Step.Name
	v.Folded = f.place(drawing{ID: "_f-" + name, Diagram: folded, Step: name})
	if full := diagrams.Full(v.Step); full.Text != folded.Text {
		v.Full = f.place(drawing{ID: "_a-" + name, Diagram: full, Step: name})
	}
}

// Words returns the command in the pieces between which a line may break.
func (v *stepView) Words() []string { return strings.SplitAfter(v.Command, " ") }

// commandLine returns the step as one would type it.
func commandLine(s *trace.Step, engine trace.Engine) string {
	if s.Command == "api" {
		return "Outside Terraform"
	}
	program := "terraform"
	if engine.Name == "opentofu" {
		program = "tofu"
	}
	words := []string{program, s.Command}
	for _, arg := range s.Args {
		if strings.ContainsAny(arg, " \t\"[]{}()$&;|<>*?\\") && !strings.Contains(arg, "'") {
			words = append(words, "'"+arg+"'")
		} else {
			words = append(words, shellquote.Join(arg))
		}
	}
	return strings.Join(words, " ")
}

func verdict(output string) string {
	found := ""
	for line := range strings.Lines(output) {
		for _, start := range []string{"Plan:", "No changes.", "Apply complete!", "Destroy complete!", "Import successful!", "Success!"} {
			if strings.HasPrefix(line, start) {
				found = strings.TrimSpace(line)
			}
		}
	}
	return found
}

func (v *stepView) searchEntry() searchEntry {
	s := v.Step
	var words []string
	for _, d := range slices.Concat(s.Diagnostics, s.Tolerated) {
		words = append(words, d.Summary+":", d.Detail)
	}
	for _, o := range v.Outcomes {
		words = append(words, o.String()+".")
	}
	for _, r := range v.Reasons {
		words = append(words, plain(r.Sentence))
	}
	names := map[string]bool{}
	for _, c := range s.Calls {
		names[c.RPC] = true
		for _, m := range c.Methods {
			names[m.Name], names[m.Field] = true, true
		}
	}
	delete(names, "")
	return searchEntry{Anchor: s.Name, Title: cmp.Or(v.Title, v.Command), Text: strings.Join(words, " "), Names: slices.Sorted(maps.Keys(names))}
}
