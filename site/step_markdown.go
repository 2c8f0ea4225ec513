package site

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// markdown returns the step for the Markdown copy of its page.
func (v *stepView) markdown(mermaid string) string {
	s := v.Step
	head := "**" + mdText(v.Command) + "**"
	if v.Title != "" {
		head += ": " + mdText(v.Title)
	}
	if v.Scenario != "" {
		head += " (" + mdText(v.Scenario) + ")"
	}
	blocks := []string{head + "\n"}
	if v.Config != nil && v.Config.Open {
		for _, file := range v.Config.Files {
			blocks = append(blocks, mdText(file.Path)+":\n")
			if file.State == "" || file.State == "unchanged" {
				blocks = append(blocks, fence(fenceLanguage(file.Path), v.Files[file.Path]))
			} else {
				blocks = append(blocks, fence("diff", file.Diff))
			}
		}
	}
	blocks = append(blocks, v.markdownSummary())
	if len(s.Requests) > 0 {
		var lines strings.Builder
		for _, r := range s.Requests {
			if lines.WriteString(r.String()); r.Body != nil {
				lines.WriteString(" " + trace.Show(r.Body))
			}
			fmt.Fprintf(&lines, " → %d\n", r.Status)
		}
		blocks = append(blocks, fence("text", lines.String()))
	}
	for _, d := range slices.Concat(s.Diagnostics, s.Tolerated) {
		blocks = append(blocks, fence("text", capitalize(d.Severity)+": "+d.Summary+"\n\n"+d.Detail))
	}
	if mermaid != "" {
		blocks = append(blocks, fence("mermaid", mermaid))
	}
	if s.Output != "" {
		blocks = append(blocks, fence("text", s.Output))
	}
	return strings.Join(slices.DeleteFunc(blocks, func(b string) bool { return b == "" }), "\n")
}

func (v *stepView) markdownSummary() string {
	var list strings.Builder
	item := func(text string) { list.WriteString("- " + mdText(text) + "\n") }
	if v.Step.Skipped != "" {
		item("Not run: " + v.Step.Skipped)
	}
	if v.Step.Fault != "" {
		item("No result: " + v.Step.Fault)
	}
	for _, o := range v.Outcomes {
		item(o.String())
	}
	for _, r := range v.Reasons {
		item(plain(r.Sentence))
	}
	for _, d := range v.Differences {
		for _, sentence := range d.Sentences {
			item(plain(sentence))
		}
	}
	return list.String()
}

func fenceLanguage(file string) string {
	switch path.Ext(file) {
	case ".tf", ".hcl", ".tfvars":
		return "hcl"
	case ".json":
		return "json"
	}
	return "text"
}
