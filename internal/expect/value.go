package expect

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/trace"
)

// claim asserts the value at one path.
type claim struct {
	path trace.Path
	want any
}

// claims turns an asserted value into claims. A mapping for a whole object is
// one claim for each of its entries, which leaves the other attributes free.
func claims(path trace.Path, want any, wholeObject bool) []claim {
	object, ok := want.(map[string]any)
	if !ok || !wholeObject || len(object) == 0 {
		return []claim{{path, want}}
	}
	var all []claim
	for _, key := range slices.Sorted(maps.Keys(object)) {
		rest, err := trace.ParsePath(key)
		if err != nil {
			rest = trace.Path{key}
		}
		all = append(all, claim{slices.Concat(path, rest), object[key]})
	}
	return all
}

// holds reports whether the claim is true of root, and shows what is there.
func (cl claim) holds(root trace.Value) (ok bool, actual string) {
	got, found := cl.path.Lookup(root)
	if !found {
		return cl.want == page.Absent, string(page.Absent)
	}
	return equal(cl.want, got), clip(trace.Show(got))
}

func equal(want any, got trace.Value) bool {
	switch want := want.(type) {
	case page.Marker:
		return want == page.Unknown && trace.IsUnknown(got) ||
			want == page.Sensitive && trace.IsSensitive(got) ||
			want == page.Known && got != nil && !trace.IsUnknown(got)
	case json.Number:
		number, ok := got.(json.Number)
		return ok && sameNumber(want, number)
	case []any:
		items, ok := got.([]trace.Value)
		return ok && slices.EqualFunc(want, items, equal)
	case map[string]any:
		object, ok := trace.AsObject(got)
		present := 0
		for key, w := range want {
			v, found := object[trace.EscapeKey(key)]
			if found {
				present++
			}
			ok = ok && (found && equal(w, v) || !found && w == page.Absent)
		}
		return ok && present == len(object)
	}
	return want == got
}

// sameNumber compares at the precision that Terraform keeps, so that 1.0 is 1.
func sameNumber(a, b json.Number) bool {
	x, _, errX := big.ParseFloat(string(a), 10, 512, big.ToNearestEven)
	y, _, errY := big.ParseFloat(string(b), 10, 512, big.ToNearestEven)
	return a == b || errX == nil && errY == nil && x.Cmp(y) == 0
}

// show writes an asserted value as trace.Show writes an actual one.
func show(want any) string {
	var parts []string
	switch want := want.(type) {
	case page.Marker:
		return string(want)
	case []any:
		for _, item := range want {
			parts = append(parts, show(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(want)) {
			parts = append(parts, strings.Trim(trace.Path{key}.String(), "[]")+" = "+show(want[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return trace.Show(want)
}

func clip(text string) string {
	const most = 200
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}

// hint explains the mismatches that look like none.
func (cl claim) hint(actual string) string {
	want := show(cl.want)
	switch {
	case actual == string(page.Sensitive):
		return "; a masked value can be compared only under reveal"
	case actual == strconv.Quote(want):
		return fmt.Sprintf("; write %q in quotes to mean text", want)
	case slices.Contains([]string{`"unknown"`, `"absent"`, `"sensitive"`, `"known"`}, want):
		return fmt.Sprintf("; did you mean (%s)?", strings.Trim(want, `"`))
	}
	return ""
}
