package page

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"tfrun/internal/yamldoc"
)

// Requires is a step's constraint on the engine, fit to show to a reader:
// ">= 1.11", "terraform", or "terraform >= 1.14 or opentofu >= 1.11".
type Requires string

// Allows reports whether the step runs on an engine. A prerelease counts as the
// release that it leads to.
func (r Requires) Allows(name, engineVersion string) bool {
	if r == "" {
		return true
	}
	v, err := version.NewVersion(engineVersion)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(orWord.Split(string(r), -1), func(text string) bool {
		engine, versions, err := parseRequirement(text)
		return err == nil && (engine == "" || engine == name) && versions.Check(v.Core())
	})
}

var (
	orWord      = regexp.MustCompile(`\s+or\s+|\s*\|\|\s*`)
	requirement = regexp.MustCompile(`(?s)^([A-Za-z]{2,})?\s*(.*)$`)
	engineNames = []string{"terraform", "opentofu"}
)

func parseRequirement(text string) (engine string, versions version.Constraints, err error) {
	m := requirement.FindStringSubmatch(text)
	engine, rest := strings.ToLower(m[1]), m[2]
	if engine == "tofu" {
		engine = "opentofu"
	}
	if exact, ok := strings.CutPrefix(rest, "@"); ok {
		rest = "= " + exact
	}
	switch _, notBare := version.NewVersion(rest); {
	case engine != "" && !slices.Contains(engineNames, engine):
		return "", nil, fmt.Errorf("unknown engine %q%s", m[1], yamldoc.Choices(engine, engineNames))
	case engine != "" && rest == "":
		return engine, nil, nil
	case notBare == nil:
		return "", nil, fmt.Errorf(`the version %s needs an operator; did you mean ">= %[1]s"?`, rest)
	}
	if versions, err = version.NewConstraint(rest); err != nil {
		return "", nil, fmt.Errorf(`%q is not a version constraint such as ">= 1.11" or "terraform >= 1.14, < 2"`, text)
	}
	return engine, versions, nil
}

// readRequires reads one constraint, a list of alternatives, or a mapping from
// engine to constraint.
func readRequires(n yamldoc.Node) Requires {
	var all []string
	add := func(at yamldoc.Node, prefix string) {
		text := at.Text()
		if text == "" {
			return
		}
		for _, alternative := range orWord.Split(text, -1) {
			if _, _, err := parseRequirement(prefix + alternative); err != nil {
				at.Errorf("requires: %v", err)
			}
			all = append(all, prefix+alternative)
		}
	}
	for _, item := range n.Items() {
		if item.IsMap() {
			item.Pairs(func(engine, versions yamldoc.Node) { add(versions, engine.Text()+" ") })
		} else {
			add(item, "")
		}
	}
	return Requires(strings.Join(all, " or "))
}
