package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/words"

	"github.com/aymanbagabas/go-udiff/lcs"
)

const (
	// diffBudget is the number of changed lines that a short diff shows.
	diffBudget = 14
	// sideBudget is the most that one side of one hunk takes of it.
	sideBudget = 6
	diffWidth  = 200
)

// Diff writes how two outlines differ. In place of line numbers, each hunk
// shows the lines that it is indented under.
type Diff struct {
	WasLabel, NowLabel string
	// Clues are texts in the changed lines that matter most, by importance. Their
	// hunks are kept when not all fit.
	Clues []string
	// Complete keeps every hunk and every added line, however long that gets.
	Complete bool
}

// Of returns the diff of two outlines, such as Record returns.
func (d Diff) Of(was, now []string) string {
	hunks, left := lcs.DiffLines(withParents(was), withParents(now)), 0
	if !d.Complete {
		hunks, left = d.choose(hunks, was, now)
	}
	out := []string{"--- " + d.WasLabel, "+++ " + d.NowLabel}
	printed := -1 // the last line of was that is shown
	for _, h := range hunks {
		gone, come := was[h.Start:h.End], now[h.ReplStart:h.ReplEnd]
		for _, i := range enclosing(was[:h.Start], slices.Concat(gone, come)[0]) {
			if i > printed {
				out = append(out, "  "+clip(was[i], diffWidth))
			}
		}
		out = append(out, side("- ", gone, come, d.Clues)...)
		if d.Complete {
			for _, line := range come {
				out = append(out, "+ "+line)
			}
		} else {
			out = append(out, side("+ ", come, gone, d.Clues)...)
		}
		printed = h.End - 1
	}
	if left > 0 {
		out = append(out, fmt.Sprintf("  ... and %s elsewhere", words.Count(left, "changed line")))
	}
	return strings.Join(out, "\n")
}

// withParents puts before each line the one that it is indented under, so that
// a line does not match its like in another call or section. A phase counts by
// its name alone: its calls stay the same when its process gets another number.
func withParents(lines []string) []string {
	keys := make([]string, len(lines))
	var open []string
	for i, line := range lines {
		for len(open) > 0 && depth(open[len(open)-1]) >= depth(line) {
			open = open[:len(open)-1]
		}
		if keys[i] = line; len(open) > 0 {
			parent, _, _ := strings.Cut(open[len(open)-1], " phase: ")
			keys[i] = parent + "\n" + line
		}
		open = append(open, line)
	}
	return keys
}

// choose returns the hunks that fit a short diff, and counts the lines of the others.
func (d Diff) choose(hunks []lcs.Diff, was, now []string) (chosen []lcs.Diff, left int) {
	clues := d.Clues
	rank := func(h lcs.Diff) int {
		changed := strings.Join(slices.Concat(was[h.Start:h.End], now[h.ReplStart:h.ReplEnd]), "\n")
		if i := slices.IndexFunc(clues, func(c string) bool { return c != "" && strings.Contains(changed, c) }); i >= 0 {
			return i
		}
		return len(clues)
	}
	slices.SortStableFunc(hunks, func(a, b lcs.Diff) int { return rank(a) - rank(b) })
	var fit, spent int
	for _, h := range hunks {
		if spent += min(h.End-h.Start, sideBudget) + min(h.ReplEnd-h.ReplStart, sideBudget); spent <= diffBudget {
			fit++
		} else {
			left += h.End - h.Start + h.ReplEnd - h.ReplStart
		}
	}
	hunks = hunks[:fit]
	slices.SortFunc(hunks, func(a, b lcs.Diff) int { return a.Start + a.ReplStart - b.Start - b.ReplStart })
	return hunks, left
}

func depth(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// enclosing returns the indexes of the lines above that line is indented under.
func enclosing(above []string, line string) (indexes []int) {
	level := depth(line)
	for i, l := range slices.Backward(above) {
		if depth(l) < level {
			indexes, level = append(indexes, i), depth(l)
		}
	}
	slices.Reverse(indexes)
	return indexes
}

// side shows one side of a hunk. Of a long one it keeps the lines with the
// first clue, and then the outermost: calls and methods rather than values.
func side(sign string, lines, other, clues []string) (out []string) {
	weight := func(i int) int {
		if len(clues) > 0 && clues[0] != "" && strings.Contains(lines[i], clues[0]) {
			return -1
		}
		return depth(lines[i])
	}
	keep := make([]int, len(lines))
	for i := range keep {
		keep[i] = i
	}
	slices.SortStableFunc(keep, func(a, b int) int { return weight(a) - weight(b) })
	keep = keep[:min(len(keep), sideBudget)]
	slices.Sort(keep)
	for _, i := range keep {
		line := lines[i]
		if len(other) == len(lines) {
			line, _ = Around(line, other[i], diffWidth)
		}
		out = append(out, sign+clip(line, diffWidth))
	}
	if n := len(lines) - len(keep); n > 0 {
		out = append(out, fmt.Sprintf("%s... and %s", sign, words.Count(n, "more line")))
	}
	return out
}
