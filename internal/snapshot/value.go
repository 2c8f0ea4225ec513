package snapshot

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/trace"
)

const (
	// widest is the length from which a collection gets a line for each element.
	widest = 110
	// shortest is the length below which a value is clearer than a reference to it.
	shortest = 24
)

// addValue appends a value in the syntax of trace.Show.
func (n *node) addValue(key string, v trace.Value) {
	text := trace.Show(v)
	object, isObject := trace.AsObject(v)
	list, isList := v.([]trace.Value)
	if len(text) <= widest || !isObject && !isList {
		n.add(key, text)
		return
	}
	if isObject {
		n = n.add(key, "")
		for _, k := range sortedKeys(object) {
			n.addValue(trace.UnescapeKey(k), object[k])
		}
		return
	}
	n = n.add(key, "list")
	for _, element := range list {
		n.addValue("-", element)
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// value undoes addValue.
func (n *node) value() (trace.Value, error) {
	_, text := n.split()
	if len(n.children) == 0 {
		return n.parse(text)
	}
	if text != "" && text != "list" {
		return nil, damaged(n.children[0], "this line is indented wrongly")
	}
	object, list := trace.Object{}, []trace.Value{}
	for _, c := range n.children {
		v, err := c.value()
		if err != nil {
			return nil, err
		}
		key, _ := c.split()
		object[trace.EscapeKey(key)], list = v, append(list, v)
	}
	if text == "list" {
		return list, nil
	}
	return object, nil
}

// parse undoes trace.Show for a text in the node's line.
func (n *node) parse(text string) (trace.Value, error) {
	s := scanner{rest: text}
	v := s.value(0)
	if s.failed || s.rest != "" {
		return nil, damaged(n, "cannot read the value from %q on", clip(s.rest, 30))
	}
	return v, nil
}

var (
	number     = regexp.MustCompile(`^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`)
	identifier = regexp.MustCompile(`^[A-Za-z_][\w-]*`)
)

// deepest bounds the recursion, at the depth where encoding/json gives up.
const deepest = 10000

type scanner struct {
	rest   string
	failed bool
}

func (s *scanner) take(token string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, token)
	return ok
}

func (s *scanner) need(token string) { s.failed = s.failed || !s.take(token) }

// word reads a quoted string, or else a match of bare.
func (s *scanner) word(bare *regexp.Regexp) (word string, quoted bool) {
	if q, err := strconv.QuotedPrefix(s.rest); err == nil && q[0] == '"' {
		s.take(q)
		return unquote(q), true
	}
	word = bare.FindString(s.rest)
	s.failed = s.failed || word == "" || !s.take(word)
	return word, false
}

func (s *scanner) value(depth int) trace.Value {
	switch {
	case s.failed || depth > deepest:
		s.failed = true
		return nil
	case s.take("null"):
		return nil
	case s.take("true"):
		return true
	case s.take("false"):
		return false
	case s.take("(unknown)"):
		return trace.Unknown()
	case s.take("(sensitive)"):
		return trace.Sensitive()
	case s.take("["):
		list := []trace.Value{}
		s.elements("]", func() { list = append(list, s.value(depth+1)) })
		return list
	case s.take("{"):
		object := trace.Object{}
		s.elements("}", func() {
			key, _ := s.word(identifier)
			s.need(" = ")
			object[trace.EscapeKey(key)] = s.value(depth + 1)
		})
		return object
	}
	word, quoted := s.word(number)
	if quoted {
		return word
	}
	return json.Number(word)
}

func (s *scanner) elements(end string, element func()) {
	for first := true; !s.failed && !s.take(end); first = false {
		if !first {
			s.need(", ")
		}
		element()
	}
}
