package compare

import (
	"slices"

	"tfrun/internal/page"
	"tfrun/internal/report"
	"tfrun/internal/snapshot"
	"tfrun/internal/trace"
)

// mostSentences is the most that is said of one step; its diff has the rest.
const mostSentences = 6

// Page returns how a page's run on another engine differs from its run on the
// base engine: first the other's habits, then each step that differs beyond
// them or that only the base engine ran.
func Page(pg *page.Page, base, other *trace.Page) []trace.Difference {
	general := sentences{engine: other.Engine}
	var steps []trace.Difference
	for i, step := range pg.Steps {
		a, b := newRun(base, i), newRun(other, i)
		d, say := trace.Difference{Step: step.Name, Engine: other.Engine}, sentences{engine: other.Engine}
		switch {
		case b.Skipped != "":
			d.NotRun = true
			if step.Requires.Allows(other.Engine.Name, other.Engine.Version) {
				say.add("does not run this step, which follows one that it cannot run")
			} else {
				say.add("does not run this step, which requires %s", step.Requires)
			}
		case a.Skipped != "":
			say.add("runs this step, which %s does not", base.Engine.Title())
			d.Diff = diff(a, b)
		default:
			forgetAddresses(a, b)
			for _, habit := range habits {
				habit(a, b, &general)
			}
			d.Diff = particulars(a, b, &say)
		}
		if d.Sentences = say.list[:min(len(say.list), mostSentences)]; len(d.Sentences) > 0 {
			steps = append(steps, d)
		}
	}
	slices.Sort(general.list)
	return slices.Insert(steps, 0, trace.Difference{Engine: other.Engine, Sentences: general.list})
}

// particulars says how two runs without their habits differ, and returns the diff.
func particulars(base, other *run, say *sentences) string {
	followBaseOrder(base, other)
	processes, otherProcesses := base.renumber(), other.renumber()
	if slices.Equal(snapshot.Record(base.Step), snapshot.Record(other.Step)) {
		return ""
	}
	// When only one of the two fails, a value may be the cause; all else follows.
	if outcome(base, other, say) {
		values(base, other, say)
		return diff(base, other)
	}
	actions(base, other, say)
	told := len(say.list)
	presence(base, other, say)
	order(base, other, say)
	if len(say.list) == told && processes != otherProcesses {
		say.add("starts %d provider processes where %s starts %d", otherProcesses, base.engine.Title(), processes)
	}
	diagnostics(base, other, say)
	values(base, other, say)
	for _, consequence := range []func(base, other *run, say *sentences){results, output} {
		if len(say.list) == 0 {
			consequence(base, other, say)
		}
	}
	if len(say.list) == 0 {
		say.add("makes the same calls, but the provider runs other code in them or they fall to other processes")
	}
	return diff(base, other)
}

// diff is complete, so that checking it notices any change on the other engine.
func diff(base, other *run) string {
	d := snapshot.Diff{WasLabel: base.engine.Title(), NowLabel: other.engine.Title(), Complete: true}
	return d.Of(snapshot.Record(base.Step), snapshot.Record(other.Step))
}

// Faults returns a finding for each step without a trustworthy result on another
// engine. A step that merely fails there is a difference.
func Faults(pg *page.Page, other *trace.Page) (findings []report.Finding) {
	for i, s := range other.Steps {
		if s.Fault != "" {
			findings = append(findings, report.Finding{
				Kind: report.Failed, File: pg.Path, Line: pg.Steps[i].Line, Step: s.Name, Detail: s.Stack,
				Message: "On " + other.Engine.Title() + ": " + s.Fault,
				Hint:    "If that engine cannot run the step, exclude it with the requires option.",
			})
		}
	}
	return findings
}
