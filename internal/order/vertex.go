package order

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/corelog"
	"tfrun/internal/trace"
)

// groupKey identifies a group. A call that forms a group alone is its own key.
type groupKey struct {
	vertex string
	object corelog.Object
	alone  *Item
}

// group assigns each call to the vertex that made it.
func (w *walk) group(items []*Item) {
	w.groups = map[groupKey]*group{}
	applied := map[string]bool{}
	var anonymous []*Item
	var runs [][]*Item
	running := map[corelog.Object]int{}
	for _, it := range items {
		switch c := &it.Call; {
		case it.Trigger != "":
			vertex := w.actionVertex(c.Address, it.Trigger, applied[it.Trigger])
			w.add(groupKey{vertex: vertex, object: corelog.Object{Address: it.Trigger}}, it)
		case it.Object.Address == "":
			anonymous = append(anonymous, it)
		case c.RPC == "CloseEphemeralResource":
			// The instances of a block are closed at the same time.
			w.add(groupKey{vertex: w.vertexOf(it.Object, "close"), object: it.Object, alone: it}, it)
		default:
			// An apply ends the work of a vertex; a replacement has two.
			if running[it.Object] == 0 {
				runs = append(runs, nil)
				running[it.Object] = len(runs)
			}
			runs[running[it.Object]-1] = append(runs[running[it.Object]-1], it)
			if c.RPC == "ApplyResourceChange" {
				delete(running, it.Object)
				applied[it.Object.Address] = applied[it.Object.Address] || c.Operation() != "delete"
			}
		}
	}
	for _, run := range runs {
		last := run[len(run)-1]
		w.add(groupKey{vertex: w.vertexOf(last.Object, last.Call.Operation()), object: last.Object}, run...)
	}
	w.groupAnonymous(anonymous)
}

func (w *walk) add(key groupKey, items ...*Item) {
	g := w.groups[key]
	if g == nil {
		deposed := key.object.DeposedKey != ""
		g = &group{key: fmt.Sprint(addrs.SortKey(key.object.Address), "\x00", deposed, items[0].content)}
		if key.vertex != "" {
			g.vertices = []string{key.vertex}
		}
		w.groups[key] = g
	}
	g.items = append(g.items, items...)
}

// groupAnonymous handles calls whose object is not known, by their type. If one
// block of that type made each kind of call once, they are its calls, in order.
func (w *walk) groupAnonymous(items []*Item) {
	type kind struct{ source, typeName, rpc string }
	counts, candidates := map[kind]int{}, map[kind][]string{}
	for _, it := range items {
		k := kind{it.Source, it.Call.Type, it.Call.RPC}
		if counts[k]++; counts[k] == 1 {
			candidates[k] = w.candidates(it)
		}
	}
	for _, it := range items {
		k := kind{it.Source, it.Call.Type, it.Call.RPC}
		vertices := candidates[k]
		if len(vertices) == 1 && counts[k] == 1 && it.Call.RPC != "RenewEphemeralResource" {
			w.add(groupKey{vertex: vertices[0]}, it)
			continue
		}
		stage := slices.IndexFunc(trace.RPCs, func(r trace.RPC) bool { return r.Name == it.Call.RPC })
		if strings.HasPrefix(it.Call.RPC, "Validate") {
			stage = 0
		}
		w.groups[groupKey{alone: it}] = &group{items: []*Item{it}, vertices: vertices, key: fmt.Sprintf("\x00%02d%s", stage, it.content)}
	}
}

// candidates returns the vertices that can have made a call.
func (w *walk) candidates(it *Item) []string {
	rpc, _ := trace.LookupRPC(it.Call.RPC)
	closes := rpc.Name == "CloseEphemeralResource" || rpc.Name == "RenewEphemeralResource"
	var found []string
	for v := range w.Graph {
		kind, name := addrs.Type(v)
		switch {
		case strings.HasSuffix(v, " (close)") != closes:
		case rpc.Kind == "provider":
			// The source may lack the registry's name, which depends on the engine.
			if strings.Contains(v, `"`+it.Source+`"]`) || strings.Contains(v, `/`+it.Source+`"]`) {
				found = append(found, v)
			}
		case kind == rpc.Kind && name == it.Call.Type:
			if triggered := rpc.Name == "PlanAction" || rpc.Name == "InvokeAction"; !triggered || strings.Contains(v, " triggered by ") {
				found = append(found, v)
			}
		}
	}
	return found
}

// vertexOf returns the vertex that does an operation on an object, or nothing.
func (w *walk) vertexOf(o corelog.Object, operation string) string {
	block := addrs.Keyless(o.Address)
	suffixes := []string{"", " (orphan)", " (forget)", " (destroy)", " (expand)"}
	switch {
	case operation == "close":
		suffixes = []string{" (close)"}
	case o.DeposedKey != "":
		suffixes = []string{" (destroy deposed " + o.DeposedKey + ")", " (deposed " + o.DeposedKey + ")", " (forget deposed " + o.DeposedKey + ")"}
	case operation == "delete":
		suffixes = []string{" (destroy)", " (orphan)", "", " (expand)"}
	}
	for _, name := range []string{o.Address, block} {
		for _, suffix := range suffixes {
			if _, ok := w.Graph[name+suffix]; ok {
				return name + suffix
			}
		}
	}
	return ""
}

// actionVertex returns the vertex that invokes an action for a trigger, before
// or after the trigger's own change.
func (w *walk) actionVertex(action, trigger string, applied bool) string {
	name := addrs.Keyless(action)
	if trigger != action {
		name += " triggered by " + addrs.Keyless(trigger)
	}
	when := map[bool]string{false: "before", true: "after"}[applied]
	for _, suffix := range []string{" (apply - " + when + ")", " (apply)", " (invoke)", " (expand)"} {
		if _, ok := w.Graph[name+suffix]; ok {
			return name + suffix
		}
	}
	return ""
}
