package survey

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Symptom is all diagnostics of one severity and summary.
type Symptom struct {
	// Severity is "error", "warning" or "tolerated".
	Severity, Summary string
	Cases             []*Case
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
	if runs := cases[i].Runs; runs[len(runs)-1] != r {
		cases[i].Runs = append(runs, r)
	}
	return cases
}

// Symptoms returns the diagnostics of runs by severity, and then by summary.
func Symptoms(runs []*Run) []*Symptom {
	all := map[[2]string]*Symptom{}
	for _, r := range runs {
		for _, d := range slices.Concat(r.Step.Diagnostics, r.Step.Tolerated) {
			key := [2]string{d.Severity, d.Summary}
			if all[key] == nil {
				all[key] = &Symptom{Severity: d.Severity, Summary: d.Summary}
			}
			all[key].Cases = addCase(all[key].Cases, d.Detail, r)
		}
	}
	severities := []string{"error", "warning", "tolerated"}
	return slices.SortedFunc(maps.Values(all), func(a, b *Symptom) int {
		return cmp.Or(
			cmp.Compare(rank(severities, a.Severity), rank(severities, b.Severity)),
			cmp.Compare(strings.ToLower(a.Summary), strings.ToLower(b.Summary)),
			cmp.Compare(a.Summary, b.Summary),
			cmp.Compare(a.Severity, b.Severity),
		)
	})
}
