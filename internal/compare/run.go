package compare

import (
	"fmt"
	"slices"

	"tfrun/internal/report"
	"tfrun/internal/snapshot"
	"tfrun/internal/trace"
)

// run is one engine's Behaviour in a step, on its way to being compared.
type run struct {
	*trace.Step
	engine trace.Engine
	// page and ran are the page and the step as they ran, order is that step's,
	// and origin has the index that each call has in it.
	page   *trace.Page
	ran    *trace.Step
	order  trace.Order
	origin []int
}

func newRun(page *trace.Page, step int) *run {
	ran := &page.Steps[step]
	r := &run{Step: snapshot.Behaviour(ran), engine: page.Engine, page: page, ran: ran, order: ran.Order()}
	for i := range r.Calls {
		r.origin = append(r.origin, i)
	}
	return r
}

// keep leaves only the calls at these indexes, in this order.
func (r *run) keep(indexes []int) {
	calls, origin := make([]trace.Call, len(indexes)), make([]int, len(indexes))
	for to, from := range indexes {
		calls[to], origin[to] = r.Calls[from], r.origin[from]
	}
	r.Calls, r.origin = calls, origin
}

// drop removes calls, and returns how many.
func (r *run) drop(unwanted func(*trace.Call) bool) int {
	var indexes []int
	for i := range r.Calls {
		if !unwanted(&r.Calls[i]) {
			indexes = append(indexes, i)
		}
	}
	dropped := len(r.Calls) - len(indexes)
	r.keep(indexes)
	return dropped
}

// calls reports whether the engine makes a call in any step of the page.
func (r *run) calls(rpc string) bool {
	return slices.ContainsFunc(r.page.Steps, func(s trace.Step) bool {
		return slices.ContainsFunc(s.Calls, func(c trace.Call) bool { return c.RPC == rpc })
	})
}

// precedes reports whether the engine guarantees that call i comes before call j.
func (r *run) precedes(i, j int) bool { return r.order.Precedes(r.origin[i], r.origin[j]) }

// renumber closes the gaps that dropped calls leave among processes and walks,
// and returns the number of processes.
func (r *run) renumber() int {
	processes, walks := map[int]int{}, map[int]int{0: 0}
	for i := range r.Calls {
		c := &r.Calls[i]
		if processes[c.Process] == 0 {
			processes[c.Process] = len(processes) + 1
		}
		if _, ok := walks[c.Walk]; !ok {
			walks[c.Walk] = len(walks)
		}
		c.Process, c.Walk = processes[c.Process], walks[c.Walk]
	}
	return len(processes)
}

// forgetAddresses names calls by type alone on both engines where the log of one
// does not tell their address: that is a limit of tfrun, and no difference.
func forgetAddresses(base, other *run) {
	type kind struct{ phase, rpc, name string }
	kindOf := func(r *run, i int) kind {
		c := &r.ran.Calls[r.origin[i]]
		return kind{c.Phase, c.RPC, c.Type}
	}
	runs, unknown := []*run{base, other}, map[kind]bool{}
	for _, r := range runs {
		for i := range r.Calls {
			unknown[kindOf(r, i)] = unknown[kindOf(r, i)] || r.Calls[i].Address == ""
		}
	}
	for _, r := range runs {
		for i := range r.Calls {
			if c, k := &r.Calls[i], kindOf(r, i); unknown[k] {
				c.Type, c.Address, c.Deposed = k.name, "", false
			}
		}
	}
}

// match pairs the calls that play the same part on both engines, wherever they
// stand. It returns for each call of a the index of its partner in b, or -1.
func match(a, b *run) []int {
	waiting := map[string][]int{}
	for j := range b.Calls {
		key := snapshot.CallKey(&b.Calls[j])
		waiting[key] = append(waiting[key], j)
	}
	partners := make([]int, len(a.Calls))
	for i := range a.Calls {
		key := snapshot.CallKey(&a.Calls[i])
		if partners[i] = -1; len(waiting[key]) > 0 {
			partners[i], waiting[key] = waiting[key][0], waiting[key][1:]
		}
	}
	return partners
}

// sentences collects what is said of one engine, each thing once.
type sentences struct {
	engine trace.Engine
	list   []string
}

// add appends a sentence whose subject is the engine.
func (s *sentences) add(predicate string, args ...any) {
	sentence := s.engine.Title() + " " + report.Printable(fmt.Sprintf(predicate, args...)) + "."
	if !slices.Contains(s.list, sentence) {
		s.list = append(s.list, sentence)
	}
}
