package explain

import (
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// applier returns the method that an ApplyResourceChange ran.
func applier(c *trace.Call) string {
	return map[string]string{"create": "Create", "update": "Update", "delete": "Delete"}[c.Operation()]
}

// The descriptions by which the framework's own plan modifiers are known.
const (
	requiresReplace    = "destroy and recreate the resource"
	useStateForUnknown = "the value of this attribute in state will not change"
)

// planners returns the methods in a PlanResourceChange that can have set the
// planned value at a path.
func (x *explainer) planners(call int, path trace.Path) []string {
	c := &x.step.Calls[call]
	described := attribute(x.schemas.For(c), path)
	kept := equal(x.request(call, "prior_state", path), x.response(call, "planned_state", path))
	var names []string
	for _, m := range c.Methods {
		own, _ := trace.ParsePath(m.Path) // The element of a set has no path, and then it may be any.
		can := false
		switch {
		case m.Name == "ModifyPlan":
			can = true
		case m.Name == "CustomizeDiff":
			// SDKv2 lets it set only what is computed.
			can = described == nil || described.Computed || len(path) == 0
		case strings.Contains(m.Description, requiresReplace):
		case strings.Contains(m.Description, useStateForUnknown), m.Name == "DiffSuppressFunc":
			can = overlap(own, path) && (kept || len(own) > len(path))
		case strings.HasPrefix(m.Name, "PlanModify"), m.Name == "StateFunc":
			can = overlap(own, path)
		case m.Name == "Default", m.Name == "DefaultFunc":
			can = overlap(own, path) && x.request(call, "config", own) == nil
		}
		if can && !slices.Contains(names, m.Name) {
			names = append(names, m.Name)
		}
	}
	return names
}

// planner returns the method to blame for a planned value, if it can only be
// one, and a subject for the sentence.
func planner(names []string) (method, words string) {
	switch len(names) {
	case 0:
		return "", "The provider"
	case 1:
		return names[0], names[0]
	}
	return "", strings.Join(names, " or ")
}

// overlap reports whether one path leads into the other.
func overlap(a, b trace.Path) bool {
	n := min(len(a), len(b))
	return slices.Equal(a[:n], b[:n])
}

// attribute returns the schema of the attribute that a path leads to or into.
func attribute(schema *trace.Attribute, path trace.Path) *trace.Attribute {
	for i := 0; i < len(path) && schema != nil && schema.Nested != nil; i++ {
		if schema.Type == "list" || schema.Type == "set" || schema.Type == "map" {
			if i++; i == len(path) {
				break
			}
		}
		name, _ := path[i].(string)
		schema = schema.Nested[name]
	}
	return schema
}
