package snapshot

import (
	"fmt"
	"strings"
)

// clip shortens text to about width characters.
func clip(text string, width int) string {
	if r := []rune(text); len(r) > width {
		return string(r[:width-3]) + "..."
	}
	return text
}

// Around shortens two texts to about width characters, keeping their start and
// the place where they first differ.
func Around(a, b string, width int) (string, string) {
	x, y := []rune(a), []rune(b)
	same := 0
	for same < len(x) && same < len(y) && x[same] == y[same] {
		same++
	}
	if head := width / 4; same > 3*head && max(len(x), len(y)) > width {
		a = string(x[:head]) + "..." + string(x[same-head:])
		b = string(y[:head]) + "..." + string(y[same-head:])
	}
	return clip(a, width), clip(b, width)
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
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

// And joins a few words as prose does, and counts the rest.
func And(words []string) string {
	const most = 4
	if len(words) > most {
		return fmt.Sprintf("%s and %d others", strings.Join(words[:most-1], ", "), len(words)-most+1)
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

func isAre(words []string) string {
	if len(words) == 1 {
		return "is"
	}
	return "are"
}
