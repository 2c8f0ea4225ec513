package snapshot

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tfrun/internal/page"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

var engine = trace.Engine{Name: "terraform", Version: "1.15.5"}

func server(size string) trace.Object {
	return trace.Object{"id": "web-1", "name": "web", "size": size, "tags": nil}
}

// The indexes of the calls of update.
const (
	readCall = iota
	planCall
	applyCall
)

// update returns a step that resizes a server. A name that ends in "!" counts
// as chosen by the author.
func update(name, size string) trace.Step {
	call := func(process int, phase, rpc string, request, response trace.Object, methods ...trace.Method) trace.Call {
		return trace.Call{
			Process: process, Walk: process, Phase: phase, Provider: "demo", RPC: rpc, Type: "demo_server",
			Address: "demo_server.web", Request: request, Response: response, Methods: methods,
		}
	}
	get := trace.Request{Method: "GET", Path: "/servers/web-1", Status: 200, Response: server("small")}
	put := trace.Request{Method: "PUT", Path: "/servers/web-1", Status: 200, Body: trace.Object{"size": size}}
	return trace.Step{
		Name: name, Scenario: "main", Command: "apply", OK: true,
		Actions: map[string]string{"demo_server.web": "update"},
		Output:  "Plan: 0 to add, 1 to change, 0 to destroy.\n\nApply complete!\n",
		State:   map[string]trace.Object{"demo_server.web": server(size)},
		Remote:  map[string]trace.Object{"/servers/web-1": server(size)},
		Calls: []trace.Call{
			call(1, "plan", "ReadResource", trace.Object{"current_state": server("small")}, trace.Object{"new_state": server("small")},
				trace.Method{Name: "Read", Requests: []trace.Request{get}}),
			call(1, "plan", "PlanResourceChange",
				trace.Object{"prior_state": server("small"), "proposed_new_state": server(size)}, trace.Object{"planned_state": server(size)},
				trace.Method{Name: "PlanModifyString", Path: "id", Description: "Keeps the id."}, trace.Method{Name: "ModifyPlan"}),
			call(2, "apply", "ApplyResourceChange",
				trace.Object{"prior_state": server("small"), "planned_state": server(size)}, trace.Object{"new_state": server(size)},
				trace.Method{Name: "Update", Source: "demo.serverResource.Update", Requests: []trace.Request{put}}),
		},
	}
}

func traceOf(steps ...trace.Step) *trace.Page {
	return &trace.Page{Format: trace.Format, Engine: engine, Steps: steps}
}

// pageOf returns the page of a trace, with its steps on lines 10, 20 and so on.
func pageOf(tr *trace.Page) *page.Page {
	pg := &page.Page{Path: "content/a b.md"}
	for i, s := range tr.Steps {
		pg.Steps = append(pg.Steps, &page.Step{Name: s.Name, Named: strings.HasSuffix(s.Name, "!"), Line: 10 * (i + 1)})
	}
	return pg
}

func check(t *testing.T, documented, actual *trace.Page) []report.Finding {
	t.Helper()
	findings, err := Check(pageOf(actual), actual, Encode(documented))
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

// steps reads "a b x!=c other/d": a step for each word, which gives its size,
// after a scenario and a chosen name. Default names count up as a page's do.
func steps(words string) *trace.Page {
	tr := traceOf()
	for i, word := range strings.Fields(words) {
		scenario, name := "main", fmt.Sprint("apply-", i+1)
		if before, after, ok := strings.Cut(word, "/"); ok {
			scenario, word = before, after
		}
		if before, after, ok := strings.Cut(word, "="); ok {
			name, word = before, after
		}
		s := update(name, word)
		s.Scenario = scenario
		tr.Steps = append(tr.Steps, s)
	}
	return tr
}

func TestOnlyTheEditedStepIsReported(t *testing.T) {
	for _, tc := range []struct {
		name, documented, actual string
		want                     []string
	}{
		{"same", "a b c", "a b c", nil},
		{"reworded headings", "one=a two=b", "uno=a dos=b", nil},
		{"name dropped", "x!=a b", "a b", nil},
		{"scenario renamed", "a old/b old/c", "a new/b new/c", nil},
		{"scenarios swapped on the page", "x/a x/b y/c", "y/c x/a x/b", nil},
		{"inserted first", "a b c", "n a b c", []string{"10 missing"}},
		{"inserted between", "a b c d", "a n b c d", []string{"20 missing"}},
		{"inserted twin", "a b", "a b b", []string{"30 missing"}},
		{"inserted named", "a b", "a x!=n b", []string{"20 missing"}},
		{"inserted scenario", "a b", "new/n a b", []string{"10 missing"}},
		{"removed", "a b c d", "a c d", []string{"10 orphaned"}},
		{"removed and inserted", "a b c d e f", "b c d e f n", []string{"60 missing", "10 orphaned"}},
		{"moved down", "a b c d", "b c d a", []string{"40 drift"}},
		{"moved up", "a b c d", "a d b c", []string{"20 drift"}},
		{"named moved", "x!=a b c", "b c x!=a", []string{"30 drift"}},
		{"named moved to another scenario", "a x!=b y/c", "a y/x!=b y/c", []string{"20 drift"}},
		{"changed", "a b c", "a n c", []string{"20 drift"}},
		{"all changed", "a b", "n m", []string{"10 drift", "20 drift"}},
		{"renamed", "x!=a b", "y!=a b", []string{"10 missing"}},
		{"named replaced", "x!=a b", "y!=n b", []string{"10 missing", "10 orphaned"}},
		{"named steps trade behaviour", "x!=a y!=b", "x!=b y!=a", []string{"10 drift", "20 drift"}},
		{"scenarios trade behaviour", "x/a y/b", "x/b y/a", []string{"10 drift", "20 drift"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var got []string
			findings := check(t, steps(tc.documented), steps(tc.actual))
			for _, f := range findings {
				got = append(got, fmt.Sprint(f.Line, " ", f.Kind))
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("got %q, want %q\n%+v", got, tc.want, findings)
			}
		})
	}
}

func diffOf(want, got []byte) string {
	return Diff{WasLabel: "want", NowLabel: "got"}.Of(strings.Split(string(want), "\n"), strings.Split(string(got), "\n"))
}

// Whatever steps a page has, twins among them, one edit gives one finding, and
// no page passes against the snapshot of another.
func TestOneEditIsOneFinding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		was := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "d"}), 2, 8).Draw(t, "steps")
		now, at := slices.Clone(was), rapid.IntRange(0, len(was)-1).Draw(t, "at")
		switch rapid.SampledFrom([]string{"insert", "remove", "change", "move"}).Draw(t, "edit") {
		case "insert":
			now = slices.Insert(now, at, rapid.SampledFrom([]string{"a", "new"}).Draw(t, "inserted"))
		case "remove":
			now = slices.Delete(now, at, at+1)
		case "change":
			now[at] = "new"
		case "move":
			now = slices.Insert(slices.Delete(now, at, at+1), rapid.IntRange(0, len(was)-1).Draw(t, "to"), was[at])
		}
		want := 1
		if slices.Equal(was, now) {
			want = 0
		}
		actual := steps(strings.Join(now, " "))
		if findings, err := Check(pageOf(actual), actual, Encode(steps(strings.Join(was, " ")))); len(findings) != want || err != nil {
			t.Fatalf("%q against %q gives %+v, %v", now, was, findings, err)
		}
	})
}
