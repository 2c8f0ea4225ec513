package expect

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

func (c *checker) checkCalls() {
	e := &c.step.Expect
	if e.Processes != nil {
		got := 0
		for _, call := range c.trace.Calls {
			got = max(got, call.Process)
		}
		if got != e.Processes.N {
			c.failf(e.Processes.Line, "", "expected the number of provider processes to be %d, but it was %d", e.Processes.N, got)
		}
	}
	if len(e.Calls)+len(e.Never)+len(e.Count) == 0 {
		return
	}
	t := newTimeline(c.trace)
	if len(e.Calls) > 0 {
		c.checkSequence(t)
	}
	for _, call := range slices.Concat(e.Never, e.Count) {
		c.checkCount(t, call)
	}
}

func (c *checker) checkSequence(t *timeline) {
	var selectors []*selector
	var sets [][]int
	missing := false
	for _, call := range c.step.Expect.Calls {
		s := newSelector(call)
		found := s.find(t)
		if len(found) == 0 {
			c.reportMissing(t, s)
			missing = true
		}
		selectors, sets = append(selectors, s), append(sets, found)
	}
	if missing || t.guaranteed(sets) {
		return
	}

	picked := t.possible(sets)
	if n := len(picked); n < len(sets) {
		what := "it came only before"
		if slices.Contains(sets[n], picked[n-1]) {
			what = "there was no further one"
		}
		all := slices.Concat(sets...)
		slices.Sort(all)
		c.failf(selectors[n].Line, t.describe(slices.Compact(all)), "expected %s after %s, but %s", selectors[n], selectors[n-1], what)
		return
	}
	n := 1
	for t.precedes(picked[n-1], picked[n]) {
		n++
	}
	c.problems.Add(c.page.Path, selectors[n].Line,
		"%s and %s can come in either order, so calls cannot assert one; narrow them, or use count",
		t.events[picked[n-1]], t.events[picked[n]])
}

// reportMissing says what came nearest to a call that did not occur.
func (c *checker) reportMissing(t *timeline, s *selector) {
	var nearest []string
	var named, peers []int
	for i, e := range t.events {
		if e.level() == s.level {
			peers = append(peers, i)
		}
		if s.names(e) {
			named = append(named, i)
			if misses := s.misses(e); nearest == nil || len(misses) < len(nearest) {
				nearest = misses
			}
		}
	}
	switch {
	case len(named) > 0:
		c.failf(s.Line, t.describe(named), "expected %s, but the nearest was one %s", s, strings.Join(nearest, " and "))
	case s.level == apiLevel:
		c.failf(s.Line, t.summarize(peers), "expected %s, but no such request was sent", s)
	default:
		c.failf(s.Line, t.summarize(peers), "expected %s, but it was not called", s)
	}
}

func (c *checker) checkCount(t *timeline, call page.Call) {
	s := newSelector(call)
	found := s.find(t)
	if e, ok := unattributed(t, s); ok && len(found) <= s.Times {
		c.problems.Add(c.page.Path, s.Line, "cannot tell how often %s occurs, since %s has no address; narrow by phase, or use type: %s",
			s, e, e.call.Type)
		return
	}
	if call := unreported(c.trace, s); call != nil && len(found) <= s.Times {
		c.problems.Add(c.page.Path, s.Line, "cannot tell how often %s occurs, since the provider %s does not report that method; name an RPC, or narrow by provider",
			s, call.Provider)
		return
	}
	switch {
	case len(found) == s.Times:
	case s.Times == 0:
		c.failf(s.Line, t.describe(found), "expected no %s, but it occurred %s", s, words.Times(len(found)))
	case len(found) == 0:
		c.reportMissing(t, s)
	default:
		c.failf(s.Line, t.describe(found), "expected %s %s, but it occurred %s", s, words.Times(s.Times), words.Times(len(found)))
	}
}

// unattributed finds an event that the selector would match if only the trace
// had its address. Passing it over would let a false count hold.
func unattributed(t *timeline, s *selector) (event, bool) {
	if s.Address == "" {
		return event{}, false
	}
	for _, e := range t.events {
		if e.call.Address != "" || e.call.Type != typeOf(s.Address) || !s.names(e) {
			continue
		}
		if rpc, _ := trace.LookupRPC(e.call.RPC); rpc.Kind == kindOf(s.Address) && len(s.misses(e)) == 1 {
			return e, true
		}
	}
	return event{}, false
}

// inferable are the methods that a trace has even if the SDK reports none.
var inferable = []string{"Create", "Read", "Update", "Delete", "ImportState"}

// unreported finds an RPC in which the selected method could have run unseen,
// because its provider reports no methods, as a binary built on SDKv2 does not.
func unreported(step *trace.Step, s *selector) *trace.Call {
	if s.level != methodLevel || slices.Contains(inferable, s.Name) {
		return nil
	}
	reports := map[string]bool{"demo": true, "sdkv2": true}
	for _, call := range step.Calls {
		if slices.ContainsFunc(call.Methods, func(m trace.Method) bool { return !m.Inferred }) {
			reports[call.Provider] = true
		}
	}
	rpcs := s.rpcs()
	for i := range step.Calls {
		call := &step.Calls[i]
		supposed := event{call: call, method: &trace.Method{Name: s.Name, Path: s.Path, Description: s.Description}}
		if !reports[call.Provider] && slices.Contains(rpcs, call.RPC) && len(s.misses(supposed)) == 0 {
			return call
		}
	}
	return nil
}

// describe lists events, one a line.
func (t *timeline) describe(indexes []int) string {
	const most = 20
	var b strings.Builder
	for _, i := range indexes[:min(len(indexes), most)] {
		fmt.Fprintln(&b, t.events[i])
	}
	if len(indexes) > most {
		fmt.Fprintf(&b, "and %d more\n", len(indexes)-most)
	}
	return b.String()
}

// summarize lists the distinct names of events, one line for each graph walk.
func (t *timeline) summarize(indexes []int) string {
	var lines, names []string
	for n, i := range indexes {
		e := t.events[i]
		if !slices.Contains(names, e.name()) {
			names = append(names, e.name())
		}
		if n+1 == len(indexes) || t.events[indexes[n+1]].call.Walk != e.call.Walk {
			if e.call.Phase != trace.PhaseSchema {
				lines = append(lines, e.call.Phase+": "+strings.Join(names, ", "))
			}
			names = nil
		}
	}
	return strings.Join(lines, "\n")
}
