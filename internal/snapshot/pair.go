package snapshot

import (
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// entry is a step of the snapshot or of the run, while the two are paired.
type entry struct {
	*trace.Step
	index int
	// named is set for a step whose author named it. A snapshot does not tell.
	named   bool
	text    string
	lines   map[string]bool
	partner *entry
	moved   bool
}

func entries(steps []trace.Step) []*entry {
	all := make([]*entry, len(steps))
	for i := range steps {
		e := &entry{Step: Behaviour(&steps[i]), index: i, lines: map[string]bool{}}
		lines := Record(e.Step)
		for _, line := range lines {
			e.lines[line] = true
		}
		e.text, all[i] = strings.Join(lines, "\n"), e
	}
	return all
}

func link(a, b *entry) { a.partner, b.partner = b, a }

func filter(all []*entry, keep func(*entry) bool) []*entry {
	return slices.DeleteFunc(slices.Clone(all), func(e *entry) bool { return !keep(e) })
}

func single(e *entry) bool { return e.partner == nil }

// pair gives each step its partner on the other side, if it has one. A named
// step pairs by name. The default name of any other follows the headings and
// its neighbours, so it pairs by content and order within its scenario.
func pair(documented, actual []*entry) {
	followRenamedScenarios(documented, actual)
	byName := map[string]*entry{}
	for _, d := range slices.Backward(documented) {
		byName[d.Name] = d
	}
	for _, a := range actual {
		if d := byName[a.Name]; a.named && d != nil {
			link(d, a)
		}
	}
	for _, scenario := range scenarios(actual) {
		inScenario := func(e *entry) bool { return e.Scenario == scenario }
		was, now := filter(documented, inScenario), filter(actual, inScenario)
		if reordered(was, now) {
			align(was, now, equality)
		} else {
			align(was, now, likeness)
		}
		pairTwins(was, now)
		markMoved(filter(now, func(a *entry) bool { return a.partner != nil && inScenario(a.partner) }))
	}
	for _, a := range actual {
		a.moved = a.moved || a.partner != nil && a.partner.Scenario != a.Scenario
	}
}

func scenarios(steps []*entry) (names []string) {
	for _, e := range steps {
		if !slices.Contains(names, e.Scenario) {
			names = append(names, e.Scenario)
		}
	}
	return names
}

// followRenamedScenarios gives documented steps the new name of their scenario
// where as many scenarios have gone as have come.
func followRenamedScenarios(documented, actual []*entry) {
	gone, come := without(scenarios(documented), scenarios(actual)), without(scenarios(actual), scenarios(documented))
	if len(gone) != len(come) {
		return
	}
	for _, d := range documented {
		if i := slices.Index(gone, d.Scenario); i >= 0 {
			d.Scenario = come[i]
		}
	}
}

// reordered reports whether the same steps stand in another order, which likeness
// would take for steps that changed in place.
func reordered(was, now []*entry) bool {
	texts := func(steps []*entry) (all []string) {
		for _, e := range filter(steps, single) {
			all = append(all, e.text)
		}
		return all
	}
	a, b := texts(was), texts(now)
	return !slices.Equal(a, b) && slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// align pairs single steps in order, so that the sum of their likeness is greatest.
func align(was, now []*entry, likeness func(d, a *entry) float64) {
	best := make([][]float64, len(was)+1)
	for i := range best {
		best[i] = make([]float64, len(now)+1)
	}
	for i, d := range slices.Backward(was) {
		for j, a := range slices.Backward(now) {
			best[i][j] = max(best[i+1][j], best[i][j+1], likeness(d, a)+best[i+1][j+1])
		}
	}
	for i, j := 0, 0; i < len(was) && j < len(now); {
		switch like := likeness(was[i], now[j]); {
		case like > 0 && best[i][j] == like+best[i+1][j+1]:
			link(was[i], now[j])
			i, j = i+1, j+1
		case best[i][j] == best[i+1][j]:
			i++
		default:
			j++
		}
	}
}

// likeness is zero for steps that cannot be partners. Equal steps score less
// than two similar ones, so that two steps which both changed stay in place
// even if one now equals the other's record.
func likeness(d, a *entry) float64 {
	switch {
	case d.partner == a:
		return 4 // Steps that are paired by name hold the others in place.
	case !single(d) || !single(a) || a.named:
		return 0
	}
	score := 0.01
	if d.Name == a.Name {
		score += 0.005
	}
	if d.text == a.text {
		return score + 1.25
	}
	if d.Command != a.Command {
		return score
	}
	common := 0
	for line := range a.lines {
		if d.lines[line] {
			common++
		}
	}
	return score + 0.05 + float64(common)/float64(len(a.lines)+len(d.lines)-common)
}

// equality is likeness for equal steps, and otherwise zero.
func equality(d, a *entry) float64 {
	if d.text != a.text {
		return 0
	}
	return likeness(d, a)
}

// pairTwins pairs the single steps that are equal, wherever they stand.
func pairTwins(was, now []*entry) {
	for _, a := range now {
		twin := slices.IndexFunc(was, func(d *entry) bool { return single(d) && d.text == a.text })
		if single(a) && !a.named && twin >= 0 {
			link(was[twin], a)
		}
	}
}

// markMoved marks the fewest steps without which the rest are in the documented order.
func markMoved(paired []*entry) {
	run := make([]int, len(paired)) // the longest ascending run that starts at each step
	longest := 0
	for i, a := range slices.Backward(paired) {
		for j := i + 1; j < len(paired); j++ {
			if a.partner.index < paired[j].partner.index {
				run[i] = max(run[i], run[j])
			}
		}
		run[i]++
		longest = max(longest, run[i])
	}
	last := -1
	for i, a := range paired {
		if a.moved = run[i] != longest || a.partner.index < last; !a.moved {
			longest, last = longest-1, a.partner.index
		}
	}
}

// without returns the words of a that are not in b.
func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return slices.Contains(b, word) })
}
