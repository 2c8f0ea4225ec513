package site

import (
	"bytes"
	"strconv"
)

// Diagrams and steps stand in a page as placeholders until its file is written:
// a diagram since it is drawn later, and a step since it is most of the page and
// would be copied at every stage. The text of pages and providers is escaped, so
// it cannot hold a placeholder.
const placeholderStart, placeholderEnd = "<tfrun-insert ", ">"

func placeholder(id string) string { return placeholderStart + escape(id) + placeholderEnd }

func stepPlaceholder(i int) string { return "step " + strconv.Itoa(i) }

// expand returns html with each placeholder replaced by what it stands for.
func (d *document) expand(html []byte) []byte {
	parts := bytes.Split(html, []byte(placeholderStart))
	inserts, size := make([]string, len(parts)), len(html)
	for i := 1; i < len(parts); i++ {
		var id []byte
		id, parts[i], _ = bytes.Cut(parts[i], []byte(placeholderEnd))
		inserts[i] = d.inserts[string(id)]
		size += len(inserts[i])
	}
	out := make([]byte, 0, size)
	for i, part := range parts {
		out = append(append(out, inserts[i]...), part...)
	}
	return out
}
