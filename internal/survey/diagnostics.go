package survey

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// Symptom is all diagnostics of one severity, origin and summary.
type Symptom struct {
	// Severity is "error", "warning" or "tolerated".
	Severity, Summary string
	// Origin is "provider" for what a provider or its SDK sent, otherwise "terraform".
	Origin string
	Cases  []*Case
}

// Case is the runs of which one and the same text is true.
type Case struct {
	Detail string
	Runs   []*Run
}

func addCase(cases []*Case, detail string, r *Run) []*Case {
	i := slices.IndexFunc(cases, func(c *Case) bool { return c.Detail == detail })
	if i < 0 {
		return append(cases, &Case{Detail: detail, Runs: []*Run{r}})
	}
	// Runs come in order, so one that is there already is the last.
	if c := cases[i]; c.Runs[len(c.Runs)-1] != r {
		c.Runs = append(c.Runs, r)
	}
	return cases
}

// Symptoms returns the diagnostics of runs by severity, Terraform's own first,
// and then by summary.
func Symptoms(runs []*Run) []*Symptom {
	type key struct{ severity, origin, summary string }
	all := map[key]*Symptom{}
	for _, r := range runs {
		for _, d := range slices.Concat(r.Step.Diagnostics, r.Step.Tolerated) {
			// What Terraform only logs names the object in its summary, which would give each its own entry.
			if start, rest, ok := strings.Cut(d.Summary, " for "+d.Address); ok && d.Severity == "tolerated" && d.Address != "" {
				d.Summary, d.Detail = start, "for "+d.Address+rest+"\n"+d.Detail
			}
			k := key{d.Severity, origin(r.Step, d), d.Summary}
			if all[k] == nil {
				all[k] = &Symptom{Severity: k.severity, Origin: k.origin, Summary: k.summary}
			}
			all[k].Cases = addCase(all[k].Cases, d.Detail, r)
		}
	}
	// A page that is titled with the error is the one that explains it.
	for _, s := range all {
		elsewhere := func(c *Case) int {
			if slices.ContainsFunc(c.Runs, func(r *Run) bool { return strings.Contains(r.PageTitle, s.Summary) }) {
				return 0
			}
			return 1
		}
		slices.SortStableFunc(s.Cases, func(a, b *Case) int { return elsewhere(a) - elsewhere(b) })
	}
	severities := []string{"error", "warning", "tolerated"}
	return slices.SortedFunc(maps.Values(all), func(a, b *Symptom) int {
		return cmp.Or(
			cmp.Compare(rank(severities, a.Severity), rank(severities, b.Severity)),
			cmp.Compare(b.Origin, a.Origin),
			cmp.Compare(strings.ToLower(a.Summary), strings.ToLower(b.Summary)),
			cmp.Compare(a.Summary, b.Summary),
		)
	})
}

func origin(step *trace.Step, d trace.Diagnostic) string {
	// Terraform prints a summary on one line, however the provider wrote it.
	same := func(sent trace.Diagnostic) bool {
		return slices.Equal(strings.Fields(sent.Summary), strings.Fields(d.Summary))
	}
	for i := range step.Calls {
		if slices.ContainsFunc(step.Calls[i].Diagnostics, same) {
			return "provider"
		}
	}
	return "terraform"
}
