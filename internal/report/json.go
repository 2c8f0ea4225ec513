package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
)

// format is the version of the JSON report. Fields may be added within it.
const format = 1

// JSON writes the findings as one document, also when there are none.
func JSON(w io.Writer, findings []Finding) {
	var text, safe strings.Builder
	enc := json.NewEncoder(&text)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	_ = enc.Encode(struct { // Strings and numbers always encode.
		Format   int       `json:"format"`
		OK       bool      `json:"ok"`
		Findings []Finding `json:"findings"`
	}{format, len(findings) == 0, append([]Finding{}, sorted(findings)...)})

	// JSON itself escapes only the first 32 control characters.
	for _, r := range text.String() {
		if r == '\n' || unicode.IsGraphic(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	fmt.Fprint(w, safe.String())
}
