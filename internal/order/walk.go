package order

import (
	"cmp"
	"container/heap"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/corelog"
)

// walk sorts the calls of one graph walk.
type walk struct {
	corelog.Walk
	groups map[groupKey]*group
	// rank is each vertex's place in the result, from 1.
	rank map[string]int
	// constant holds the function calls that needed no other call, in any walk so far.
	constant map[string]bool
}

// group is calls that run one after another, in the order in which they came.
type group struct {
	items []*Item
	// vertices holds the vertex that made the calls or, where that is not
	// known, each that may have. The group is placed at the last of them.
	vertices []string
	key      string
}

func (w *walk) sort(items []*Item) []*Item {
	configured := map[int]*Item{}
	for _, it := range items {
		if it.Call.RPC == "ConfigureProvider" {
			configured[it.Connection] = it
		}
	}
	var lookups, moves, functions, stops, rest []*Item
	for _, it := range items {
		provider := configured[it.Connection]
		switch rpc := it.Call.RPC; {
		case strings.HasPrefix(rpc, "Get") && rpc != "GetFunctions" && provider != nil:
			it.Object, rest = provider.Object, append(rest, it)
		case strings.HasPrefix(rpc, "Get"):
			lookups = append(lookups, it)
		case rpc == "CallFunction":
			functions = append(functions, it)
		case rpc == "StopProvider":
			stops = append(stops, it)
		case it.Prelude || rpc == "MoveResourceState":
			moves = append(moves, it)
		default:
			rest = append(rest, it)
		}
	}
	for _, loose := range [][]*Item{moves, functions, stops} {
		slices.SortStableFunc(loose, byContent)
	}

	w.group(rest)
	walked := w.visit()
	for _, it := range walked {
		if len(it.after) == 0 {
			it.after = slices.DeleteFunc(slices.Clone(moves), func(m *Item) bool { return !m.Prelude })
		}
	}
	out := slices.Concat(moves, w.placeFunctions(functions, walked))
	for _, it := range stops {
		it.after = sinks(out)
	}
	return placeLookups(lookups, append(out, stops...))
}

// placeLookups puts first the calls with which Terraform learns of a provider,
// each connection's in their own order.
func placeLookups(lookups, others []*Item) []*Item {
	first := map[int]*Item{}
	for _, it := range lookups {
		first[it.Connection] = cmp.Or(first[it.Connection], it)
	}
	slices.SortStableFunc(lookups, func(a, b *Item) int { return byContent(first[a.Connection], first[b.Connection]) })

	last := map[int]*Item{}
	all := slices.Concat(lookups, others)
	for i, it := range all {
		if earlier := last[it.Connection]; earlier != nil && (earlier.Call.RPC != "GetFunctions" || it.Call.RPC == "CallFunction") {
			it.after = append(slices.Clip(it.after), earlier)
		}
		if i < len(lookups) {
			last[it.Connection] = it
		}
	}
	return all
}

// visit walks the graph: first whatever makes no call, then the smallest address.
func (w *walk) visit() []*Item {
	at, pending := map[string][]*group{}, map[*group]int{}
	var homeless []*group
	for _, g := range slices.SortedFunc(maps.Values(w.groups), func(a, b *group) int { return cmp.Compare(a.key, b.key) }) {
		pending[g] = len(g.vertices)
		for _, v := range g.vertices {
			at[v] = append(at[v], g)
		}
		if len(g.vertices) == 0 {
			homeless = append(homeless, g)
		}
	}

	var out []*Item
	// done holds, for each visited vertex, the last calls of it or of what it waited for.
	done := map[string][]*Item{}
	configured := map[int]*Item{}
	emit := func(g *group, after []*Item) {
		if provider := configured[g.items[0].Connection]; len(after) == 0 && provider != nil {
			after = []*Item{provider}
		}
		for _, it := range g.items {
			it.after, after, out = after, []*Item{it}, append(out, it)
			if it.Call.RPC == "ConfigureProvider" || it.Call.RPC == "ValidateProviderConfig" {
				configured[it.Connection] = it
			}
		}
	}
	w.rank = map[string]int{}
	for _, v := range w.topological(at) {
		w.rank[v] = len(w.rank) + 1
		var awaited, own []*Item
		seen := map[*Item]bool{}
		for _, dependency := range w.Graph[v] {
			for _, it := range done[dependency] {
				if !seen[it] {
					seen[it], awaited = true, append(awaited, it)
				}
			}
		}
		for _, g := range at[v] {
			if pending[g]--; len(g.vertices) == 1 {
				emit(g, awaited)
				own = append(own, g.items[len(g.items)-1])
			} else if pending[g] == 0 {
				emit(g, nil)
			}
		}
		if done[v] = own; len(own) == 0 {
			done[v] = awaited
		}
	}
	for _, g := range homeless {
		emit(g, nil)
	}
	return out
}

var deposedKey = regexp.MustCompile(`deposed \w+\)$`)

func (w *walk) topological(at map[string][]*group) []string {
	keys := map[string]string{}
	waits, dependents := map[string]int{}, map[string][]string{}
	ready := &queue{keys: keys}
	for v, dependencies := range w.Graph {
		class, content := "0", ""
		if groups := at[v]; len(groups) > 0 {
			class, content = "2", groups[0].key
			if strings.Contains(v, `provider["`) {
				class = "1"
			} else if strings.HasSuffix(v, " (close)") {
				class = "3"
			}
		}
		keys[v] = class + addrs.SortKey(deposedKey.ReplaceAllString(v, "deposed)")) + "\x00" + content + "\x00" + v
		for _, dependency := range dependencies {
			if _, ok := w.Graph[dependency]; ok && dependency != v {
				waits[v]++
				dependents[dependency] = append(dependents[dependency], v)
			}
		}
		if waits[v] == 0 {
			heap.Push(ready, v)
		}
	}

	var sorted []string
	for len(sorted) < len(w.Graph) {
		if ready.Len() == 0 {
			// Vertices that share a name in the dump can make a cycle of it.
			blocked := slices.DeleteFunc(slices.Collect(maps.Keys(waits)), func(v string) bool { return waits[v] <= 0 })
			v := slices.MinFunc(blocked, func(a, b string) int { return cmp.Compare(keys[a], keys[b]) })
			waits[v] = 0
			heap.Push(ready, v)
		}
		v := heap.Pop(ready).(string)
		sorted = append(sorted, v)
		for _, dependent := range dependents[v] {
			if waits[dependent]--; waits[dependent] == 0 {
				heap.Push(ready, dependent)
			}
		}
	}
	return sorted
}

// queue is a heap of vertices.
type queue struct {
	vertices []string
	keys     map[string]string
}

func (q *queue) Len() int           { return len(q.vertices) }
func (q *queue) Less(i, j int) bool { return q.keys[q.vertices[i]] < q.keys[q.vertices[j]] }
func (q *queue) Swap(i, j int)      { q.vertices[i], q.vertices[j] = q.vertices[j], q.vertices[i] }
func (q *queue) Push(v any)         { q.vertices = append(q.vertices, v.(string)) }
func (q *queue) Pop() any {
	v := q.vertices[len(q.vertices)-1]
	q.vertices = q.vertices[:len(q.vertices)-1]
	return v
}
