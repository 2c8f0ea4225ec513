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

// planners returns the methods in a PlanResourceChange that can have set the
// value at a path.
func planners(c *trace.Call, path trace.Path) []string {
	var names []string
	for _, m := range c.Methods {
		own, _ := trace.ParsePath(m.Path) // The element of a set has no path, and then it may be any.
		switch {
		case slices.Contains(names, m.Name):
		case m.Name == "ModifyPlan", m.Name == "CustomizeDiff":
			names = append(names, m.Name)
		case strings.Contains(m.Description, "destroy and recreate the resource"):
			// The framework's RequiresReplace modifiers change no value.
		case strings.HasPrefix(m.Name, "PlanModify"), m.Name == "DiffSuppressFunc", m.Name == "StateFunc", m.Name == "DefaultFunc":
			if overlap(own, path) {
				names = append(names, m.Name)
			}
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
