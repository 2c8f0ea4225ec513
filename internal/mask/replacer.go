package mask

import (
	"cmp"
	"slices"
	"strings"
)

// needle is a text to look for, and what to put in its place.
type needle struct {
	// lead and trail must stand around text, and stay.
	lead, text, trail string
	with              string
	// token keeps it from matching within a longer word.
	token bool
	// inBase64 makes it take the whole run of base64 that it lies in.
	inBase64 bool
	// of is the secret that it stands for, if it does.
	of *secret
}

// replacer finds many needles in one pass. White space matches any white space,
// since Terraform wraps its messages and indents its values.
type replacer struct {
	byStart map[[2]byte][]*needle
}

func (r *replacer) add(n needle) {
	all := n.lead + n.text + n.trail
	if len(all) < 2 || n.text == "" {
		return
	}
	if r.byStart == nil {
		r.byStart = map[[2]byte][]*needle{}
	}
	r.byStart[start(all)] = append(r.byStart[start(all)], &n)
}

func start(text string) [2]byte {
	key := [2]byte{text[0], text[1]}
	for i, c := range key {
		if isSpace(c) {
			key[i] = ' '
		}
	}
	return key
}

type span struct {
	from, to int
	with     string
}

// replace replaces the needles that active accepts, or all if it is nil. They
// are also found behind backslash and percent escapes.
func (r *replacer) replace(text string, active func(*needle) bool) string {
	if len(r.byStart) == 0 {
		return text
	}
	spans := r.find(text, active)
	for _, v := range unescaped(text) {
		for _, s := range r.find(v.text, active) {
			spans = append(spans, span{v.offsets[s.from], v.offsets[s.to], s.with})
		}
	}
	return splice(text, spans)
}

// splice replaces the spans of a text, the leftmost and then the longest first.
func splice(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	var b strings.Builder
	done := 0
	for _, s := range spans {
		switch {
		case s.from >= done:
			b.WriteString(text[done:s.from] + s.with)
			done = s.to
		case s.with == hidden:
			// Of two secrets that overlap, no end may be left over.
			done = max(done, s.to)
		}
	}
	return b.String() + text[done:]
}

func (r *replacer) find(text string, active func(*needle) bool) []span {
	var spans []span
	for i := 0; i+1 < len(text); i++ {
		for _, n := range r.byStart[start(text[i:])] {
			from := match(text, i, n.lead)
			to := match(text, from, n.text)
			if match(text, to, n.trail) < 0 || active != nil && !active(n) {
				continue
			}
			if n.token && (joins(text, i) || joins(text, to)) {
				continue
			}
			if n.inBase64 {
				from, to = base64Run(text, from, to)
			}
			spans = append(spans, span{from, to, n.with})
		}
	}
	return spans
}

// match returns where want ends if it stands in text at i, and otherwise -1.
func match(text string, i int, want string) int {
	for j := 0; j < len(want) && i >= 0; {
		switch {
		case i == len(text):
			return -1
		case isSpace(want[j]) && isSpace(text[i]):
			for j < len(want) && isSpace(want[j]) {
				j++
			}
			for i < len(text) && isSpace(text[i]) {
				i++
			}
		case want[j] == text[i]:
			i, j = i+1, j+1
		default:
			return -1
		}
	}
	return i
}

// joins reports whether position i lies within a word.
func joins(text string, i int) bool {
	return i > 0 && i < len(text) && isWord(text[i-1]) && isWord(text[i])
}

func base64Run(text string, from, to int) (int, int) {
	inRun := func(c byte) bool { return isWord(c) || strings.IndexByte("+/-_", c) >= 0 }
	for from > 0 && inRun(text[from-1]) {
		from--
	}
	for to < len(text) && inRun(text[to]) {
		to++
	}
	for to < len(text) && text[to] == '=' {
		to++
	}
	return from, to
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isWord(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }
