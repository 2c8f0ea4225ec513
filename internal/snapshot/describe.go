package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"tfrun/internal/trace"
)

// mostChanges is the number of sentences that one finding holds.
const mostChanges = 5

// change is one sentence, with a text by which the diff finds its lines.
type change struct{ sentence, clue string }

// describe words how two Behaviours differ. The sentences go from causes to
// effects: what runs, what it is given and returns, and then what comes of it.
func describe(was, now *trace.Step, wasLabel, nowLabel string) (message string, also []string, diff string) {
	var changes []change
	switch {
	case now.Skipped != was.Skipped && now.Skipped != "":
		return "The step is no longer run", nil, ""
	case now.Skipped != was.Skipped:
		return "The step is now run; the snapshot has it as not run", nil, ""
	case commandLine(was) != commandLine(now):
		changes = []change{{fmt.Sprintf("The command is now %q, not %q", commandLine(now), commandLine(was)), "command: "}}
	}
	inCalls, afterwards := valueChanges(was, now)
	calls, minor := callChanges(was, now)
	changes = slices.Concat(changes, calls, inCalls, diagnosticChanges(was, now), actionChanges(was, now), minor, afterwards)
	if len(changes) == 0 {
		changes = outputChanges(was, now)
	}
	if len(changes) == 0 {
		changes = []change{{sentence: "The record of the step differs"}}
	}
	changes[0].sentence += outcome(was, now, changes[0].sentence)

	var clues []string
	for _, c := range changes[:min(len(changes), mostChanges)] {
		also, clues = append(also, c.sentence), append(clues, c.clue)
	}
	return also[0], also[1:], Diff{WasLabel: wasLabel, NowLabel: nowLabel, Clues: clues}.Of(Record(was), Record(now))
}

// outcome returns the clause that ends the first sentence if the result changed.
func outcome(was, now *trace.Step, sentence string) string {
	switch {
	case was.OK == now.OK:
		return ""
	case now.OK:
		return ", and the step no longer fails"
	}
	for _, d := range now.Diagnostics {
		if d.Severity == "error" && !strings.Contains(sentence, d.Summary) {
			return fmt.Sprintf(", and the step now fails with %q", d.Summary)
		}
	}
	return ", and the step now fails"
}

func diagnosticChanges(was, now *trace.Step) (changes []change) {
	name := func(d trace.Diagnostic) string {
		kind := d.Severity
		if kind == "tolerated" {
			kind = "tolerated inconsistency"
		}
		text := fmt.Sprintf("The %s %q", kind, clip(d.Summary, 100))
		if d.Address != "" {
			text += " for " + d.Address
		}
		return text
	}
	gone, come := slices.Concat(was.Diagnostics, was.Tolerated), []trace.Diagnostic{}
	for _, d := range slices.Concat(now.Diagnostics, now.Tolerated) {
		if i := slices.Index(gone, d); i >= 0 {
			gone = slices.Delete(gone, i, i+1)
		} else {
			come = append(come, d)
		}
	}
	for _, d := range come {
		i := slices.IndexFunc(gone, func(old trace.Diagnostic) bool { return name(old) == name(d) })
		if i < 0 {
			changes = append(changes, change{name(d) + " is new", d.Summary})
			continue
		}
		c := change{fmt.Sprintf("%s now points to %q, not %q", name(d), d.Path, gone[i].Path), "path: "}
		if d.Detail != gone[i].Detail {
			c = textChange(name(d), "says", gone[i].Detail, d.Detail)
		}
		changes, gone = append(changes, c), slices.Delete(gone, i, i+1)
	}
	for _, d := range gone {
		changes = append(changes, change{name(d) + " is gone", d.Summary})
	}
	return changes
}

func actionChanges(was, now *trace.Step) (changes []change) {
	for _, address := range union(was.Actions, now.Actions) {
		if a, b := was.Actions[address], now.Actions[address]; a != b {
			sentence := fmt.Sprintf("The action for %s is now %s, not %s", address, cmp.Or(b, "none"), cmp.Or(a, "none"))
			changes = append(changes, change{sentence, address + ": " + cmp.Or(b, a)})
		}
	}
	return changes
}

func outputChanges(was, now *trace.Step) []change {
	if was.Output == now.Output {
		return nil
	}
	return []change{textChange("The command", "prints", was.Output, now.Output)}
}

// ChangedLine returns the first lines in which two texts differ by more than
// indentation, fit to quote. One is empty for a line that was added or removed.
func ChangedLine(was, now string) (old, text string) {
	lines := func(text string) (all []string) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" {
				all = append(all, line)
			}
		}
		return all
	}
	a, b := lines(was), lines(now)
	hunks := lcs.DiffLines(a, b)
	if len(hunks) == 0 {
		return "", ""
	}
	h := hunks[0]
	return Around(cmp.Or(a[h.Start:h.End]...), cmp.Or(b[h.ReplStart:h.ReplEnd]...), 100)
}

func textChange(subject, verb, was, now string) change {
	old, text := ChangedLine(was, now)
	clue, _, _ := strings.Cut(cmp.Or(text, old), "...")
	switch {
	case old == text:
		return change{fmt.Sprintf("%s now %s its text with other spacing", subject, verb), clue}
	case text == "":
		return change{fmt.Sprintf("%s no longer %s `%s`", subject, verb, old), clue}
	case old == "":
		return change{fmt.Sprintf("%s now also %s `%s`", subject, verb, text), clue}
	}
	return change{fmt.Sprintf("%s now %s `%s`, not `%s`", subject, verb, text, old), clue}
}

// union returns the keys of two maps, sorted.
func union[V any](a, b map[string]V) []string {
	keys := append(sortedKeys(a), sortedKeys(b)...)
	slices.Sort(keys)
	return slices.Compact(keys)
}
