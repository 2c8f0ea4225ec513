package mask

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/mask/flow"
	"tfrun/internal/trace"
)

// site is a slot with what is volatile in it.
type site struct {
	*slot
	patterns []pattern
	twins    map[string]volatile
}

func (s *site) covers(at trace.Path) bool {
	return slices.ContainsFunc(s.patterns, func(p pattern) bool { return p.covers(at) })
}

// slot replaces what a pattern names in a slot, and what has flowed into it. What a
// pattern names in a call without an address is left to the search by value.
func (z *stabilizer) slot(in *slot, marks flow.Marks) {
	address, _, _ := splitAddress(in.address)
	s := &site{slot: in, patterns: slices.DeleteFunc(slices.Clone(z.patterns), func(p pattern) bool { return !p.names(address) })}
	if len(s.patterns) == 0 && len(marks) == 0 {
		return
	}
	s.sortSets()
	s.twins = twins(in)
	s.set(z.replace(s, s.value, s.base, marks, true))
}

// sortSets orders sets by what is not volatile in their elements, since a
// placeholder is named by its index.
func (s *site) sortSets() {
	s.eachSet(func(at trace.Path, set []trace.Value) {
		rest := func(element trace.Value) string {
			var b strings.Builder
			trace.Leaves(element, func(path trace.Path, leaf trace.Value) {
				if !s.covers(slices.Concat(at.With(0), path)) {
					b.WriteString(path.String() + trace.Show(leaf))
				}
			})
			return b.String()
		}
		if slices.ContainsFunc(s.patterns, func(p pattern) bool { return glob(p.path[0], argument(at)) }) {
			slices.SortStableFunc(set, func(a, b trace.Value) int { return strings.Compare(rest(a), rest(b)) })
		}
	})
}

// replace returns v with placeholders. It is direct unless the marks come from a
// collection around v, of which v may be a constant part.
func (z *stabilizer) replace(s *site, v trace.Value, at trace.Path, marks flow.Marks, direct bool) trace.Value {
	text, ok := textOf(v)
	if !ok {
		children(v, func(step any, part trace.Value) trace.Value {
			return z.replace(s, part, at.With(step), marks.At(step), !marks.Whole())
		})
		return v
	}
	found := volatile{text: text, address: s.address, key: lastKey(at), class: classOf(v)}
	if s.field == fieldWas || s.field == fieldNow {
		// An explanation only quotes the calls.
		if placeholder := z.byPlace[[3]string{found.address, found.key, text}]; placeholder != "" {
			return placeholder
		}
		return v
	}
	if text == "" {
		return v
	}

	computed := z.follow(&found, marks) && direct && s.address != ""
	if s.kind == "function" && found.placeholder != "" && found.class != "" &&
		slices.ContainsFunc(marks, func(m flow.Mark) bool { return m.Origin != marks[0].Origin }) {
		// The call has no address, and to tell its origin by the value would be chance.
		return found.class
	}
	if found.placeholder == "" {
		// A wildcard does not take in an argument that the configuration sets to a constant.
		constant := z.plain[plainValue{trace.SchemaKey(s.kind, s.typeName), argument(at), text}]
		if !computed && !slices.ContainsFunc(s.patterns, func(p pattern) bool { return p.covers(at) && (!constant || p.path[0] == argument(at)) }) {
			return v
		}
		name := at
		if twin, ok := s.twins[text]; ok && len(at) == 1 && found.class != someNumber && !computed {
			name, found.class = trace.Path{twin.key}, twin.class
		}
		// The two alphabets of base64 agree on some values, as in random_id.
		found.apart = computed || found.key == "b64_std"
		found.placeholder = z.name(found, join(s.address, name))
	}
	z.note(found, addrs.Block(s.address)+"."+argument(at))
	return found.placeholder
}

var timestamp = regexp.MustCompile(`^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.{0,32})?$|^\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d.{0,16}$`)

func classOf(v trace.Value) string {
	switch v := v.(type) {
	case json.Number, bool:
		return someNumber
	case string:
		if timestamp.MatchString(v) {
			return someTime
		}
	}
	return ""
}

// twins finds, by text, the computed number or the first time in an object that a
// string in it may repeat, as id so often does.
func twins(s *slot) map[string]volatile {
	found := map[string]volatile{}
	object, _ := trace.AsObject(s.value)
	for _, key := range sortedKeys(object) {
		text, _ := textOf(object[key])
		a := partSchema(s.schema, key)
		if _, taken := found[text]; !taken && len(s.base) == 0 && classOf(object[key]) != "" && (a == nil || a.Computed) {
			found[text] = volatile{key: key, class: classOf(object[key])}
		}
	}
	return found
}

// name returns the placeholder of a value that arises at a place.
func (z *stabilizer) name(v volatile, place string) string {
	if v.class != "" {
		return "<" + place + ">"
	}
	identity := v.text
	if v.apart {
		identity = place + "\x00" + v.text
	}
	if z.named[identity] == "" {
		if z.counted[place]++; z.counted[place] > 1 {
			place = fmt.Sprintf("%s#%d", place, z.counted[place])
		}
		z.named[identity] = "<" + place + ">"
	}
	return z.named[identity]
}

func (z *stabilizer) note(v volatile, origin string) {
	if !z.seen[v] {
		z.seen[v], z.byPlace[[3]string{v.address, v.key, v.text}] = true, v.placeholder
		z.found = append(z.found, v)
	}
	if !slices.Contains(z.byOrigin[origin], v) {
		z.byOrigin[origin] = append(z.byOrigin[origin], v)
	}
}
