package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// Check compares the trace of a page with its snapshot, which is nil if there
// is no such file, and returns a finding for each step that differs.
//
// A step with a Fault, and the rest of its scenario, have no record worth
// comparing: the caller must report the fault. The only error is a
// *problem.Problem for a snapshot of a newer format, which must not be replaced.
func Check(pg *page.Page, tr *trace.Page, stored []byte) ([]report.Finding, error) {
	accept := report.Command("update", pg.Path)
	switch {
	case len(pg.Steps) == 0 && stored == nil:
		return nil, nil
	case stored == nil:
		return []report.Finding{{
			Kind: report.Missing, File: pg.Path, Line: pg.Steps[0].Line, Accept: accept,
			Message: fmt.Sprintf("The page has no snapshot: %s is missing", pg.SnapshotPath()),
		}}, nil
	case len(pg.Steps) > 0 && bytes.Equal(stored, Encode(tr)):
		return nil, nil
	}
	snap, err := Decode(stored)
	if newer, ok := errors.AsType[*FormatError](err); ok {
		return nil, problem.At(pg.SnapshotPath(), 0, "%v", newer)
	}
	if len(pg.Steps) == 0 {
		return []report.Finding{{
			Kind: report.Orphaned, File: pg.SnapshotPath(), Accept: accept,
			Message: fmt.Sprintf("The snapshot is orphaned: %s has no steps", pg.Path),
		}}, nil
	}
	if damage, ok := errors.AsType[*DamageError](err); ok {
		return []report.Finding{{
			Kind: report.Damaged, File: pg.SnapshotPath(), Line: damage.Line, Accept: accept,
			Message: "The snapshot is damaged: " + damage.Reason,
			Hint:    "Restore the file from version control, or record it again and review the diff.",
		}}, nil
	}

	findings := checkSteps(pg, snap, tr)
	for i := range findings {
		f := &findings[i]
		f.File, f.Accept = pg.Path, accept
		if f.Kind == report.Drift && snap.Engine != tr.Engine {
			f.Hint = fmt.Sprintf("The likely cause: the snapshot was recorded with %s, and this run used %s.",
				snap.Engine.Title(), tr.Engine.Title())
		}
	}
	return findings, nil
}

// Orphan returns the finding for a snapshot whose page is gone.
func Orphan(path string) report.Finding {
	return report.Finding{
		Kind: report.Orphaned, File: path, Accept: report.Command("update"),
		Message: "The snapshot is orphaned: its page is gone",
	}
}

func checkSteps(pg *page.Page, snap, tr *trace.Page) (findings []report.Finding) {
	documented, actual := entries(snap.Steps), entries(tr.Steps)
	for i, a := range actual {
		a.named = pg.Steps[i].Named
	}
	pair(documented, actual)

	faulted := map[string]bool{}
	for i, a := range actual {
		f := report.Finding{Kind: report.Drift, Line: pg.Steps[i].Line, Step: a.Name}
		faulted[a.Scenario] = faulted[a.Scenario] || a.Fault != ""
		switch d := a.partner; {
		case d == nil:
			f.Kind, f.Message = report.Missing, missing(a, documented)
		case faulted[a.Scenario]:
			continue
		case d.text != a.text:
			f.Message, f.Also, f.Detail = describe(d.Step, a.Step, "documented", "actual")
			if a.moved {
				f.Also = slices.Insert(f.Also, 0, moved(a, documented))
			}
		case a.moved:
			f.Message = moved(a, documented)
		default:
			continue
		}
		findings = append(findings, f)
	}

	line := pg.Steps[0].Line // A step that is gone is reported at the step that it followed.
	for _, d := range documented {
		if d.partner != nil {
			line = pg.Steps[d.partner.index].Line
			continue
		}
		findings = append(findings, report.Finding{
			Kind: report.Orphaned, Line: line, Step: d.Name,
			Message: fmt.Sprintf("The snapshot has this step (%s), but the page no longer does", commandLine(d.Step)),
		})
	}
	return findings
}

// missing words a step without a record. If it was only renamed, it takes the
// record under its old name, so that this is not reported as well.
func missing(a *entry, documented []*entry) string {
	for _, d := range documented {
		if single(d) && d.text == a.text && d.Scenario == a.Scenario {
			link(d, a)
			return fmt.Sprintf("This step behaves as before, but the snapshot has it under the name %q", d.Name)
		}
	}
	return "This step is not in the snapshot"
}

func moved(a *entry, documented []*entry) string {
	d := a.partner
	if d.Scenario != a.Scenario {
		return fmt.Sprintf("This step has moved from scenario %q to %q", d.Scenario, a.Scenario)
	}
	for _, before := range slices.Backward(documented[:d.index]) {
		if before.Scenario == d.Scenario {
			return fmt.Sprintf("This step has moved: the snapshot has it after %q", before.Name)
		}
	}
	return "This step has moved: the snapshot has it first in its scenario"
}
