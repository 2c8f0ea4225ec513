package page

import (
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/yamldoc"
)

// Views are the parts of a step that its show option can open.
var Views = []string{"config", "output", "diagram", "calls", "all-calls", "state"}

var (
	optionLine = regexp.MustCompile(`^\s*#\|[ \x{a0}]?([\s\x{a0}]*)(.*)$`)
	// nearOption is an option that HCL would take for a comment.
	nearOption = regexp.MustCompile(`^\s*(?:(?:#\s+\||//\s*\||\|#?|##\||#[!:>/\\¦])\s*[a-z_]+:(?:\s|$)|(?:#|//)\s*expect:\s*(?:\{|$))`)
	// YAML would read the > of "requires: >= 1.11" as the start of a folded text.
	bareConstraint = regexp.MustCompile(`^(requires:\s+)((?:>=?|!=)\s*v?\d[^#'"]*?)\s*(?:#.*)?$`)
)

// readOptions reads the leading #| lines and returns the lines after them.
func (r *reader) readOptions(step *Step, lines []Text) (body []Text) {
	var yaml strings.Builder
	n := 0
	for ; n < len(lines) && (isBlank(lines[n]) || optionLine.MatchString(lines[n].Text)); n++ {
		if m := optionLine.FindStringSubmatch(lines[n].Text); m != nil {
			yaml.WriteString(strings.ReplaceAll(m[1], "\t", "    "))
			yaml.WriteString(bareConstraint.ReplaceAllString(m[2], `$1"$2"`))
		}
		yaml.WriteByte('\n')
	}
	fields, ofExpect := optionFields(step), new(Expect).fields()
	yamldoc.Parse(r.page.Path, step.Line+1, yaml.String(), &r.problems).Pairs(func(key, value yamldoc.Node) {
		if name := key.Text(); ofExpect[name] != nil || strings.HasPrefix(name, "expect.") {
			key.Errorf(`%s belongs under expect: indent it below a line "#| expect:"`, strings.TrimPrefix(name, "expect."))
		} else {
			fields.Read("option", key, value)
		}
	})

	inRun := false
	for _, line := range lines[n:] {
		late, near := optionLine.MatchString(line.Text), nearOption.MatchString(line.Text)
		switch {
		case inRun && (late || near): // One problem is enough for adjacent lines.
		case late:
			r.errorf(line.Line, "a #| option must come before the body; move it to the top of the block")
		case near:
			r.errorf(line.Line, `%q is not read as an option; did you mean to start the line with "#|"?`, strings.TrimSpace(line.Text))
		}
		inRun = late || near
	}
	return lines[n:]
}

func optionFields(step *Step) yamldoc.Fields {
	fields := yamldoc.Fields{
		"name":      func(n yamldoc.Node) { step.Name = readName(n); step.Named = step.Name != "" },
		"title":     func(n yamldoc.Node) { step.Title = n.OptionalText() },
		"scenario":  func(n yamldoc.Node) { step.Scenario = readName(n) },
		"empty":     func(n yamldoc.Node) { step.Empty = n.Bool() },
		"hidden":    func(n yamldoc.Node) { step.Hidden = n.Bool() },
		"reveal":    func(n yamldoc.Node) { step.Reveal = n.Texts() },
		"show":      func(n yamldoc.Node) { step.Show = readShow(n) },
		"requires":  func(n yamldoc.Node) { step.Requires = readRequires(n) },
		"release":   func(n yamldoc.Node) { step.Release = n.AtLeast(1) },
		"interrupt": func(n yamldoc.Node) { step.Interrupt = readInterrupt(n) },
		"timeout":   func(n yamldoc.Node) { step.Timeout = n.Duration() },
		"expect":    func(n yamldoc.Node) { step.Expect = readExpect(n) },
	}
	if step.Command == "api" {
		for _, key := range []string{"empty", "interrupt"} {
			fields[key] = func(n yamldoc.Node) { n.Errorf("an api step runs no Terraform, so it cannot have %s", key) }
		}
	}
	return fields
}

func readName(n yamldoc.Node) string {
	name := n.Text()
	if name != "" && !validName.MatchString(name) {
		if fixed := strings.Trim(anchor(name), "-"); validName.MatchString(fixed) {
			n.Errorf("%q cannot be a name; did you mean %q?", name, fixed)
		} else {
			n.Errorf("%q cannot be a name: %s", name, nameRule)
		}
	}
	return name
}

func readShow(n yamldoc.Node) []string {
	show := []string{}
	for _, item := range n.Items() {
		if view := item.OneOf("view", Views...); !slices.Contains(show, view) {
			show = append(show, view)
		}
	}
	return show
}

func readInterrupt(n yamldoc.Node) string {
	text := n.Text()
	if text == "" {
		return ""
	}
	request, err := parseRequest(text)
	switch {
	case err != nil:
		n.Errorf("interrupt: %v", err)
	case request.Body != "":
		n.Errorf("interrupt takes a method and a path, without a body")
	}
	return request.Method + " " + request.Path
}
