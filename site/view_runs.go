package site

import (
	"cmp"
	"fmt"
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"

	"tfrun/internal/problem"
	"tfrun/internal/survey"
	"tfrun/internal/trace"
)

// runs returns the steps of the page, those that were not run too.
func (p *Page) runs() []*survey.Run {
	runs := make([]*survey.Run, len(p.Page.Steps))
	last := map[string]*trace.Step{}
	for i, step := range p.Page.Steps {
		runs[i] = &survey.Run{
			Slug: p.Page.Slug, PageTitle: p.Page.Title, Title: cmp.Or(step.Title, step.Name),
			Step: p.step(i), Before: last[step.Scenario],
		}
		for _, d := range p.Differences {
			if d.Step == step.Name {
				runs[i].Differences = append(runs[i].Differences, d)
			}
		}
		if step.Command != "api" {
			last[step.Scenario] = runs[i].Step
		}
	}
	return runs
}

// pagesInOrder returns the pages as the sidebar lists them, so that the first
// example of anything is the one that a reader meets first.
func (b *builder) pagesInOrder() []*Page {
	place := map[string]int{}
	for s := range b.nav.all() {
		place[s.Slug] = len(place)
	}
	pages := make([]*Page, len(b.Pages))
	for i := range b.Pages {
		pages[i] = &b.Pages[i]
	}
	slices.SortStableFunc(pages, func(x, y *Page) int { return cmp.Compare(place[x.Page.Slug], place[y.Page.Slug]) })
	return pages
}

func (b *builder) allRuns() (runs []*survey.Run) {
	for _, p := range b.pagesInOrder() {
		runs = append(runs, p.runs()...)
	}
	return runs
}

// bodyLines yields the lines of the view's body that are not blank, trimmed,
// with their numbers in the page.
func (v *viewContext) bodyLines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i, line := range strings.Split(v.View.Body, "\n") {
			if line = strings.TrimSpace(line); line != "" && !yield(v.View.Line+1+i, line) {
				return
			}
		}
	}
}

// refuse returns a problem if the view has arguments, or a body, that it cannot use.
func (v *viewContext) refuse(args, body bool) error {
	switch {
	case args && len(v.View.Args) > 0:
		return v.errorf("tf-view %s takes no arguments, and got %q", v.View.Kind, v.View.Args[0])
	case body && strings.TrimSpace(v.View.Body) != "":
		return v.errorf("tf-view %s takes no body", v.View.Kind)
	}
	return nil
}

// situation is a line of a body that lists steps. One without a run heads a group.
type situation struct {
	label string
	run   *survey.Run
}

// situations reads a body of "label: page.md#step" and "## group" lines.
func (v *viewContext) situations() ([]situation, error) {
	var all []situation
	var problems problem.List
	for number, line := range v.bodyLines() {
		if group, ok := strings.CutPrefix(line, "## "); ok {
			all = append(all, situation{label: group})
			continue
		}
		at := strings.LastIndex(line, ": ")
		if at < 1 || !strings.Contains(line[at:], "#") {
			problems.Add(v.Page.Page.Path, number, `cannot read %q; write "label: page.md#step", or "## group"`, line)
			continue
		}
		run, fault := v.findRun(strings.TrimSpace(line[at+1:]))
		if run == nil {
			problems.Add(v.Page.Page.Path, number, "%s", fault)
			continue
		}
		all = append(all, situation{strings.TrimSpace(line[:at]), run})
	}
	return all, problems.Err()
}

// findRun returns the step that page.md#step names, or else why there is none.
func (v *viewContext) findRun(reference string) (*survey.Run, string) {
	file, name, _ := strings.Cut(reference, "#")
	if decoded, err := url.PathUnescape(file); err == nil {
		file = decoded
	}
	dir := directory(markdownPath(v.Page.Page, v.Page.Page.Slug))
	want := path.Join(dir, file)
	if strings.HasPrefix(file, "/") {
		want = path.Clean("." + file)
	}
	var near []string
	for i := range v.Pages {
		p := &v.Pages[i]
		have := markdownPath(p.Page, p.Page.Slug)
		if file == "" && p.Page != v.Page.Page || file != "" && have != want {
			near = append(near, relative(dir, have, ""))
			continue
		}
		var steps []string
		for _, r := range p.runs() {
			if r.Step.Name == name {
				return r, ""
			}
			steps = append(steps, r.Step.Name)
		}
		return nil, fmt.Sprintf("%s has no step %q%s", p.Page.Path, name, problem.Suggest(name, steps))
	}
	return nil, fmt.Sprintf("there is no page %q%s", file, problem.Suggest(file, near))
}

// note is what a body says of a name, and where.
type note struct {
	text string
	line int
}

// notes reads a body of "name, name: text" lines. The names must be among
// known, which noun describes.
func (v *viewContext) notes(noun string, known []string) (map[string]note, problem.List) {
	notes := map[string]note{}
	var problems problem.List
	file := v.Page.Page.Path
	for number, line := range v.bodyLines() {
		names, text, _ := strings.Cut(line, ":")
		if text = strings.TrimSpace(text); text == "" {
			problems.Add(file, number, `cannot read %q; write "name: text"`, line)
			continue
		}
		for name := range strings.SplitSeq(names, ",") {
			name = strings.Trim(name, " \t`")
			if rpc, ok := trace.LookupRPC(name); ok && !slices.Contains(known, name) {
				name = rpc.Name
			}
			if earlier, twice := notes[name]; twice {
				problems.Add(file, number, "%s is on line %d already", name, earlier.line)
			} else if !slices.Contains(known, name) {
				problems.Add(file, number, "there is no %s %q%s", noun, name, problem.Suggest(name, known))
			} else {
				notes[name] = note{text, number}
			}
		}
	}
	return notes, problems
}

func rpcNames() []string {
	names := make([]string, len(trace.RPCs))
	for i, rpc := range trace.RPCs {
		names[i] = rpc.Name
	}
	return names
}

func callNames() []string { return append(trace.MethodNames(), rpcNames()...) }

// callLink links text to one call of a run.
func callLink(text span, s survey.Sighting) span {
	return text.link(s.Run.Slug, callAnchor(s.Run.Step.Name, s.Index))
}

// exampleLink names a call by its page.
func exampleLink(s survey.Sighting) span { return callLink(span{text: s.Run.PageTitle}, s) }

// runList lists runs by their pages, each run as link gives it.
func (s *sheet) runList(runs []*survey.Run, link func(i int) span) {
	var items [][]span
	for i, r := range runs {
		if i == 0 || runs[i-1].Slug != r.Slug {
			items = append(items, phrase(textSpan("%s › ", r.PageTitle), link(i)))
		} else {
			items[len(items)-1] = append(items[len(items)-1], textSpan(" · "), link(i))
		}
	}
	s.list(items)
}

// stepList is runList with a link to each step.
func (s *sheet) stepList(runs []*survey.Run) {
	s.runList(runs, func(i int) span { return span{text: runs[i].Title}.link(runs[i].Slug, runs[i].Step.Name) })
}
