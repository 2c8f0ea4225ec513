package page

import (
	"bytes"
	"fmt"
)

// The limits of one page, beside textfile.MaxSize.
const (
	MaxSteps = 200
	// MaxFiles and MaxRequests hold for one step.
	MaxFiles    = 100
	MaxRequests = 200
)

// The limits of one line, beyond which parsing Markdown takes quadratic time.
const (
	maxNesting = 100
	maxLinks   = 200
)

// excessIn names the limit that a line passes, if any.
func excessIn(line []byte) string {
	text := bytes.TrimLeft(line, " \t>-+*.)0123456789")
	marks := line[:len(line)-len(text)]
	nesting := bytes.Count(marks, []byte(">"))
	// Marks count by the word, since an unbroken run of dashes is a rule.
	for mark := range bytes.FieldsSeq(marks) {
		if bytes.ContainsAny(mark, "-+*.)") {
			nesting++
		}
	}
	switch {
	case nesting > maxNesting:
		return fmt.Sprintf("%d nested lists and quotes", maxNesting)
	case bytes.Count(line, []byte("](")) > maxLinks:
		return fmt.Sprintf("%d links", maxLinks)
	}
	return ""
}
