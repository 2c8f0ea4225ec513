// Package order puts the calls of one command into canonical order.
//
// Terraform walks a graph, and even with a parallelism of 1 it takes ready
// vertices in any order. The canonical order is the one walk of that same graph
// that always takes the smallest address. It therefore keeps every order that
// Terraform guarantees, and is the same whichever walk really happened.
package order

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tfrun/internal/corelog"
	"tfrun/internal/trace"
)

// Item is a call with what is known of its place. Sort sets Call.After and
// Call.Process.
type Item struct {
	Call trace.Call
	// Source is the provider's address.
	Source string
	// Connection tells processes apart; its value is chance.
	Connection int
	// Object is the call's subject: a resource instance, or a provider's vertex.
	Object corelog.Object
	// Trigger is the resource instance that set off an action, or the action
	// itself if the command line did.
	Trigger string
	// Prelude is set for a call made before its walk started.
	Prelude bool

	content string // the tie-break among calls that nothing else orders
	after   []*Item
}

// Ranks holds the place of each vertex of each walk in the canonical order.
type Ranks []*walk

// Sort orders items, which are in order of arrival and have Call.Walk set.
func Sort(items []*Item, walks []corelog.Walk) ([]*Item, Ranks) {
	setContent(items)
	byWalk := make([][]*Item, len(walks)+1)
	for _, it := range items {
		byWalk[it.Call.Walk] = append(byWalk[it.Call.Walk], it)
	}

	var sorted, previous []*Item
	var ranks Ranks
	constant := map[string]bool{}
	for i, in := range byWalk {
		w := &walk{constant: constant}
		if i > 0 {
			w.Walk = walks[i-1]
		}
		ranks = append(ranks, w)
		if out := w.sort(in); len(out) > 0 {
			for _, it := range out {
				if len(it.after) == 0 {
					it.after = previous
				}
			}
			sorted, previous = append(sorted, out...), sinks(out)
		}
	}

	index, processes := map[*Item]int{}, map[int]int{}
	for i, it := range sorted {
		index[it] = i
		if processes[it.Connection] == 0 {
			processes[it.Connection] = len(processes) + 1
		}
		it.Call.Process = processes[it.Connection]
		for _, earlier := range it.after {
			if j, ok := index[earlier]; ok {
				it.Call.After = append(it.Call.After, j)
			}
		}
		slices.Sort(it.Call.After)
		it.Call.After = slices.Compact(it.Call.After)
	}
	return sorted, ranks
}

// setContent gives each item a text to sort by. Equal calls on two connections
// are told apart by what else their connections carry.
func setContent(items []*Item) {
	carried := map[int][]string{}
	for _, it := range items {
		c := &it.Call
		it.content = strings.Join([]string{c.Provider, c.Type, c.RPC, trace.Show(c.Request), trace.Show(c.Response)}, "\x00")
		carried[it.Connection] = append(carried[it.Connection], c.RPC+it.Object.Address+c.Type)
	}
	for _, calls := range carried {
		slices.Sort(calls)
	}
	place := map[int]rune{}
	for i, connection := range slices.SortedFunc(maps.Keys(carried), func(a, b int) int {
		return cmp.Or(slices.Compare(carried[a], carried[b]), cmp.Compare(a, b))
	}) {
		place[connection] = rune(i + 1)
	}
	for _, it := range items {
		it.content += "\x00" + string(place[it.Connection])
	}
}

func byContent(a, b *Item) int { return cmp.Compare(a.content, b.content) }

// sinks returns the items that no other waits for.
func sinks(items []*Item) []*Item {
	awaited := map[*Item]bool{}
	for _, it := range items {
		for _, earlier := range it.after {
			awaited[earlier] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(items), func(it *Item) bool { return awaited[it] })
}

// Of returns the place of the work on an object in the first walk of a phase.
// The operation is "delete", "close" or anything else. Objects without calls,
// such as a terraform_data, have a place too.
func (r Ranks) Of(phase string, object corelog.Object, operation string) int {
	if w := r.walk(phase); w != nil {
		return w.rank[w.vertexOf(object, operation)]
	}
	return 0
}

// OfAction is Of for an action, before or after its trigger was applied.
func (r Ranks) OfAction(action, trigger string, applied bool) int {
	if w := r.walk(trace.PhaseApply); w != nil {
		return w.rank[w.actionVertex(action, trigger, applied)]
	}
	return 0
}

func (r Ranks) walk(phase string) *walk {
	if i := slices.IndexFunc(r, func(w *walk) bool { return w.Phase == phase }); i >= 0 {
		return r[i]
	}
	return nil
}
