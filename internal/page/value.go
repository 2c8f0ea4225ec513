package page

import (
	"encoding/json"
	"regexp"

	"tfrun/internal/yamldoc"
)

// Value is the value that an expect asserts under a key.
type Value struct {
	Key string
	// Want is nil, a bool, a string, a json.Number, a Marker, or a []any or
	// map[string]any of these.
	Want any
	Line int
}

// Marker stands for what YAML has no literal for.
type Marker string

// The markers, as authors write them. In quotes they are ordinary text.
const (
	Unknown   Marker = "(unknown)"
	Sensitive Marker = "(sensitive)"
	Absent    Marker = "(absent)"
	// Known matches any value that is there and is neither null nor unknown.
	Known Marker = "(known)"
)

var (
	markers    = []string{string(Unknown), string(Sensitive), string(Absent), string(Known)}
	markerLike = regexp.MustCompile(`^\([A-Za-z ]+\)$`)
	// Terraform's own spellings, as people copy them from a plan.
	printedMarkers = map[string]Marker{"(known after apply)": Unknown, "(sensitive value)": Sensitive}
)

func readValues(n yamldoc.Node) []Value {
	var values []Value
	n.Pairs(func(key, value yamldoc.Node) {
		values = append(values, Value{Key: key.Text(), Want: readWant(value), Line: key.Line()})
	})
	if len(values) == 0 && (n.IsMap() || n.IsNull()) {
		n.Errorf("%s is empty, so it asserts nothing; for something that must not be there write KEY: %s", n.Name, Absent)
	}
	return values
}

func readWant(n yamldoc.Node) any {
	switch {
	case n.IsMap():
		object := map[string]any{}
		n.Pairs(func(key, value yamldoc.Node) { object[key.Text()] = readWant(value) })
		return object
	case n.IsList():
		list := []any{}
		for _, item := range n.Items() {
			list = append(list, readWant(item))
		}
		return list
	}
	switch text, tag, plain := n.Scalar(); {
	case tag == "!!null" && text == "":
		n.Errorf(`%s has no value; write null or "", and a space after each colon`, n.Name)
		return nil
	case tag == "!!null":
		return nil
	case tag == "!!bool":
		return n.Bool()
	case (tag == "!!int" || tag == "!!float") && json.Valid([]byte(text)):
		return json.Number(text)
	case plain && printedMarkers[text] != "":
		return printedMarkers[text]
	case plain && markerLike.MatchString(text):
		return Marker(n.OneOf("marker", markers...))
	default:
		return text
	}
}
