package diagrams

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// Routine reports whether a call is one that nearly every command makes and
// nothing came of it: it failed in no way, warned of nothing and reached no API.
// The folded diagram counts such calls instead of drawing them.
func Routine(c *trace.Call) bool {
	if c.Error != "" || len(c.Diagnostics) > 0 || len(requests(c)) > 0 {
		return false
	}
	switch c.RPC {
	case "GetMetadata", "GetProviderSchema", "GetResourceIdentitySchemas", "GetFunctions", "ConfigureProvider":
		return true
	case "UpgradeResourceState", "UpgradeResourceIdentity":
		// Terraform asks before every use of state; only an old one runs an upgrader.
		return !slices.ContainsFunc(c.Methods, func(m trace.Method) bool {
			return strings.HasSuffix(m.Name, "Upgrader") || m.Name == "Upgrade"
		})
	}
	return validates(c)
}

func validates(c *trace.Call) bool { return strings.HasPrefix(c.RPC, "Validate") }

func requests(c *trace.Call) []trace.Request {
	all := slices.Clone(c.Requests)
	for _, m := range c.Methods {
		all = append(all, m.Requests...)
	}
	return all
}

// mainMethods names what an author would say that the call runs: not the
// Configure that precedes every method of a resource, and the methods of single
// attributes only if there are no others.
func mainMethods(c *trace.Call) []string {
	var whole, attributes []string
	for _, m := range c.Methods {
		switch {
		case m.Name == "Configure" || strings.HasSuffix(m.Name, "SemanticEquals"):
		case m.Path == "":
			whole = append(whole, m.Name)
		case !slices.Contains(attributes, m.Name):
			attributes = append(attributes, m.Name)
		}
	}
	if len(whole) == 0 {
		return attributes
	}
	return counted(whole)
}

func allMethods(c *trace.Call) []string {
	names := make([]string, len(c.Methods))
	for i, m := range c.Methods {
		names[i] = m.Name
	}
	return counted(names)
}

// counted lists each name once, in the order of first use: Read, Validate ×2.
func counted(names []string) []string {
	var distinct []string
	counts := map[string]int{}
	for _, name := range names {
		if counts[name]++; counts[name] == 1 {
			distinct = append(distinct, name)
		}
	}
	for i, name := range distinct {
		if n := counts[name]; n > 1 {
			distinct[i] = fmt.Sprintf("%s ×%d", name, n)
		}
	}
	return distinct
}

// answer returns what is worth an arrow back to Terraform, and its kind.
func answer(c *trace.Call) (text, kind string) {
	if c.Error != "" {
		return c.Error, "failed"
	}
	for _, d := range c.Diagnostics {
		if d.Severity == "error" {
			return "Error: " + d.Summary, "failed"
		}
	}
	if paths, _ := c.Response["requires_replace"].([]trace.Value); len(paths) > 0 && c.Operation() == "update" {
		names := make([]string, len(paths))
		for i, p := range paths {
			names[i] = fmt.Sprint(p)
		}
		return "requires replace: " + strings.Join(names, ", "), "answer"
	}
	if c.RPC == "ReadResource" && c.Request["current_state"] != nil && c.Response["new_state"] == nil {
		return "the object is gone", "answer"
	}
	if len(c.Diagnostics) > 0 {
		return "Warning: " + c.Diagnostics[0].Summary, "answer"
	}
	return "", ""
}
