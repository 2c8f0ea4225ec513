// Package words puts counts and lists into English.
package words

import (
	"fmt"
	"strings"
)

// Count writes a number with its noun: 1 step, 2 steps, 3 processes.
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Times writes a count as an adverb: once, twice, 3 times.
func Times(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return fmt.Sprintf("%d times", n)
}

// And joins a few items as prose does, and counts the rest.
func And(items []string) string {
	const most = 4
	if len(items) > most {
		return fmt.Sprintf("%s and %d others", strings.Join(items[:most-1], ", "), len(items)-most+1)
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
