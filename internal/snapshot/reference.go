package snapshot

import (
	"maps"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// shown remembers the last value under each name in the calls of one step, so
// that a later value can be written as one of
//
//	as above                      the last value of the same name
//	as config                     the last value named config
//	as config but {id = "web-1"}  that of the same call, with attributes replaced
//
// References never leave a step, so inserting one changes no other's lines.
// A nil *shown writes every value in full.
type shown struct {
	values []named // the latest last
	call   int
}

type named struct {
	name, text string
	value      trace.Value
	call       int
}

func (s *shown) nextCall() {
	if s != nil {
		s.call++
	}
}

func (s *shown) remember(name, text string, v trace.Value) {
	s.values = slices.DeleteFunc(s.values, func(old named) bool { return old.name == name })
	s.values = append(s.values, named{name, text, v, s.call})
}

// add appends a value below n; arrow is "> " for what is sent and "< " for an answer.
func (s *shown) add(n *node, arrow, name string, v trace.Value) {
	if s == nil {
		n.addValue(arrow+name, v)
		return
	}
	text := trace.Show(v)
	if reference := s.reference(name, text, v); reference != "" {
		n.add(arrow+name, "as "+reference)
	} else {
		n.addValue(arrow+name, v)
	}
	s.remember(name, text, v)
}

func (s *shown) reference(name, text string, v trace.Value) string {
	if len(text) < shortest {
		return ""
	}
	var earlier, patched string
	for _, old := range slices.Backward(s.values) {
		label := old.name
		if label == "above" || identifier.FindString(label) != label || label == "" {
			continue
		}
		if label == name {
			label = "above"
		}
		switch {
		case old.text == text && old.call == s.call:
			return label
		case old.text == text && (old.name == name || earlier == "" && old.call == s.call-1):
			earlier = label
		case old.text != text && old.call == s.call:
			if p := patch(old.value, v); p != "" && (patched == "" || len(label+" but "+p) < len(patched)) {
				patched = label + " but " + p
			}
		}
	}
	// What a call changed says more than where else the result was seen.
	if patched != "" {
		return patched
	}
	return earlier
}

// patch returns the attributes in which to differs from from, if the two are
// objects of one shape that agree in at least half of them.
func patch(from, to trace.Value) string {
	a, _ := trace.AsObject(from)
	b, _ := trace.AsObject(to)
	if len(b) == 0 || len(a) != len(b) {
		return ""
	}
	changed := trace.Object{}
	for k, v := range b {
		old, ok := a[k]
		if !ok {
			return ""
		}
		if trace.Show(old) != trace.Show(v) {
			changed[k] = v
		}
	}
	if text := trace.Show(changed); 2*len(changed) <= len(b) && len(text) <= widest {
		return text
	}
	return ""
}

// read undoes add.
func (s *shown) read(n *node, name string) (trace.Value, error) {
	_, text := n.split()
	reference, isReference := strings.CutPrefix(text, "as ")
	var v trace.Value
	var err error
	if isReference {
		v, err = s.resolve(n, name, reference)
	} else {
		v, err = n.value()
	}
	s.remember(name, "", v)
	return v, err
}

func (s *shown) resolve(n *node, name, reference string) (trace.Value, error) {
	label, changes, patched := strings.Cut(reference, " but ")
	if label == "above" {
		label = name
	}
	i := slices.IndexFunc(s.values, func(old named) bool { return old.name == label })
	if i < 0 {
		return nil, damaged(n, "no value named %q stands above this line", label)
	}
	if !patched {
		return s.values[i].value, nil
	}
	v, err := n.parse(changes)
	if err != nil {
		return nil, err
	}
	base, isBase := trace.AsObject(s.values[i].value)
	changed, isPatch := trace.AsObject(v)
	if !isBase || !isPatch {
		return nil, damaged(n, "%q needs an object on each side", "but")
	}
	base = maps.Clone(base)
	maps.Copy(base, changed)
	return base, nil
}
