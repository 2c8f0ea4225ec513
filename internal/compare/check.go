package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/snapshot"
	"tfrun/internal/trace"
)

func accept(pages ...string) string { return report.Command("compare --update", pages...) }

// Orphan returns the finding for a file of differences that no page with steps owns.
func Orphan(path string) report.Finding {
	return report.Finding{
		Kind: report.Orphaned, File: path, Accept: accept(),
		Message: "The differences are orphaned: their page is gone or has no steps",
	}
}

// Written reports whether data is a file of differences that this tfrun could have written.
func Written(data []byte) bool {
	f, err := decode(&page.Page{}, data)
	return err == nil && len(f.differences) > 0
}

// Check compares the differences of a page with steps, as Page returns them,
// with its file, which is nil if there is none. The only error is a
// *problem.Problem for a file of a newer format, which must not be replaced.
func Check(pg *page.Page, base trace.Engine, actual []trace.Difference, stored []byte) ([]report.Finding, error) {
	f, err := decode(pg, stored)
	var findings []report.Finding
	switch damage, damaged := errors.AsType[*snapshot.DamageError](err); {
	case stored == nil:
		findings = []report.Finding{{
			Kind: report.Missing, File: pg.Path, Line: pg.Steps[0].Line,
			Message: fmt.Sprintf("The page has no recorded differences: %s is missing", Path(pg)),
		}}
	case damaged:
		findings = []report.Finding{{Kind: report.Damaged, File: Path(pg), Line: damage.Line, Message: "The file is damaged: " + damage.Reason}}
	case err != nil:
		return nil, problem.At(Path(pg), 0, "%v", err)
	default:
		findings = f.check(pg, actual)
	}
	for i := range findings {
		findings[i].Accept = accept(pg.Path)
		if findings[i].Kind == report.Drift && f.base != base {
			findings[i].Hint = fmt.Sprintf("The likely cause: these are differences from %s, and this run compared with %s.", f.base.Title(), base.Title())
		}
	}
	return findings, nil
}

func find(list []trace.Difference, engine trace.Engine, step string) (trace.Difference, bool) {
	i := slices.IndexFunc(list, func(d trace.Difference) bool { return d.Engine == engine && d.Step == step })
	if i < 0 {
		return trace.Difference{}, false
	}
	return list[i], true
}

func (f *file) check(pg *page.Page, actual []trace.Difference) (findings []report.Finding) {
	add := func(kind report.Kind, step, format string, args ...any) {
		findings = append(findings, report.Finding{Kind: kind, File: Path(pg), Step: step, Message: fmt.Sprintf(format, args...)})
	}
	for _, d := range f.differences {
		if _, compared := find(actual, d.Engine, ""); d.Step == "" && !compared {
			add(report.Orphaned, "", "Differences are recorded for %s, which tfrun.yaml no longer lists under compare", d.Engine.Title())
		}
	}
	for _, d := range f.lost {
		add(report.Orphaned, d.Step, "A difference on %s is recorded for this step, but the page no longer has it", d.Engine.Title())
	}
	for _, habits := range actual {
		if habits.Step != "" {
			continue
		}
		if _, recorded := find(f.differences, habits.Engine, ""); !recorded {
			add(report.Missing, "", "No comparison with %s is recorded", habits.Engine.Title())
			continue
		}
		// The habits belong to no step, and are reported at the first.
		for _, step := range slices.Insert(slices.Clone(pg.Steps), 0, &page.Step{Line: pg.Steps[0].Line}) {
			was, _ := find(f.differences, habits.Engine, step.Name)
			now, _ := find(actual, habits.Engine, step.Name)
			if finding, stale := staleness(habits.Engine, was, now); stale {
				finding.File, finding.Line, finding.Step = pg.Path, step.Line, step.Name
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

func staleness(engine trace.Engine, was, now trace.Difference) (f report.Finding, stale bool) {
	var all []string
	for _, sentence := range now.Sentences {
		if !slices.Contains(was.Sentences, sentence) {
			all = append(all, "Not recorded: "+strings.TrimSuffix(sentence, "."))
		}
	}
	for _, sentence := range was.Sentences {
		if !slices.Contains(now.Sentences, sentence) {
			all = append(all, "No longer true: "+strings.TrimSuffix(sentence, "."))
		}
	}
	if len(all) == 0 && was.Diff == now.Diff && was.NotRun == now.NotRun {
		return f, false
	}
	if len(all) == 0 {
		all = []string{fmt.Sprintf("The details of how %s differs have changed", engine.Title())}
	}
	f = report.Finding{Kind: report.Drift, Message: all[0], Also: all[1:]}
	if was.Diff != now.Diff {
		f.Detail = snapshot.Diff{WasLabel: "documented", NowLabel: "actual"}.Of(diffLines(was.Diff), diffLines(now.Diff))
	}
	return f, true
}

// diffLines returns the lines of a diff as the file has them, behind a bar, so
// that their own signs are not taken for those of a diff of diffs.
func diffLines(diff string) (lines []string) {
	for line := range strings.Lines(diff) {
		lines = append(lines, "| "+strings.TrimSuffix(line, "\n"))
	}
	return lines
}
