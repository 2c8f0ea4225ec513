package wire

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// sortUnordered orders the lists of a call that SDKs fill from Go maps.
func sortUnordered(c *trace.Call) {
	if paths, ok := c.Response["requires_replace"].([]trace.Value); ok {
		sortValues(paths)
	}
	slices.SortStableFunc(c.Diagnostics, func(a, b trace.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail))
	})
}

func sortValues(values []trace.Value) {
	slices.SortStableFunc(values, func(a, b trace.Value) int {
		x, aNumber := a.(json.Number)
		y, bNumber := b.(json.Number)
		if aNumber && bNumber {
			p, _ := x.Float64()
			q, _ := y.Float64()
			return cmp.Compare(p, q)
		}
		return cmp.Compare(trace.Show(a), trace.Show(b))
	})
}

// Conform applies what only the schema can tell about the objects in a call:
// the elements of a set have no order, and a number that fits no float crosses
// the wire as a string.
func Conform(c *trace.Call, schema *trace.Attribute) {
	for _, message := range []trace.Object{c.Request, c.Response} {
		for name, v := range message {
			if name == "config" || name == "result" || strings.HasSuffix(name, "state") {
				ConformValue(v, schema)
			}
		}
	}
}

// ConformValue is Conform for one value, which it changes in place or replaces.
func ConformValue(v trace.Value, schema *trace.Attribute) trace.Value {
	if schema == nil {
		return v
	}
	switch v := v.(type) {
	case string:
		if number, ok := trace.FromText([]byte(v)).(json.Number); ok && schema.Collection() == "number" {
			return number
		}
	case []trace.Value:
		for i := range v {
			v[i] = ConformValue(v[i], schema.Part(""))
		}
		if schema.Collection() == "set" {
			sortValues(v)
		}
	case trace.Object:
		for key := range v {
			v[key] = ConformValue(v[key], schema.Part(key))
		}
	}
	return v
}
