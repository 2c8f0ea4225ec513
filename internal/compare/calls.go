package compare

import (
	"slices"

	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// callName names a call as a provider's author knows it.
func callName(c *trace.Call) string {
	for _, m := range c.Methods {
		if slices.Contains([]string{"Create", "Read", "Update", "Delete", "ImportState", "Open", "Close", "Invoke", "provider.Configure"}, m.Name) {
			return m.Name
		}
	}
	return c.RPC
}

func plansDestroy(c *trace.Call) bool {
	return c.RPC == "PlanResourceChange" && c.Operation() == "delete"
}

// subjects tells whether sentences must say which object or provider a call is about.
type subjects struct{ objects, providers bool }

func subjectsOf(base, other *run) subjects {
	addresses, providers := map[string]bool{}, map[string]bool{}
	for _, c := range slices.Concat(base.Calls, other.Calls) {
		if providers[c.Provider] = true; c.Address != "" {
			addresses[c.Address] = true
		}
	}
	return subjects{len(addresses) > 1, len(providers) > 1}
}

func (several subjects) after(words, preposition string, c *trace.Call) string {
	switch {
	case c.Subject() != "" && several.objects:
		return words + " " + preposition + " " + c.Subject()
	case c.Subject() == "" && several.providers:
		return words + " " + preposition + " " + c.Provider
	}
	return words
}

func (several subjects) noun(c *trace.Call) string {
	if plansDestroy(c) {
		return several.after("the destroy's PlanResourceChange", "for", c)
	}
	return several.after(callName(c), "for", c)
}

// presence says which phases and calls only one engine has, or has more often.
func presence(base, other *run, say *sentences) {
	type group struct {
		phase string
		calls [2]map[string]int
		names []string
	}
	var groups []*group
	several := subjectsOf(base, other)
	for side, r := range []*run{base, other} {
		for i := range r.Calls {
			c := &r.Calls[i]
			at := slices.IndexFunc(groups, func(g *group) bool { return g.phase == c.Phase })
			if at < 0 {
				at, groups = len(groups), append(groups, &group{phase: c.Phase, calls: [2]map[string]int{{}, {}}})
			}
			g, name := groups[at], several.noun(c)
			if g.calls[side][name]++; !slices.Contains(g.names, name) {
				g.names = append(g.names, name)
			}
		}
	}
	title := base.engine.Title()
	for _, g := range groups {
		var missing, extra []string
		for _, name := range g.names {
			switch a, b := g.calls[0][name], g.calls[1][name]; {
			case b == 0:
				missing = append(missing, name)
			case a == 0:
				extra = append(extra, name)
			case a != b:
				say.add("calls %s %s in the %s phase, not %s", name, words.Times(b), g.phase, words.Times(a))
			}
		}
		switch {
		case len(g.calls[1]) == 0:
			say.add("starts no provider process for the %s phase, where %s calls %s", g.phase, title, words.And(missing))
		case len(missing) > 0:
			say.add("does not call %s in the %s phase", words.And(missing), g.phase)
		}
		if len(extra) > 0 {
			say.add("calls %s in the %s phase, which %s does not", words.And(extra), g.phase, title)
		}
	}
}

// inversion finds two calls of the base run whose order each engine guarantees,
// and each the other way round. It returns their partners in the other's order.
func inversion(base, other *run) (first, second *trace.Call) {
	partners := match(base, other)
	for j, y := range partners {
		for i, x := range slices.Backward(partners[:j]) {
			if x >= 0 && y >= 0 && y < x && base.precedes(i, j) && other.precedes(y, x) {
				return &other.Calls[y], &other.Calls[x]
			}
		}
	}
	return nil, nil
}

func order(base, other *run, say *sentences) {
	several := subjectsOf(base, other)
	switch first, second := inversion(base, other); {
	case first == nil:
	case plansDestroy(first) && first.Subject() == second.Subject():
		say.add("%s before %s", several.after("plans the destroy", "of", first), callName(second))
	default:
		say.add("calls %s before %s", several.noun(first), several.noun(second))
	}
}

// followBaseOrder puts the calls that both runs have in the order of the base
// run, unless the engines guarantee different orders: calls that either may
// make in any order are no difference, however each happens to list them.
func followBaseOrder(base, other *run) {
	if first, _ := inversion(base, other); first != nil {
		return
	}
	matched := slices.DeleteFunc(match(base, other), func(j int) bool { return j < 0 })
	indexes := make([]int, len(other.Calls))
	for j := range indexes {
		indexes[j] = j
	}
	for k, place := range slices.Sorted(slices.Values(matched)) {
		indexes[place] = matched[k]
	}
	other.keep(indexes)
}

// values says where a value first differs in calls that both engines make.
func values(base, other *run, say *sentences) {
	several := subjectsOf(base, other)
	for i, j := range match(base, other) {
		if j < 0 {
			continue
		}
		a, b := &base.Calls[i], &other.Calls[j]
		if m, ok := mismatch(a.Request, b.Request); ok {
			say.add("sends %s with %s", several.after(b.RPC, "for", b), m)
			return
		}
		if a.RPC == "GetProviderSchema" {
			continue // Its record holds the types that the step got as far as using.
		}
		if m, ok := mismatch(a.Response, b.Response); ok {
			say.add("gets an answer to %s with %s", several.after(b.RPC, "for", b), m)
			return
		}
	}
}
