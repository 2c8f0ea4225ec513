package snapshot

import (
	"strings"
	"testing"

	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// randomRun has a pet whose id flows into a server, an API and an output, and
// values with no origin in state: a stamp in an answer and in private state.
func randomRun(pet, stamp string) *trace.Page {
	s := update("create", "for-"+pet)
	s.Calls = append([]trace.Call{{
		Phase: "apply", RPC: "ApplyResourceChange", Address: `module.m.random_pet.name["a"]`,
		Response: trace.Object{"new_state": trace.Object{"id": pet, "prefix": "same"}, "private": trace.Object{"nonce": "n" + stamp + stamp}},
	}}, s.Calls...)
	s.Calls[1+applyCall].Methods[0].Requests[0].Response = trace.Object{"size": "for-" + pet, "served_at": stamp}
	s.Outputs = trace.Object{"greeting": "hello " + pet}
	return traceOf(update("steady", "small"), s, s)
}

func TestUnstableSuggestsOnlyWhereValuesComeFrom(t *testing.T) {
	first, second := randomRun("happy-cat", "12:00:01"), randomRun("calm-dog", "12:00:07")
	if findings := Unstable(pageOf(first), first, first); len(findings) > 0 {
		t.Errorf("equal runs give %+v", findings)
	}
	findings := Unstable(pageOf(first), first, second)
	if len(findings) != 1 {
		t.Fatalf("got %+v", findings)
	}
	f := findings[0]
	if f.Kind != report.Unstable || f.Line != 20 || f.Accept != "" || !strings.HasPrefix(f.Detail, "--- first run\n+++ second run") {
		t.Errorf("got %+v", f)
	}
	if want := `volatile: ["random_pet.*.id", "private.nonce", "http.served_at"]`; !strings.HasSuffix(f.Hint, want) {
		t.Errorf("got %s\nwant %s", f.Hint, want)
	}
}
