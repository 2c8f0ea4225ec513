package snapshot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/mask"
	"tfrun/internal/page"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// Unstable compares two runs of a page that ought to be equal. It returns a
// finding for the first step of each scenario in which they differ, with the
// volatile patterns that would cover the scenario's differing values.
func Unstable(pg *page.Page, first, second *trace.Page) (findings []report.Finding) {
	a, b := entries(first.Steps), entries(second.Steps)
	for _, scenario := range scenarios(a) {
		var f *report.Finding
		var s suggester
		for i := range min(len(a), len(b)) {
			if a[i].Scenario != scenario || a[i].text == b[i].text {
				continue
			}
			s.step(a[i].Step, b[i].Step)
			if f == nil {
				f = &report.Finding{Kind: report.Unstable, File: pg.Path, Line: pg.Steps[i].Line, Step: a[i].Name}
				f.Message, f.Also, f.Detail = describe(a[i].Step, b[i].Step, "first run", "second run")
				f.Message = "Two runs of this step differ. " + f.Message
			}
		}
		if f != nil {
			f.Hint = volatileHint(s.patterns)
			findings = append(findings, *f)
		}
	}
	return findings
}

func volatileHint(patterns []string) string {
	if len(patterns) == 0 {
		return ""
	}
	quoted := make([]string, len(patterns))
	for i, p := range patterns {
		quoted[i] = strconv.Quote(p)
	}
	return fmt.Sprintf("If these values differ on every run, say so in tfrun.yaml:\n  volatile: [%s]", strings.Join(quoted, ", "))
}

// suggester finds where differing values come from. A placeholder follows its
// value wherever it flows, so only the origin needs a pattern.
type suggester struct {
	patterns []string
	// covered holds the values at those patterns in the first and the second run.
	covered [][2]string
}

// stateFields are the fields of a call that hold an object's attributes.
var stateFields = []string{"config", "planned_state", "new_state", "state", "result"}

func (s *suggester) step(a, b *trace.Step) {
	for _, p := range Pairs(a.Calls, b.Calls, CallKey) {
		x, y := &a.Calls[p[0]], &b.Calls[p[1]]
		if x.Address != "" {
			for _, field := range stateFields {
				s.values(x.Request[field], y.Request[field], attributeOf(x.Address))
				s.values(x.Response[field], y.Response[field], attributeOf(x.Address))
			}
		}
	}
	for _, address := range sortedKeys(a.State) {
		s.values(a.State[address], b.State[address], attributeOf(strings.TrimSuffix(address, " (deposed)")))
	}
	for _, p := range Pairs(a.Calls, b.Calls, CallKey) {
		x, y := &a.Calls[p[0]], &b.Calls[p[1]]
		for _, field := range []string{"private", "planned_private"} {
			s.values(x.Response[field], y.Response[field], below("private"))
		}
		// A path may hold a differing id, so requests pair by their method.
		was, now := requestsOf(x), requestsOf(y)
		for _, q := range Pairs(was, now, func(r *trace.Request) string { return r.Method }) {
			s.values(was[q[0]].Body, now[q[1]].Body, below("http"))
			s.values(was[q[0]].Response, now[q[1]].Response, below("http"))
		}
	}
	s.values(a.Outputs, b.Outputs, below("output"))
}

func attributeOf(address string) func(trace.Path) string {
	return func(path trace.Path) string { return mask.Pattern(address, path) }
}

func below(root string) func(trace.Path) string {
	return func(path trace.Path) string { return append(trace.Path{root}, path...).String() }
}

// values suggests a pattern for each differing part that no earlier one
// explains. Parts of one value do not explain each other: they may be equal or
// alike by chance, as the fields of a time are.
func (s *suggester) values(a, b trace.Value, pattern func(trace.Path) string) {
	var found [][2]string
	for _, m := range Mismatches(a, b) {
		if len(m.Path) == 0 || m.Was == Absent || m.Now == Absent || s.explains(m) {
			continue
		}
		found = append(found, [2]string{strings.Trim(m.Was, `"`), strings.Trim(m.Now, `"`)})
		if p := pattern(m.Path); !slices.Contains(s.patterns, p) {
			s.patterns = append(s.patterns, p)
		}
	}
	s.covered = append(s.covered, found...)
	slices.SortStableFunc(s.covered, func(x, y [2]string) int { return len(y[0]) - len(x[0]) })
}

func (s *suggester) explains(m Mismatch) bool {
	for i, values := range s.covered {
		if values[0] != "" && values[1] != "" && strings.Contains(m.Was, values[0]) && strings.Contains(m.Now, values[1]) {
			placeholder := string(rune(0xF0000 + i))
			m.Was, m.Now = strings.ReplaceAll(m.Was, values[0], placeholder), strings.ReplaceAll(m.Now, values[1], placeholder)
		}
	}
	return m.Was == m.Now
}
