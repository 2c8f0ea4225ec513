package yamldoc

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"tfrun/internal/problem"
)

// Line returns the line of the file on which the value starts.
func (n Node) Line() int { return n.doc.offset + n.yaml.Line }

// Errorf records a problem at the value's line.
func (n Node) Errorf(format string, args ...any) {
	n.doc.problems.Add(n.doc.file, n.Line(), format, args...)
}

// IsNull reports whether the value is null or left out.
func (n Node) IsNull() bool { return n.yaml.ShortTag() == "!!null" }

// IsMap reports whether the value is a mapping.
func (n Node) IsMap() bool { return n.yaml.Kind == yaml.MappingNode }

// IsList reports whether the value is a sequence.
func (n Node) IsList() bool { return n.yaml.Kind == yaml.SequenceNode }

// Scalar returns a scalar as it was typed, its YAML type (!!str, !!int and so
// on), and whether it stood without quotes.
func (n Node) Scalar() (text, tag string, plain bool) {
	return n.yaml.Value, n.yaml.ShortTag(), n.yaml.Style == 0
}

func (n Node) child(name string, y *yaml.Node) Node {
	if y.Alias != nil {
		y = y.Alias
	}
	return Node{Name: name, yaml: y, doc: n.doc}
}

// Wrong records that the value is not what it must be.
func (n Node) Wrong(want string) {
	got := fmt.Sprintf("%q", n.yaml.Value)
	switch {
	case n.IsMap():
		got = "a mapping"
	case n.IsList():
		got = "a list"
	case n.IsNull():
		got = "nothing"
	}
	if n.Name == "" {
		n.Errorf("expected %s, found %s", want, got)
		return
	}
	n.Errorf("%s must be %s, not %s", n.Name, want, got)
}

// Pairs visits the entries of a mapping in order. Null has none.
func (n Node) Pairs(visit func(key, value Node)) {
	if !n.IsMap() {
		if !n.IsNull() {
			n.Wrong(`"key: value" pairs`)
		}
		return
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		key := n.child(strings.TrimSuffix("a key of "+n.Name, " of "), pair[0])
		name := key.Text()
		switch first, again := seen[name]; {
		case name == "":
		case again:
			key.Errorf("%q is given twice; the first is on line %d", name, first)
		default:
			seen[name] = key.Line()
			visit(key, n.child(strings.TrimPrefix(n.Name+"."+name, "."), pair[1]))
		}
	}
}

// Fields reads a mapping whose keys are fixed.
type Fields map[string]func(Node)

// Fields calls the function of each key, and refuses any other key. The noun
// is what a key is called in that message.
func (n Node) Fields(noun string, fields Fields) {
	n.Pairs(func(key, value Node) { fields.Read(noun, key, value) })
}

// Read is Node.Fields for one entry.
func (f Fields) Read(noun string, key, value Node) {
	name := key.Text()
	if read, ok := f[name]; ok {
		read(value)
		return
	}
	key.Errorf("unknown %s %q%s", noun, name, Choices(name, slices.Sorted(maps.Keys(f))))
}

// Choices suggests the candidate nearest to word, or else lists them all.
func Choices(word string, candidates []string) string {
	if before, _, ok := strings.Cut(word, ":"); ok && slices.Contains(candidates, before) {
		return "; put a space after the colon"
	}
	if s := problem.Suggest(word, candidates); s != "" {
		return s
	}
	return "; use one of " + strings.Join(candidates, ", ")
}

// Items returns the items of a list. Any other value is a list of one, and
// null a list of none.
func (n Node) Items() []Node {
	switch {
	case n.IsNull():
		return nil
	case !n.IsList():
		return []Node{n}
	}
	items := make([]Node, len(n.yaml.Content))
	for i, y := range n.yaml.Content {
		items[i] = n.child(n.Name, y)
	}
	return items
}

// Text returns a scalar that is not blank. Numbers and dates stay as typed.
func (n Node) Text() string {
	text := strings.TrimSpace(n.yaml.Value)
	switch {
	case n.IsMap() && len(n.yaml.Content) == 2:
		n.Errorf(`%s must be text; put quotes around text that contains ": "`, n.Name)
	case n.yaml.Kind != yaml.ScalarNode || n.IsNull() || text == "":
		n.Wrong("text")
	default:
		return text
	}
	return ""
}

// OptionalText is Text for a value that may be blank.
func (n Node) OptionalText() string {
	if n.IsNull() || n.yaml.Kind == yaml.ScalarNode && strings.TrimSpace(n.yaml.Value) == "" {
		return ""
	}
	return n.Text()
}

// Texts returns one text or a list of them. The result is never nil.
func (n Node) Texts() []string {
	texts := []string{}
	for _, item := range n.Items() {
		if text := item.Text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// OneOf returns a text that is among the choices.
func (n Node) OneOf(noun string, choices ...string) string {
	text := n.Text()
	if text != "" && !slices.Contains(choices, text) {
		n.Errorf("unknown %s %q%s", noun, text, Choices(text, choices))
		return ""
	}
	return text
}

// Bool returns true or false.
func (n Node) Bool() bool {
	var b bool
	if n.IsNull() || n.yaml.Decode(&b) != nil {
		n.Wrong("true or false")
	}
	return b
}

// Int returns a whole number.
func (n Node) Int() int {
	var i int
	if n.yaml.ShortTag() != "!!int" || n.yaml.Decode(&i) != nil {
		n.Wrong("a whole number")
	}
	return i
}

// AtLeast returns a whole number that is no less than least.
func (n Node) AtLeast(least int) int {
	var i int
	if n.yaml.ShortTag() != "!!int" || n.yaml.Decode(&i) != nil || i < least {
		n.Wrong(fmt.Sprintf("a whole number from %d", least))
		return least
	}
	return i
}

// Duration returns a positive duration.
func (n Node) Duration() time.Duration {
	d, err := time.ParseDuration(n.yaml.Value)
	if err != nil || d <= 0 {
		n.Wrong("a duration such as 30s or 5m")
		return 0
	}
	return d
}

// Has reports whether the value is a mapping with the key.
func (n Node) Has(key string) bool {
	for i := 0; n.IsMap() && i < len(n.yaml.Content); i += 2 {
		if n.yaml.Content[i].Value == key {
			return true
		}
	}
	return false
}
