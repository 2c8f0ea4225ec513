package trace

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	identifier = regexp.MustCompile(`^[A-Za-z_][\w-]*$`)
	pathStep   = regexp.MustCompile(`^(?:\.?([^.\[\]]+)|\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\])`)
)

// Path leads into a value. Its steps are strings (keys) and ints (indexes).
type Path []any

// ParsePath reads a path as Terraform writes it: tags["env"], .rule[0].port.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := text; rest != ""; {
		m := pathStep.FindStringSubmatch(rest)
		if m == nil {
			return nil, fmt.Errorf("cannot read the path %q from %q on", text, rest)
		}
		var step any = m[1]
		var err error
		switch {
		case m[2] != "":
			step, err = strconv.Atoi(m[2])
		case m[3] != "":
			step, err = strconv.Unquote(m[3])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the path %q: %w", text, err)
		}
		path, rest = append(path, step), rest[len(m[0]):]
	}
	return path, nil
}

// With returns a copy of p that is one step longer.
func (p Path) With(step any) Path { return append(p[:len(p):len(p)], step) }

// String writes keys after a dot where HCL allows it: tags.env, tags["a b"].
func (p Path) String() string {
	var b strings.Builder
	for _, step := range p {
		switch key, isKey := step.(string); {
		case !isKey:
			fmt.Fprintf(&b, "[%d]", step)
		case !identifier.MatchString(key):
			fmt.Fprintf(&b, "[%q]", key)
		case b.Len() > 0:
			b.WriteString("." + key)
		default:
			b.WriteString(key)
		}
	}
	return b.String()
}

// Lookup returns the part of v at p. Every part of an unknown or sensitive
// value is so itself.
func (p Path) Lookup(v Value) (Value, bool) {
	for _, step := range p {
		if IsUnknown(v) || IsSensitive(v) {
			return v, true
		}
		switch at := v.(type) {
		case Object:
			next, ok := at[EscapeKey(fmt.Sprint(step))]
			if !ok {
				return nil, false
			}
			v = next
		case []Value:
			i, err := strconv.Atoi(fmt.Sprint(step))
			if err != nil || i < 0 || i >= len(at) {
				return nil, false
			}
			v = at[i]
		default:
			return nil, false
		}
	}
	return v, true
}

// Leaves calls visit, in the order of the paths, for each part of v that has
// no parts: primitives, null, markers and empty collections.
func Leaves(v Value, visit func(Path, Value)) { leaves(nil, v, visit) }

func leaves(at Path, v Value, visit func(Path, Value)) {
	if o, ok := AsObject(v); ok && len(o) > 0 {
		for _, k := range slices.Sorted(maps.Keys(o)) {
			leaves(at.With(UnescapeKey(k)), o[k], visit)
		}
	} else if l, ok := v.([]Value); ok && len(l) > 0 {
		for i, e := range l {
			leaves(at.With(i), e, visit)
		}
	} else {
		visit(at, v)
	}
}
