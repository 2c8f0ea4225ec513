package snapshot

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

func isAre(words []string) string {
	if len(words) == 1 {
		return "is"
	}
	return "are"
}
