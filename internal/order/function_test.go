package order

import (
	"cmp"
	"strings"
	"testing"

	"tfrun/internal/corelog"
	"tfrun/internal/trace"
)

func TestAFunctionCallFollowsWhatMadeItsArgument(t *testing.T) {
	returns := func(rpc, address, value string) trace.Call {
		return trace.Call{Walk: 2, RPC: rpc, Address: address, Response: trace.Object{"new_state": trace.Object{"id": value}}}
	}
	function := func(walk int, argument string) trace.Call {
		return trace.Call{Walk: walk, RPC: "CallFunction", Type: "f", Request: trace.Object{"arguments": []trace.Value{argument}}}
	}
	const read, noon, later = "ReadResource", "2030-01-01T12:00:00Z", "2030-01-01T12:00:01Z"
	for name, test := range map[string]struct {
		calls []trace.Call
		want  string
	}{
		"all calls for the object": {
			[]trace.Call{returns(read, "r.a", "a-1"), returns("PlanResourceChange", "r.a", "a-1"), returns(read, "r.b", "b-1"), function(2, "a-1")},
			"r.a r.a f r.b",
		},
		"a constant that equals a result": {[]trace.Call{function(1, "a-1"), returns(read, "r.a", "a-1"), function(2, "a-1")}, "f f r.a"},
		"equal times":                     {[]trace.Call{returns(read, "r.a", noon), returns(read, "r.b", noon), function(2, noon)}, "r.a r.b f"},
		"different times":                 {[]trace.Call{returns(read, "r.a", noon), returns(read, "r.b", later), function(2, noon)}, "r.a r.b f"},
	} {
		var items []*Item
		for _, c := range test.calls {
			items = append(items, &Item{Call: c, Object: corelog.Object{Address: c.Address}})
		}
		sorted, _ := Sort(items, []corelog.Walk{{}, {Graph: map[string][]string{"r.a": nil, "r.b": nil}}})
		var got []string
		for _, it := range sorted {
			got = append(got, cmp.Or(it.Call.Address, it.Call.Type))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}
