package mask

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/mask/flow"
	"tfrun/internal/trace"
)

// The places other than resources that a pattern can start with.
const (
	inOutput  = "output"
	inPrivate = "private"
	inHTTP    = "http"
)

// pattern names values that differ on every run: random_pet.*.id.
type pattern struct {
	address []segment
	path    []string
}

// segment is a name in an address, with the instance key that follows it.
type segment struct{ name, key string }

var (
	segmentStart = regexp.MustCompile(`^([\pL\pN_*-]+)(\[(?:\d+|\*|"(?:[^"\\]|\\.)*")\])?(?:\.|$)`)
	errPattern   = errors.New(`write a type, a name and an attribute, as in "random_pet.*.id"`)
)

// CheckPattern returns what is wrong with a pattern for volatile.
func CheckPattern(text string) error {
	_, err := parsePattern(text)
	return err
}

// Pattern returns the pattern for an attribute in every resource of the type at
// an address. The address may also be "output", "private" or "http".
func Pattern(address string, attribute trace.Path) string {
	text := address
	if !isPlace(address) {
		kind, typeName := addrs.Type(address)
		text = strings.TrimPrefix(kind+"."+typeName, "resource.") + ".*"
	}
	for _, step := range attribute {
		if _, isIndex := step.(int); isIndex {
			text += "[*]"
		} else {
			text = join(text, trace.Path{step})
		}
	}
	return text
}

func isPlace(name string) bool { return name == inOutput || name == inPrivate || name == inHTTP }

// join writes a path after an address.
func join(address string, p trace.Path) string {
	if text := p.String(); text == "" || text[0] == '[' {
		return address + text
	}
	return address + "." + p.String()
}

func parsePattern(text string) (pattern, error) {
	var p pattern
	address, rest, ok := splitAddress(text)
	steps, err := trace.ParsePath(strings.ReplaceAll(rest, "[*]", ".*"))
	if !ok || err != nil || len(steps) == 0 || strings.TrimSpace(text) != text {
		return p, fmt.Errorf("%q is not the path of a value; %w", text, errPattern)
	}
	p.address = address
	for _, step := range steps {
		p.path = append(p.path, fmt.Sprint(step))
	}
	return p, nil
}

// splitAddress reads the address, or the place, at the start of a text.
func splitAddress(text string) (address []segment, rest string, ok bool) {
	if place, after, _ := strings.Cut(text, "."); isPlace(place) {
		return []segment{{name: place}}, after, true
	}
	for missing := 2; missing > 0; missing-- {
		m := segmentStart.FindStringSubmatch(text)
		if m == nil {
			return nil, "", false
		}
		switch {
		case missing == 2 && m[1] == "module" && len(address)%2 == 0:
			missing += 2
		case missing == 2 && (m[1] == "data" || m[1] == "ephemeral") && len(address)%2 == 0:
			missing++
		}
		address, text = append(address, segment{m[1], m[2]}), text[len(m[0]):]
	}
	return address, text, true
}

// names reports whether the pattern is for an address. One without instance keys
// stands for a block, and so for any instance.
func (p pattern) names(address []segment) bool {
	for p.address[0].name != "module" && len(address) > 2 && address[0].name == "module" {
		address = address[2:]
	}
	return slices.EqualFunc(p.address, address, func(want, have segment) bool {
		return glob(want.name, have.name) && (want.key == "" || want.key == "[*]" || have.key == "" || want.key == have.key)
	})
}

// applies reports whether the pattern can name anything in a scenario.
func (p pattern) applies(steps []Step) bool {
	addresses := map[string]bool{inOutput: true, inPrivate: true, inHTTP: true}
	for _, step := range steps {
		for _, c := range step.Trace.Calls {
			addresses[c.Address] = true
		}
		for _, address := range slices.Concat(sortedKeys(step.Trace.PriorState), sortedKeys(step.Trace.State)) {
			addresses[trimDeposed(address)] = true
		}
	}
	for text := range addresses {
		if address, _, _ := splitAddress(text); p.names(address) {
			return true
		}
	}
	return false
}

// covers reports whether a path leads to what the pattern names, or into it.
func (p pattern) covers(at trace.Path) bool {
	return len(at) >= len(p.path) && slices.EqualFunc(p.path, at[:len(p.path)], func(want string, have any) bool {
		return glob(want, fmt.Sprint(have))
	})
}

// seed returns the marks that the pattern sets on a block.
func (p pattern) seed(b *flow.Block, schema *trace.Attribute) flow.Marks {
	address, _, _ := splitAddress(b.Address())
	if !p.names(address) {
		return nil
	}
	names := p.path[:1]
	if schema != nil {
		names = slices.DeleteFunc(sortedKeys(schema.Nested), func(name string) bool { return !glob(p.path[0], name) })
	}
	var marks flow.Marks
	for _, name := range names {
		m := flow.Mark{Path: []string{name}, Origin: b.Address() + "." + name}
		for _, step := range p.path[1:] {
			if strings.Contains(step, "*") {
				step = flow.Any
			}
			m.Path = append(m.Path, step)
		}
		marks = append(marks, m)
	}
	return marks
}

// globEscapes leaves only * with a meaning to path.Match, and lets it pass a slash.
var globEscapes = strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`, "/", "\x00")

func glob(pattern, name string) bool {
	if !strings.Contains(pattern, "*") {
		return pattern == name
	}
	matched, _ := path.Match(globEscapes.Replace(pattern), strings.ReplaceAll(name, "/", "\x00")) // Escaped, it is well formed.
	return matched
}
