package expect

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// level says which of the three layers of a trace a call belongs to.
type level int

const (
	rpcLevel level = iota
	methodLevel
	apiLevel
)

// event is one RPC, method or API request of a step.
type event struct {
	call    *trace.Call
	method  *trace.Method  // nil for an RPC, and for a request outside any method
	request *trace.Request // nil unless the event is a request
	// callIndex is the call's place in the step, and methodIndex the method's in the call.
	callIndex, methodIndex int
}

func (e event) level() level {
	switch {
	case e.request != nil:
		return apiLevel
	case e.method != nil:
		return methodLevel
	}
	return rpcLevel
}

func (e event) name() string {
	switch e.level() {
	case apiLevel:
		return e.request.String()
	case methodLevel:
		return e.method.Name
	}
	return e.call.RPC
}

// String says enough to find the event on the page.
func (e event) String() string {
	text := e.name()
	if e.level() == methodLevel && e.method.Path != "" {
		text += " of " + e.method.Path
	}
	if subject := e.call.Subject(); subject != "" {
		text += " for " + subject
	}
	return fmt.Sprintf("%s (%s, process %d)", text, e.call.Phase, e.call.Process)
}

// timeline is a step's events in canonical order.
type timeline struct {
	events []event
	order  trace.Order
}

func newTimeline(step *trace.Step) *timeline {
	t := &timeline{order: step.Order()}
	add := func(e event, requests []trace.Request) {
		t.events = append(t.events, e)
		for i := range requests {
			e.request = &requests[i]
			t.events = append(t.events, e)
		}
	}
	for i := range step.Calls {
		call := &step.Calls[i]
		add(event{call: call, callIndex: i}, call.Requests)
		for j := range call.Methods {
			add(event{call: call, callIndex: i, method: &call.Methods[j], methodIndex: j}, call.Methods[j].Requests)
		}
	}
	return t
}

// precedes reports whether event i comes before event j on every run.
func (t *timeline) precedes(i, j int) bool {
	a, b := t.events[i], t.events[j]
	switch {
	case i >= j:
		return false
	case a.callIndex != b.callIndex:
		return t.order.Precedes(a.callIndex, b.callIndex)
	case a.level() == rpcLevel || a.method == b.method:
		return true
	case a.method == nil:
		// The trace does not say between which methods such a request fell.
		return false
	case a.method.Name == "Default" && b.method.Name != "Default":
		// The framework sets all defaults before it runs any plan modifier.
		return true
	}
	// The SDKs visit attributes in Go's map order. A method of the whole
	// resource in between separates one such pass from the next.
	wholeResource := func(m trace.Method) bool { return m.Path == "" }
	return slices.ContainsFunc(a.call.Methods[a.methodIndex:b.methodIndex+1], wholeResource) ||
		within(a.method.Path, b.method.Path) || within(b.method.Path, a.method.Path)
}

// within reports whether an attribute is, or is nested in, another.
func within(inner, outer string) bool {
	rest, ok := strings.CutPrefix(inner, outer)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
}

// guaranteed reports whether one event of each set can be picked so that each
// precedes the next on every run.
func (t *timeline) guaranteed(sets [][]int) bool {
	reached := sets[0]
	for _, set := range sets[1:] {
		previous := reached
		reached = slices.DeleteFunc(slices.Clone(set), func(j int) bool {
			return !slices.ContainsFunc(previous, func(i int) bool { return t.precedes(i, j) })
		})
	}
	return len(reached) > 0
}

// possible picks one event of each set in an order that some run could take. It
// stops at the first set that has none to offer.
func (t *timeline) possible(sets [][]int) (picked []int) {
	for _, set := range sets {
		next := slices.IndexFunc(set, func(j int) bool {
			return !slices.ContainsFunc(picked, func(i int) bool { return i == j || t.precedes(j, i) })
		})
		if next < 0 {
			break
		}
		picked = append(picked, set[next])
	}
	return picked
}
