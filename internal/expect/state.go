package expect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

func (c *checker) checkActions() {
	var all, changes []string
	for _, address := range slices.Sorted(maps.Keys(c.trace.Actions)) {
		action := c.trace.Actions[address]
		all = append(all, address+": "+action)
		if action != "no-op" && action != "read" {
			changes = append(changes, action+" for "+address)
		}
	}
	if line := c.step.Expect.NoChangesLine; line > 0 && len(changes) > 0 {
		c.failf(line, c.causes(""), "expected no change, but got %s", list(changes))
	}
	for _, want := range c.step.Expect.Actions {
		matched := covered(want.Address, c.trace.Actions)
		if len(matched) == 0 {
			c.failf(want.Line, strings.Join(all, "\n"), "expected %s for %s, but it has no action", want.Action, want.Address)
		}
		for _, address := range matched {
			if got := c.trace.Actions[address]; got != want.Action {
				c.failf(want.Line, c.causes(address), "expected %s for %s, but got %s", want.Action, address, got)
				break
			}
		}
	}
}

// causes says why an object, or any object, is to change.
func (c *checker) causes(address string) string {
	var sentences []string
	for _, e := range c.trace.Explanations {
		if (e.Kind == "update" || e.Kind == "replace") && (address == "" || e.Address == address) {
			sentences = append(sentences, e.Sentence)
		}
	}
	return strings.Join(sentences, "\n")
}

// covered returns the keys of objects that an address covers, sorted.
func covered[V any](address string, objects map[string]V) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(objects)), func(key string) bool { return !covers(address, key) })
}

// isAbsent reports whether a whole object is asserted not to be there. No
// object is a string, so the marker needs no parentheses.
func isAbsent(path trace.Path, want any) bool {
	return len(path) == 0 && (want == page.Absent || want == "absent")
}

func (c *checker) checkState() {
	for _, v := range c.step.Expect.State {
		address, path, _ := splitAddress(v.Key)
		c.checkObjects(v, "the state", address, path, c.trace.State, covered(address, c.trace.State))
	}
	for _, v := range c.step.Expect.Remote {
		exists := func(key string) bool { return c.trace.Remote[key] != nil }
		key, path, _ := splitRemote(v.Key, exists)
		c.checkObjects(v, "the API", key, path, c.trace.Remote, slices.DeleteFunc([]string{key}, func(key string) bool { return !exists(key) }))
	}
	for _, v := range c.step.Expect.Outputs {
		path, _ := trace.ParsePath(v.Key)
		c.checkClaim(v.Line, "the output ", claim{path, v.Want}, c.trace.Outputs)
	}
}

// checkObjects checks one entry of state or remote against the objects that its
// key has matched.
func (c *checker) checkObjects(v page.Value, place, key string, path trace.Path, objects map[string]trace.Object, matched []string) {
	switch {
	case isAbsent(path, v.Want):
		if len(matched) > 0 {
			c.failf(v.Line, "", "expected %s to be absent, but %s holds %s", key, place, list(matched))
		}
	case len(matched) == 0:
		others := list(slices.Sorted(maps.Keys(objects)))
		c.failf(v.Line, "", "expected %s in %s, which holds %s", key, place, cmp.Or(others, "nothing"))
	default:
		for _, cl := range claims(path, v.Want, len(path) == 0) {
			for _, name := range matched {
				if !c.checkClaim(v.Line, name+".", cl, objects[name]) {
					break
				}
			}
		}
	}
}

func (c *checker) checkClaim(line int, prefix string, cl claim, root trace.Object) bool {
	ok, actual := cl.holds(root)
	if ok {
		return true
	}
	hint := cl.hint(actual)
	if hint == "" && actual == string(page.Absent) {
		hint = suggestKey(cl.path, root)
	}
	c.failf(line, "", "expected %s to be %s, but it is %s%s", strings.TrimSuffix(prefix+cl.path.String(), "."), show(cl.want), actual, hint)
	return false
}

// suggestKey offers a spelling for the first step of a path that leads nowhere.
func suggestKey(path trace.Path, root trace.Value) string {
	for i := range path {
		if _, found := path[:i+1].Lookup(root); !found {
			parent, _ := path[:i].Lookup(root)
			object, _ := trace.AsObject(parent)
			return problem.Suggest(fmt.Sprint(path[i]), slices.Collect(maps.Keys(object)))
		}
	}
	return ""
}

func (c *checker) checkTainted() {
	e := &c.step.Expect
	if e.Tainted == nil {
		return
	}
	var others []string
	for _, address := range slices.Sorted(maps.Keys(c.trace.Stored)) {
		listed := slices.ContainsFunc(e.Tainted, func(want page.Text) bool { return covers(want.Text, address) })
		if c.trace.Stored[address].Tainted && !listed {
			others = append(others, address)
		}
	}
	if len(others) > 0 {
		c.failf(e.TaintedLine, "", "did not expect %s to be tainted", list(others))
	}
	for _, want := range e.Tainted {
		matched := covered(want.Text, c.trace.State)
		if len(matched) == 0 {
			c.failf(want.Line, "", "expected %s to be tainted, but it is not in the state", want.Text)
		}
		if i := slices.IndexFunc(matched, func(address string) bool { return !c.trace.Stored[address].Tainted }); i >= 0 {
			c.failf(want.Line, "", "expected %s to be tainted, but it is not", matched[i])
		}
	}
}
