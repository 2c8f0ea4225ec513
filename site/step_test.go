package site

import (
	"flag"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"pgregory.net/rapid"

	"tfrun/internal/report"
	"tfrun/internal/trace"
)

func init() {
	_ = flag.Set("rapid.seed", "1") // A later -rapid.seed overrides it.
}

var anyTag = regexp.MustCompile(`<[^>]*>`)

func withoutTags[T ~string | ~[]byte](markup T) string {
	return html.UnescapeString(anyTag.ReplaceAllString(string(markup), ""))
}

func TestStepsSayWhatHappened(t *testing.T) {
	files := testGuide(t)
	wantText(t, withoutTags(files["steps/server/index.html"]),
		"demo_server.web create: ModifyPlan → Create", "demo_server.web update in place: Read → ModifyPlan → Update",
		"PATCH /servers/web-1 200", "/servers/web-1 differs from the API", "/servers/stray-1 only in the API",
		"Not run: requires terraform >= 99", "Address unknown", "Recorded with Terraform 1.15.5", "!unordered")
	wantText(t, withoutTags(files["steps/failure/index.html"]),
		"Error: Provider produced inconsistent result after apply", "tainted", "Only logged", "See call", "First difference")
	wantText(t, withoutTags(files["steps/values/index.html"]), "Set-up", "are unordered", "May run before or after call", "sensitive")
	if n := strings.Count(string(files["steps/server/index.html"]), `id="go-demo.serverResource.Read"`); n != 1 {
		t.Errorf("the page holds the source of Read %d times", n)
	}
}

func TestFaultsFindingsAndDifferencesStandAtTheirStep(t *testing.T) {
	in := testGuideInput(t)
	p := pageOf(t, in, "steps/server")
	s := &p.Trace.Steps[1]
	s.OK, s.Fault, s.Stack = false, "the provider crashed", "goroutine 1 [running]"
	s.Calls[6].Methods[1].Inferred = true
	p.Findings = []report.Finding{
		{Kind: report.Drift, Step: "resize", Message: "Update is no longer called.", Detail: "- Update", Accept: "tfrun update"},
		{Kind: report.Orphaned, Step: "gone", Message: "The step is gone."},
	}
	p.Differences = []trace.Difference{
		{Sentences: []string{"A habit."}},
		{Step: "resize", Engine: trace.Engine{Name: "opentofu", Version: "1.11.5"}, Sentences: []string{"OpenTofu reads twice."}},
	}
	in.Pages = []Page{*p}
	parts := strings.Split(string(mustBuild(t, in)["steps/server/index.html"]), `<div class="step" `)
	wantText(t, parts[0], "The step is gone.", "!no longer called", "!A habit.")
	wantText(t, parts[1], "!finding", "!OpenTofu", "!inferred")
	wantText(t, withoutTags(parts[2]), "Update is no longer called.", "tfrun update", "OpenTofu reads twice.",
		"No result: the provider crashed", "goroutine 1 [running]", "Read inferred")
}

func TestValuesAreToldApart(t *testing.T) {
	seen := map[string]bool{}
	for _, v := range []trace.Value{nil, "", "null", "unknown", []trace.Value{}, trace.Object{}, trace.Unknown(), trace.Sensitive(), "sensitive", false, "false"} {
		if text := withoutTags(valueHTML(v)); seen[text] {
			t.Errorf("%s looks like another value", text)
		} else {
			seen[text] = true
		}
	}
}

func TestTableMarksWhatEachColumnChanged(t *testing.T) {
	table, sent, returned := callValues(&trace.Call{
		RPC: "PlanResourceChange",
		Request: trace.Object{
			"config":             trace.Object{"id": nil, "tags": trace.Object{"a": "2"}},
			"prior_state":        trace.Object{"id": "x", "tags": nil},
			"proposed_new_state": trace.Object{"id": "x", "tags": trace.Object{"a": "2"}},
			"prior_private":      trace.Object{"etag": "1"},
		},
		Response: trace.Object{"planned_state": trace.Object{"id": trace.Unknown(), "tags": trace.Object{"a": "2"}}},
	})
	var got []string
	for _, row := range table.Rows {
		cells := []string{row.Path}
		for _, c := range row.Cells {
			cells = append(cells, withoutTags(c.HTML)+strings.Replace(c.Class, "changed", "*", 1))
		}
		got = append(got, strings.Join(cells, "|"))
	}
	want := []string{`id|null|"x"|"x"|unknown*`, `tags|{1 key}|null|{1 key}*|{1 key}`, `tags.a|"2"||"2"*|"2"`}
	if !slices.Equal(got, want) || len(sent) != 1 || sent[0].Name != "prior_private" || returned != nil {
		t.Errorf("got %q, sent %v and returned %v; want %q and the private state", got, sent, returned, want)
	}
}

func TestStateIsSetBesideTheAPI(t *testing.T) {
	state := map[string]trace.Object{"demo_server.a": {"id": "a-1", "size": "s", "zone": nil, "key": trace.Sensitive()}}
	remote := func(size string) map[string]trace.Object {
		return map[string]trace.Object{"/servers/a-1": {"id": "a-1", "size": size, "zone": "", "key": "k"}}
	}
	for want, in := range map[string]stepInput{
		"":                        {Step: &trace.Step{PriorState: state, State: state, Remote: remote("s")}},
		"differs from the API":    {Step: &trace.Step{PriorState: state, State: state, Remote: remote("m")}},
		"gone from the API":       {Step: &trace.Step{PriorState: state, State: state}, Existed: map[string]bool{"/servers/a-1": true}},
		"removed added":           {Step: &trace.Step{PriorState: state, State: map[string]trace.Object{"demo_server.b": state["demo_server.a"]}, Remote: remote("s")}},
		"added":                   {Step: &trace.Step{State: state}},
		"removed only in the API": {Step: &trace.Step{PriorState: state, Remote: remote("s")}},
	} {
		var got []string
		for _, b := range newStateView(in).Badges {
			got = append(got, b.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestManyObjectsShareAnOutcome(t *testing.T) {
	s := manyResources(t, 100)
	if got := fmt.Sprint(outcomes(s)); got != "[demo_server.n[0] and 99 more: create: ModifyPlan → Create]" {
		t.Error(got)
	}
}

func TestAFailedStepSaysWhatItDidNotDo(t *testing.T) {
	s := &pageOf(t, testGuideInput(t), "steps/failure").Trace.Steps[0]
	s.Actions["demo_server.later"] = "create"
	wantText(t, fmt.Sprint(outcomes(s)), "data: create: plan → Create (rejected) demo_server.later: create, not carried out")
}

func TestImportsAndMovesAreNamed(t *testing.T) {
	for want, in := range map[string][3]string{
		"will import":              {"plan", "no-op", "import"},
		"import":                   {"import", "", "import"},
		"move and update in place": {"apply", "update", "move"},
		"no change":                {"plan", "no-op", ""},
		"will replace":             {"plan", "replace", ""},
	} {
		if got := inWords(in[0], in[1], in[2]); got != want {
			t.Errorf("%q gives %q, want %q", in, got, want)
		}
	}
}

func TestRealignmentIsNoChange(t *testing.T) {
	_, diff := fileHTML(compareFile("tf", "a = 1\n", "a    = 1\nlong = 2\n"), true)
	if diff != " a    = 1\n+long = 2\n" {
		t.Errorf("got %q", diff)
	}
}

var awkwardText = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{"a = 1", `b = "<i>"`, "}", "x {", "\n", "\n", "\n", "<<EOT", "/*", `"${`, "&amp;", "`", "```", "*", "_", "[a](b)", "# ", "|", "é", " ", "1. ", "---", "\\"}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "pieces"), "")
})

func TestTheWholeFileIsAsTyped(t *testing.T) {
	removed := regexp.MustCompile(`(?s)<del>.*?</del>`)
	rapid.Check(t, func(t *rapid.T) {
		before, after := awkwardText.Draw(t, "before")+"\n", awkwardText.Draw(t, "after")+"\n"
		markup, _ := fileHTML(compareFile("tf", before, after), true)
		if got := withoutTags(removed.ReplaceAllString(string(markup), "")); got != after {
			t.Fatalf("shown as %q", got)
		}
	})
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "x" + awkwardText.Draw(t, "text")
		inline := oneLine(strings.TrimPrefix(text, "x") + " x")
		var out strings.Builder
		if err := goldmark.Convert([]byte(mdText(inline)+"\n\n"+fence("", text)), &out); err != nil {
			t.Fatal(err)
		}
		if tags := strings.Join(anyTag.FindAllString(out.String(), -1), ""); tags != "<p></p><pre><code></code></pre>" {
			t.Fatalf("became %s", out.String())
		}
		if got, want := withoutTags(out.String()), inline+"\n"+strings.Trim(text, "\n")+"\n\n"; got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestSideBySideLosesNoEvent(t *testing.T) {
	side := rapid.SliceOf(rapid.Custom(func(t *rapid.T) event {
		return event{topic: rapid.StringMatching("[abc]").Draw(t, "topic"), key: rapid.StringMatching("[xy]").Draw(t, "key")}
	}))
	rapid.Check(t, func(t *rapid.T) {
		sides := [2][]event{side.Draw(t, "left"), side.Draw(t, "right")}
		var got [2][]event
		differs := false
		for _, row := range align(sides[0], sides[1]) {
			differs = differs || row.Differs
			for i, e := range row.Sides {
				if e != nil {
					got[i] = append(got[i], *e)
				}
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(sides) || differs == (fmt.Sprint(sides[0]) == fmt.Sprint(sides[1])) {
			t.Fatalf("aligned as %v, differing: %v", got, differs)
		}
	})
}
