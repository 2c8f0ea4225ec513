package snapshot

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/report"
	"tfrun/internal/trace"
)

func drift(t *testing.T, before, after func(*trace.Step)) report.Finding {
	t.Helper()
	was, now := update("resize", "large"), update("resize", "large")
	if before != nil {
		before(&was)
		before(&now)
	}
	after(&now)
	findings := check(t, traceOf(was), traceOf(now))
	if len(findings) != 1 {
		t.Fatalf("got %d findings, want 1: %+v", len(findings), findings)
	}
	return findings[0]
}

func set(object trace.Value, key string, v trace.Value) { object.(trace.Object)[key] = v }

func TestSentences(t *testing.T) {
	type edit = func(*trace.Step)
	warn := func(s *trace.Step) {
		s.Diagnostics = []trace.Diagnostic{{Severity: "warning", Summary: "Old size", Detail: "It is old.\nUse small."}}
	}
	second := func(s *trace.Step) {
		s.Calls = append(s.Calls, update("", "large").Calls[readCall])
		s.Calls[3].Address = "demo_server.db"
	}
	for _, tc := range []struct {
		want          string
		before, after edit
	}{
		{want: "Update is no longer called; Delete and Create are", after: func(s *trace.Step) {
			s.Calls[applyCall].Methods = []trace.Method{{Name: "Delete"}, {Name: "Create"}}
		}},
		{want: "PUT /servers/web-1 is no longer sent", after: func(s *trace.Step) { s.Calls[applyCall].Methods[0].Requests = nil }},
		{want: "PUT /servers/web-1 is no longer sent; PATCH /servers/web-1 is", after: func(s *trace.Step) {
			s.Calls[applyCall].Methods[0].Requests[0].Method = "PATCH"
		}},
		{want: `PUT /servers/web-1 is no longer sent, and the step now fails with "Broken"`, after: func(s *trace.Step) {
			s.Calls[applyCall].Methods[0].Requests = nil
			s.OK, s.Diagnostics = false, []trace.Diagnostic{{Severity: "error", Summary: "Broken"}}
		}},
		{want: "Read is now called twice, not once", after: func(s *trace.Step) { s.Calls = append(s.Calls, s.Calls[readCall]) }},
		{want: "Read is no longer called for demo_server.db", before: second, after: func(s *trace.Step) { s.Calls = s.Calls[:3] }},
		{want: `PlanModifyString on id ("Keeps the id.") is no longer called`, after: func(s *trace.Step) {
			s.Calls[planCall].Methods = s.Calls[planCall].Methods[1:]
		}},
		{want: "PlanResourceChange is now called twice, not once", after: func(s *trace.Step) { s.Calls = append(s.Calls, s.Calls[planCall]) }},
		{want: `ReadResource (Read) for demo_server.web now returns new_state.size = "", not "small"`, after: func(s *trace.Step) {
			set(s.Calls[readCall].Response["new_state"], "size", "")
			s.Calls = append(s.Calls, s.Calls[planCall])
		}},
		{want: "StopProvider is now called", after: func(s *trace.Step) {
			s.Calls = append(s.Calls, trace.Call{Phase: "apply", RPC: "StopProvider"})
		}},
		{want: "Update now comes before Read", after: func(s *trace.Step) { slices.Reverse(s.Calls) }},
		{
			want:  "ApplyResourceChange for demo_server.web is now called in process 3 during apply, not in process 2 during apply",
			after: func(s *trace.Step) { s.Calls[applyCall].Process++ },
		},
		{want: "ReadResource (Read) for demo_server.web now returns new_state.tags = [], not null", after: func(s *trace.Step) {
			set(s.Calls[readCall].Response["new_state"], "tags", []trace.Value{})
		}},
		{want: `PlanResourceChange for demo_server.web now returns planned_state.id = (unknown), not "web-1"`, after: func(s *trace.Step) {
			set(s.Calls[planCall].Response["planned_state"], "id", trace.Unknown())
		}},
		{want: `PUT /servers/web-1 now sends size = 1, not "large"`, after: func(s *trace.Step) {
			set(s.Calls[applyCall].Methods[0].Requests[0].Body, "size", json.Number("1"))
		}},
		{want: "PUT /servers/web-1 now gets no answer, not 200", after: func(s *trace.Step) { s.Calls[applyCall].Methods[0].Requests[0].Status = 0 }},
		{
			want:   `ReadResource (Read) for demo_server.web now returns no private.etag, which was "1"`,
			before: func(s *trace.Step) { s.Calls[readCall].Response["private"] = trace.Object{"etag": "1"} },
			after:  func(s *trace.Step) { s.Calls[readCall].Response["private"] = trace.Object{"version": "1"} },
		},
		{want: `The warning "Old size" is new`, after: warn},
		{want: `The warning "Old size" is gone`, before: warn, after: func(s *trace.Step) { s.Diagnostics = nil }},
		{want: "The warning \"Old size\" now says `Use tiny.`, not `Use small.`", before: warn, after: func(s *trace.Step) {
			s.Diagnostics[0].Detail = "It is old.\nUse tiny."
		}},
		{want: "The action for demo_server.web is now replace, not update", after: func(s *trace.Step) { s.Actions["demo_server.web"] = "replace" }},
		{want: "The state no longer holds demo_server.web", after: func(s *trace.Step) { s.State = nil }},
		{want: "The state file's entry for demo_server.web now has tainted = true, which was absent", after: func(s *trace.Step) {
			s.Stored = map[string]trace.Stored{"demo_server.web": {Tainted: true}}
		}},
		{want: `The outputs now have id = "x", which was absent`, after: func(s *trace.Step) { s.Outputs = trace.Object{"id": "x"} }},
		{want: `The API's /servers/web-1 now has size = "", not "large"`, after: func(s *trace.Step) { s.Remote["/servers/web-1"]["size"] = "" }},
		{want: "The command now also prints `Bye.`", after: func(s *trace.Step) { s.Output += "Bye." }},
		{want: `The command is now "apply -refresh=false", not "apply"`, after: func(s *trace.Step) { s.Args = []string{"-refresh=false"} }},
		{want: "The step is no longer run", after: func(s *trace.Step) { s.Skipped = "needs a later engine" }},
	} {
		t.Run(tc.want, func(t *testing.T) {
			if f := drift(t, tc.before, tc.after); f.Message != tc.want {
				t.Errorf("got %q\n%s", f.Message, f.Detail)
			}
		})
	}
}

func TestFindingHasAllThatAReportNeeds(t *testing.T) {
	got := drift(t, nil, func(s *trace.Step) {
		s.Calls[applyCall].Methods[0].Requests = nil
		s.Remote["/servers/web-1"]["size"] = "small"
	})
	want := report.Finding{
		Kind: report.Drift, File: "content/a b.md", Line: 10, Step: "resize", Accept: "tfrun update 'content/a b.md'",
		Message: "PUT /servers/web-1 is no longer sent",
		Also:    []string{`The API's /servers/web-1 now has size = "small", not "large"`},
		Detail: `--- documented
+++ actual
  apply phase: process 2 of demo, walk 2
    ApplyResourceChange (update): demo_server.web
      Update()
-       PUT /servers/web-1: 200
-         > body: {size = "large"}
  api
-   /servers/web-1: {id = "web-1", name = "web", size = "large", tags = null}
+   /servers/web-1: {id = "web-1", name = "web", size = "small", tags = null}`,
	}
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

func TestDiffStaysShortAndShowsTheChangeThatIsNamed(t *testing.T) {
	long := strings.Repeat("x", 5000)
	f := drift(t, func(s *trace.Step) { s.Output = strings.Repeat("same\nold\n", 30) + long }, func(s *trace.Step) {
		s.Output = strings.Repeat("same\nnew\n", 30) + long + "!"
		s.Calls[applyCall].Methods[0].Requests = nil
	})
	if strings.Count(f.Detail, "\n") > 24 || len(f.Detail) > 2000 || !strings.Contains(f.Detail, "-       PUT /servers/web-1") {
		t.Errorf("got\n%s", f.Detail)
	}
}

func TestAValueIsToldOnlyWhereItFirstChanges(t *testing.T) {
	f := drift(t, nil, func(s *trace.Step) { *s = update("resize", "huge") })
	want := `PlanResourceChange for demo_server.web now receives proposed_new_state.size = "huge", not "large"`
	if f.Message != want || len(f.Also) > 0 {
		t.Errorf("got %q, also %q", f.Message, f.Also)
	}
}
