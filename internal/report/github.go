package report

import (
	"fmt"
	"io"
	"strings"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes each finding as a workflow command that annotates its line.
// GitHub shows only the first few annotations of a step, so the first finding
// of each message comes before all repetitions.
func GitHub(w io.Writer, findings []Finding) {
	var repeated []Finding
	seen := map[string]bool{}
	for _, f := range sorted(findings) {
		if seen[f.Message] {
			repeated = append(repeated, f)
			continue
		}
		seen[f.Message] = true
		annotate(w, f)
	}
	for _, f := range repeated {
		annotate(w, f)
	}
}

func annotate(w io.Writer, f Finding) {
	var properties []string
	if f.File != "" {
		properties = append(properties, "file="+escapeProperty.Replace(Printable(f.File)))
		if f.Line > 0 {
			properties = append(properties, fmt.Sprintf("line=%d", f.Line))
		}
	}
	title := "tfrun: " + string(f.Kind)
	if f.Step != "" {
		title += fmt.Sprintf(" in step %q", f.Step)
	}
	properties = append(properties, "title="+escapeProperty.Replace(Printable(title)))

	lines := []string{f.Message}
	for _, also := range f.Also {
		lines = append(lines, "Also: "+also)
	}
	for _, text := range []string{f.Detail, f.Hint} {
		if text != "" {
			lines = append(lines, strings.Split("\n"+strings.TrimRight(text, "\n"), "\n")...)
		}
	}
	if f.Accept != "" {
		lines = append(lines, "", "To accept: "+f.Accept)
	}
	for i := range lines {
		lines[i] = Printable(lines[i])
	}
	fmt.Fprintf(w, "::error %s::%s\n", strings.Join(properties, ","), escapeData.Replace(strings.Join(lines, "\n")))
}
