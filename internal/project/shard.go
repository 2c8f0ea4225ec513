package project

import (
	"cmp"
	"fmt"
	"slices"

	"tfrun/internal/page"
	"tfrun/internal/problem"
)

// Shard is one of Count parts of the pages, from 1. The zero Shard is all of them.
type Shard struct{ Index, Count int }

// ParseShard reads "2/3". No text is the zero Shard.
func ParseShard(text string) (Shard, error) {
	var s Shard
	if text == "" {
		return s, nil
	}
	_, _ = fmt.Sscanf(text, "%d/%d", &s.Index, &s.Count) // Writing it again shows any fault.
	if fmt.Sprintf("%d/%d", s.Index, s.Count) != text || s.Index < 1 || s.Index > s.Count {
		return s, problem.Usage("--shard takes i/n with i from 1 to n, such as 2/3, not %q", text)
	}
	return s, nil
}

// of deals the pages out, longest first, each to the shard with the fewest steps.
// Every machine with the same pages deals them alike.
func (s Shard) of(pages []*page.Page) []*page.Page {
	if s.Count == 0 {
		return pages
	}
	load := make([]int, min(s.Count, len(pages)))
	var mine []*page.Page
	for _, pg := range slices.SortedFunc(slices.Values(pages), func(a, b *page.Page) int {
		return cmp.Or(cmp.Compare(len(b.Steps), len(a.Steps)), cmp.Compare(a.Path, b.Path))
	}) {
		lightest := slices.Index(load, slices.Min(load))
		if load[lightest] += len(pg.Steps); lightest == s.Index-1 {
			mine = append(mine, pg)
		}
	}
	return mine
}
