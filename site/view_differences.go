package site

import (
	"tfrun/internal/survey"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// differencesView lists what tfrun compare recorded, by engine.
func differencesView(v *viewContext) (fragment, error) {
	if err := v.refuse(true, true); err != nil {
		return fragment{}, err
	}
	var habits []trace.Difference
	for _, p := range v.pagesInOrder() {
		for _, d := range p.Differences {
			if d.Step == "" {
				habits = append(habits, d)
			}
		}
	}
	s := v.sheet()
	divergences := survey.Divergences(v.allRuns(), habits)
	if len(divergences) == 0 {
		s.paragraph(textSpan("No comparison with another engine is recorded."))
	}
	for _, d := range divergences {
		s.divergence(d)
	}
	return s.done(), nil
}

func (s *sheet) divergence(d *survey.Divergence) {
	entry := searchEntry{Anchor: s.heading(1, span{text: d.Engine.Title()}), Title: d.Engine.Title()}
	steps := "No step differs"
	if d.Steps > 0 {
		steps = "It differs in " + words.Count(d.Steps, "step")
	}
	if len(d.Habits) > 0 {
		var items [][]span
		for _, habit := range d.Habits {
			items, entry.Text = append(items, phrase(span{text: habit})), entry.Text+plain(habit)+" "
		}
		s.paragraph(textSpan("In every run where it can:"))
		s.list(items)
		steps += " beyond that"
	}
	s.paragraph(textSpan("%s.", steps))
	for _, c := range d.Cases {
		s.both(`<div class="view-case">`, "")
		s.paragraph(span{text: c.Detail})
		if len(c.Runs) > 3 {
			s.folded("In "+words.Count(len(c.Runs), "step"), func() { s.stepList(c.Runs) })
		} else {
			s.stepList(c.Runs)
		}
		s.both("</div>\n", "")
		entry.Text += plain(c.Detail) + " "
	}
	if len(d.NotRun) > 0 {
		s.folded(words.Count(len(d.NotRun), "step")+" that it cannot run", func() { s.stepList(d.NotRun) })
	}
	s.Search = append(s.Search, entry)
}
