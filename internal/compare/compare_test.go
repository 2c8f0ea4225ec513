package compare

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

var (
	terraform = trace.Engine{Name: "terraform", Version: "1.15.5"}
	tofu      = trace.Engine{Name: "opentofu", Version: "1.11.5"}
)

// pageOf returns a page with steps on lines 10, 20 and so on. A name that ends
// in "!" counts as chosen by the author.
func pageOf(names ...string) *page.Page {
	pg := &page.Page{Path: "content/a.md"}
	for i, name := range names {
		pg.Steps = append(pg.Steps, &page.Step{Name: name, Named: strings.HasSuffix(name, "!"), Line: 10 * (i + 1)})
	}
	return pg
}

// reads returns a step that reads these objects, in an order that is guaranteed or not.
func reads(guaranteed bool, names ...string) trace.Step {
	s := trace.Step{Command: "plan", OK: true}
	for i, name := range names {
		c := trace.Call{
			Process: 1, Walk: 1, Phase: "plan", Provider: "demo", RPC: "ReadResource", Type: "demo_server",
			Address: "demo_server." + name, Request: trace.Object{"private": "p"}, Methods: []trace.Method{{Name: "Read"}},
		}
		if guaranteed && i > 0 {
			c.After = []int{i - 1}
		}
		s.Calls = append(s.Calls, c)
	}
	return s
}

func TestWhatIsSaidOfAStep(t *testing.T) {
	edited := func(edit func(*trace.Step)) trace.Step {
		s := reads(false, "a")
		edit(&s)
		return s
	}
	printing := func(text string) trace.Step { return edited(func(s *trace.Step) { s.Output = text }) }
	one := reads(false, "a")
	for name, tc := range map[string]struct {
		base, other trace.Step
		want        string
	}{
		"equal":            {one, one, ""},
		"unordered calls":  {reads(false, "a", "b"), reads(false, "b", "a"), ""},
		"address not told": {one, edited(func(s *trace.Step) { s.Calls[0].Address = "" }), ""},
		"name and wrapping": {
			printing("Terraform has compared your real infrastructure against your configuration\nand found no differences."),
			printing("OpenTofu has compared your real infrastructure against your configuration and\nfound no differences."), "",
		},
		"guaranteed order": {reads(true, "a", "b"), reads(true, "b", "a"), "calls Read for demo_server.b before Read for demo_server.a"},
		"count":            {one, reads(false, "a", "a"), "calls Read twice in the plan phase, not once"},
		"value": {
			one, edited(func(s *trace.Step) { s.Calls[0].Request["private"] = nil }), `sends ReadResource with private = null, not "p"`,
		},
		"failure": {one, edited(func(s *trace.Step) {
			s.OK, s.Calls, s.Diagnostics = false, nil, []trace.Diagnostic{{Severity: "error", Summary: "Unsupported\x1b block"}}
		}), `fails with "Unsupported\x1b block"`},
		"state": {
			one, edited(func(s *trace.Step) { s.State = map[string]trace.Object{"demo_server.a": {}} }), "leaves demo_server.a in the state",
		},
		"own words are quoted as printed": {
			printing("Terraform stops."), printing("OpenTofu goes on."), "prints `OpenTofu goes on.` where Terraform 1.15.5 prints `Terraform stops.`",
		},
		"run there only": {trace.Step{Skipped: "requires opentofu"}, one, "runs this step, which Terraform 1.15.5 does not"},
	} {
		t.Run(name, func(t *testing.T) {
			got := Page(pageOf("x"), &trace.Page{Engine: terraform, Steps: []trace.Step{tc.base}}, &trace.Page{Engine: tofu, Steps: []trace.Step{tc.other}})[1:]
			if tc.want == "" && len(got) == 0 {
				return
			}
			if len(got) != 1 || !slices.Equal(got[0].Sentences, []string{"OpenTofu 1.11.5 " + tc.want + "."}) || got[0].Diff == "" {
				t.Errorf("got %+v", got)
			}
		})
	}
}

// recorded returns the differences of a page of which one step reads twice on OpenTofu.
func recorded(step string) []trace.Difference {
	return []trace.Difference{
		{Engine: tofu, Sentences: []string{"OpenTofu 1.11.5 has a habit."}},
		{Engine: tofu, Step: step, Sentences: []string{"OpenTofu 1.11.5 reads twice."}, Diff: "--- a\n+++ b\n  plan\n+   Read"},
	}
}

func TestCheck(t *testing.T) {
	file := string(Encode(pageOf("a", "b"), terraform, recorded("b")))
	otherDiff := recorded("b")
	otherDiff[1].Diff += "\n+   Read"
	for name, tc := range map[string]struct {
		page   *page.Page
		actual []trace.Difference
		file   string
		want   []string
	}{
		"as recorded":      {pageOf("a", "b"), recorded("b"), file, nil},
		"CRLF and BOM":     {pageOf("a", "b"), recorded("b"), "\uFEFF" + strings.ReplaceAll(file, "\n", "\r\n"), nil},
		"reworded heading": {pageOf("b", "c"), recorded("c"), file, nil},
		"inserted step":    {pageOf("new", "a", "b"), recorded("b"), file, nil},
		"gone":             {pageOf("a", "b"), recorded("b")[:1], file, []string{"20 drift No longer true: OpenTofu 1.11.5 reads twice"}},
		"moved":            {pageOf("a", "b"), recorded("a"), file, []string{"10 drift Not recorded: OpenTofu", "20 drift No longer true"}},
		"details":          {pageOf("a", "b"), otherDiff, file, []string{"20 drift The details of how OpenTofu 1.11.5 differs"}},
		"habit":            {pageOf("a", "b"), recorded("b"), strings.Replace(file, "a habit", "none", 1), []string{"10 drift Not recorded"}},
		"step removed":     {pageOf("a"), recorded("b")[:1], file, []string{"0 orphaned A difference on OpenTofu 1.11.5"}},
		"other engine": {
			pageOf("a", "b"), []trace.Difference{{Engine: terraform}}, file,
			[]string{"0 orphaned Differences are recorded for OpenTofu", "0 missing No comparison with Terraform 1.15.5"},
		},
		"conflict": {pageOf("a", "b"), recorded("b"), file + "=======\n", []string{"14 damaged The file is damaged: it holds the markers"}},
	} {
		t.Run(name, func(t *testing.T) {
			findings, err := Check(tc.page, terraform, tc.actual, []byte(tc.file))
			var got []string
			for _, f := range findings {
				got = append(got, fmt.Sprint(f.Line, " ", f.Kind, " ", f.Message))
			}
			if err != nil || !slices.EqualFunc(got, tc.want, strings.HasPrefix) {
				t.Errorf("got %q, %v\nwant %q", got, err, tc.want)
			}
		})
	}
	if _, err := Check(pageOf("a"), terraform, nil, []byte("format: 2\n")); problem.In(err) == nil {
		t.Errorf("a newer format gives %v", err)
	}
}

// The file in testdata/format1 must never change: every later tfrun has to read it.
func TestFormat1StaysReadable(t *testing.T) {
	source, err := os.ReadFile("testdata/format1/page.md")
	if err != nil {
		t.Fatal(err)
	}
	pg, err := page.Parse("page.md", "page", source)
	if err != nil {
		t.Fatal(err)
	}
	got, err := Load("testdata/format1", pg)
	if err != nil || len(got) != 4 {
		t.Fatalf("got %+v, %v", got, err)
	}
	if habits, step, skipped := got[0], got[1], got[2]; habits.Step != "" || len(habits.Sentences) != 3 ||
		step.Step != "again" || step.Engine.Version != "1.5.7" || !strings.Contains(step.Diff, "\n- apply phase") || !skipped.NotRun {
		t.Errorf("got %+v", got)
	}
}
