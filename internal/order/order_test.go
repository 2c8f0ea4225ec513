package order

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tfrun/internal/corelog"
	"tfrun/internal/trace"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // A later -rapid.seed overrides it.
	os.Exit(m.Run())
}

// drawGraph returns a graph in which some vertices are resources that make two
// calls, and the others, like locals, make none.
func drawGraph(t *rapid.T) map[string][]string {
	graph := map[string][]string{}
	var earlier []string
	for _, n := range rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7, 10, 11}).Draw(t, "vertices") {
		v := fmt.Sprintf(rapid.SampledFrom([]string{"demo_server.r[%d]", "demo_server.r[%d]", "local.l%d"}).Draw(t, "kind"), n)
		graph[v] = slices.DeleteFunc(slices.Clone(earlier), func(string) bool { return rapid.IntRange(0, 4).Draw(t, "edge") > 0 })
		earlier = append(earlier, v)
	}
	return graph
}

// drawWalk returns the calls of one walk that Terraform could take.
func drawWalk(t *rapid.T, graph map[string][]string) []*Item {
	var items []*Item
	connection := rapid.IntRange(0, 9).Draw(t, "connection")
	for done := map[string]bool{}; len(done) < len(graph); {
		var ready []string
		for v, dependencies := range graph {
			if !done[v] && !slices.ContainsFunc(dependencies, func(d string) bool { return !done[d] }) {
				ready = append(ready, v)
			}
		}
		slices.Sort(ready)
		v := rapid.SampledFrom(ready).Draw(t, "next")
		if done[v] = true; v[0] == 'l' {
			continue
		}
		for _, rpc := range []string{"PlanResourceChange", "ApplyResourceChange"} {
			request := trace.Object{"planned_state": trace.Object{}, "proposed_new_state": trace.Object{}}
			call := trace.Call{Walk: 1, RPC: rpc, Type: "demo_server", Address: v, Request: request}
			items = append(items, &Item{Call: call, Connection: connection, Object: corelog.Object{Address: v}})
		}
	}
	return items
}

func reaches(graph map[string][]string, from, to string) bool {
	return slices.ContainsFunc(graph[from], func(d string) bool { return d == to || reaches(graph, d, to) })
}

func TestEveryWalkOfAGraphSortsAlikeAndKeepsExactlyItsGuarantees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		graph := drawGraph(t)
		sorted := func() (step trace.Step) {
			items, _ := Sort(drawWalk(t, graph), []corelog.Walk{{Phase: trace.PhaseApply, Graph: graph}})
			for _, it := range items {
				step.Calls = append(step.Calls, it.Call)
			}
			return step
		}
		step := sorted()
		if other := sorted(); fmt.Sprint(step.Calls) != fmt.Sprint(other.Calls) {
			t.Fatalf("two walks sort differently:\n%v\n%v", step.Calls, other.Calls)
		}
		order := step.Order()
		for i, a := range step.Calls {
			for j, b := range step.Calls {
				guaranteed := reaches(graph, b.Address, a.Address) || a.Address == b.Address && a.RPC > b.RPC
				if order.Precedes(i, j) != guaranteed || guaranteed && i > j {
					t.Fatalf("%s %s before %s %s: guaranteed %v, recorded %v", a.RPC, a.Address, b.RPC, b.Address, guaranteed, order.Precedes(i, j))
				}
			}
		}
	})
}

func TestACycleInTheDumpLosesNoCall(t *testing.T) {
	graph := map[string][]string{"demo_server.a": {"demo_server.b"}, "demo_server.b": {"demo_server.a"}}
	var items []*Item
	for _, address := range []string{"demo_server.b", "demo_server.a", "demo_server.unknown"} {
		items = append(items, &Item{Call: trace.Call{Walk: 1, RPC: "ReadResource"}, Object: corelog.Object{Address: address}})
	}
	sorted, _ := Sort(items, []corelog.Walk{{Phase: trace.PhasePlan, Graph: graph}})
	if !slices.Equal(sorted, []*Item{items[1], items[0], items[2]}) {
		t.Errorf("got %v", sorted)
	}
}
