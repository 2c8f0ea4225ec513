package survey

import (
	"cmp"
	"slices"

	"golang.org/x/mod/semver"

	"tfrun/internal/trace"
)

// Divergence is all that one engine does otherwise than the pinned one.
type Divergence struct {
	Engine trace.Engine
	// Habits are what it does otherwise wherever it gets the chance.
	Habits []string
	// Steps counts the runs that differ beyond those habits.
	Steps int
	// NotRun are the steps that need another engine.
	NotRun []*Run
	// Cases have a sentence each as their Detail. The commonest come first.
	Cases []*Case
}

// Divergences groups the differences of runs by engine and by sentence. habits
// are the differences that name no step.
func Divergences(runs []*Run, habits []trace.Difference) []*Divergence {
	var all []*Divergence
	of := func(engine trace.Engine) *Divergence {
		i := slices.IndexFunc(all, func(d *Divergence) bool { return d.Engine == engine })
		if i < 0 {
			i, all = len(all), append(all, &Divergence{Engine: engine})
		}
		return all[i]
	}
	for _, habit := range habits {
		d := of(habit.Engine)
		for _, sentence := range habit.Sentences {
			d.Habits = add(d.Habits, sentence)
		}
	}
	for _, r := range runs {
		for _, difference := range r.Differences {
			d := of(difference.Engine)
			if difference.NotRun {
				d.NotRun = append(d.NotRun, r)
				continue
			}
			d.Steps++
			for _, sentence := range difference.Sentences {
				d.Cases = addCase(d.Cases, sentence, r)
			}
		}
	}
	for _, d := range all {
		slices.SortStableFunc(d.Cases, func(a, b *Case) int { return cmp.Compare(len(b.Runs), len(a.Runs)) })
	}
	slices.SortStableFunc(all, func(a, b *Divergence) int {
		return cmp.Or(cmp.Compare(b.Engine.Name, a.Engine.Name), semver.Compare("v"+b.Engine.Version, "v"+a.Engine.Version))
	})
	return all
}
