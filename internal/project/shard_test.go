package project

import (
	"fmt"
	"testing"

	"tfrun/internal/page"
)

func TestShardsShareOutEveryPageOnce(t *testing.T) {
	var pages []*page.Page
	for i := range 11 {
		pages = append(pages, &page.Page{Path: fmt.Sprint(i), Steps: make([]*page.Step, i%5)})
	}
	for count := 1; count <= 13; count++ {
		seen := map[*page.Page]int{}
		for index := 1; index <= count; index++ {
			steps := 0
			for _, pg := range (Shard{index, count}).of(pages) {
				seen[pg]++
				steps += len(pg.Steps)
			}
			if steps > 20/count+4 {
				t.Errorf("shard %d/%d has %d of 20 steps", index, count, steps)
			}
		}
		for _, pg := range pages {
			if seen[pg] != 1 {
				t.Errorf("of %d shards, %d have page %s", count, seen[pg], pg.Path)
			}
		}
	}
}

func TestParseShardRefusesNonsense(t *testing.T) {
	for _, text := range []string{"0/2", "3/2", "1", "1/2/3", "a/b", "1/0", "-1/2", "1 / 2"} {
		if s, err := ParseShard(text); err == nil {
			t.Errorf("%q was read as %v", text, s)
		}
	}
}
