package page

import (
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/yamldoc"
)

var frontMatterKey = regexp.MustCompile(`^\s*[\w"'-]+\s*:`)

// readFrontMatter reads the YAML between two --- lines at the top of the page,
// and blanks it in the source.
func (r *reader) readFrontMatter() {
	p := r.page
	lines := strings.Split(string(p.Source), "\n")
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 {
		return
	}
	if strings.TrimSpace(lines[first]) == "+++" {
		r.errorf(first+1, "front matter is YAML between two --- lines, not TOML")
	}
	if strings.TrimSpace(lines[first]) != "---" {
		return
	}
	rest := lines[first+1:]
	n := slices.IndexFunc(rest, func(line string) bool {
		line = strings.TrimRight(line, " \t")
		return line == "---" || line == "..."
	})
	if n < 0 {
		// Without a key below it, the line is a thematic break.
		if len(rest) > 0 && frontMatterKey.MatchString(rest[0]) {
			r.errorf(first+1, "the front matter is not closed; end it with a --- line")
		}
		return
	}
	yamldoc.Parse(p.Path, first+2, strings.Join(rest[:n], "\n"), &r.problems).Fields("front matter key", yamldoc.Fields{
		"title":       func(n yamldoc.Node) { p.Title = n.OptionalText() },
		"description": func(n yamldoc.Node) { p.Description = n.OptionalText() },
		"label":       func(n yamldoc.Node) { p.Label = n.OptionalText() },
		"order":       func(n yamldoc.Node) { p.Order = new(n.Int()) },
	})
	clear(lines[:first+n+2])
	p.Source = []byte(strings.Join(lines, "\n"))
}
