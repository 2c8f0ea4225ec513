package diagrams

import (
	"strconv"
	"strings"
	"unicode"
)

// Diagram is something to draw. An author's own has only Text and Title.
type Diagram struct {
	// Text is Mermaid source. It is empty when there is nothing to draw.
	Text string
	// Title names the picture for those who cannot see it, unless Text does.
	Title string

	// arrows has an entry for each message or edge of a generated diagram, in
	// the order of Text. It is nil in an author's own.
	arrows []arrow
}

// arrow is what Mermaid text cannot say about a message or an edge.
type arrow struct {
	// Link is the number that Picture.HTML turns into a URL, or noLink.
	Link int `json:"link"`
	// Kind becomes the class dg-KIND.
	Kind string `json:"kind"`
	// Stop is set for the one arrow of each link that the keyboard reaches.
	Stop bool `json:"stop,omitempty"`
	// Name is what a screen reader says for it, where its label is not enough.
	Name string `json:"name,omitempty"`
}

const noLink = -1

// escape makes any text one line of a label. Mermaid gives a meaning to most
// punctuation somewhere, so all but a few harmless marks become entities.
func escape(text string) string {
	var b strings.Builder
	for _, r := range oneLine(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" _.,()[]=/-", r) {
			b.WriteRune(r)
		} else {
			b.WriteString("#" + strconv.Itoa(int(r)) + ";")
		}
	}
	return b.String()
}

// oneLine replaces each run of space and of what has no glyph by one space.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.IsGraphic(r)
	}), " ")
}

// shorten cuts the middle out of a text of more than limit characters: both
// ends of an address or a path tell it from its neighbours.
func shorten(text string, limit int) string {
	runes := []rune(oneLine(text))
	if len(runes) <= limit {
		return string(runes)
	}
	head := limit / 2
	return string(runes[:head]) + "…" + string(runes[len(runes)-(limit-head-1):])
}

// wrap breaks text between words into lines of about width characters, at most
// so many, and escapes them.
func wrap(text string, width, most int) string {
	var lines []string
	for word := range strings.FieldsSeq(oneLine(text)) {
		word = shorten(word, labelWidth)
		last := len(lines) - 1
		if last >= 0 && len([]rune(lines[last]+word)) < width {
			lines[last] += " " + word
			continue
		}
		if len(lines) == most {
			lines[last] += " …"
			break
		}
		lines = append(lines, word)
	}
	for i, line := range lines {
		lines[i] = escape(line)
	}
	return strings.Join(lines, "<br/>")
}
