package snapshot

import (
	"strings"
	"testing"

	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

func TestWhatIsNotBehaviourStaysOutOfTheFile(t *testing.T) {
	was, now := update("resize", "large"), update("resize", "large")
	was.Diagnostics = []trace.Diagnostic{
		{Severity: "error", Summary: "A", File: "main.tf", Line: 3, Snippet: "on main.tf line 3"},
		{Severity: "error", Summary: "B", Detail: "It was declared at main.tf:3,5-9. Names\nmust differ.\n\nSee m/a.tf line 2."},
	}
	now.Diagnostics = []trace.Diagnostic{
		{Severity: "error", Summary: "B", Detail: "It was declared at main.tf:10,1-12,4.\nNames must differ.\n\nSee m/a.tf\nline 20."},
		{Severity: "error", Summary: "A", File: "other.tf", Line: 12, Snippet: "on other.tf line 12"},
	}
	now.Calls[applyCall].Methods[0].Source = "demo.renamed.Update"
	now.Calls[applyCall].After = []int{planCall}
	now.Explanations = []trace.Explanation{{Sentence: "Because."}}
	now.PriorState = now.State
	if a, b := Encode(traceOf(was)), Encode(traceOf(now)); string(a) != string(b) {
		t.Error(diffOf(a, b))
	}
	if now.Calls[applyCall].Methods[0].Source == "" || now.Diagnostics[0].Summary != "B" {
		t.Error("Encode changed its argument")
	}
}

func TestFilesAsCheckoutsAndEditorsLeaveThem(t *testing.T) {
	tr := steps("a b")
	text := string(Encode(tr))
	for name, variant := range map[string]string{
		"CRLF":             strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":              "\uFEFF" + text,
		"trailing space":   strings.ReplaceAll(text, "\n", " \n"),
		"no final newline": strings.TrimSpace(text),
		"other engine":     strings.Replace(text, "terraform@1.15.5", "opentofu@1.11.5", 1),
	} {
		if findings, err := Check(pageOf(tr), tr, []byte(variant)); len(findings) > 0 || err != nil {
			t.Errorf("%s: %v %v", name, findings, err)
		}
	}
}

func TestUnusableSnapshots(t *testing.T) {
	tr := steps("a")
	text := string(Encode(tr))
	edited := func(old, text2 string) []byte { return []byte(strings.Replace(text, old, text2, 1)) }
	for _, tc := range []struct {
		stored []byte
		kind   report.Kind
		line   int
		want   string
	}{
		{nil, report.Missing, 10, "content/a b.snap is missing"},
		{[]byte{}, report.Damaged, 1, "it is empty"},
		{[]byte("\x00\x01"), report.Damaged, 1, `"format:" line`},
		{edited("  result: ok\n", "<<<<<<< HEAD\r\n  result: ok\n=======\n>>>>>>> other\n"), report.Damaged, 9, "merge conflict"},
		{edited("  result: ok", "   result: ok"), report.Damaged, 9, "indented wrongly"},
		{edited("  result: ok", "  reslt: ok"), report.Damaged, 9, `"reslt: ok" does not belong here`},
		{edited("  result: ok\n", ""), report.Damaged, 6, "no result"},
		{edited("as current_state", "as nothing"), report.Damaged, 21, `no value named "nothing"`},
		{[]byte(text[:len(text)-4]), report.Damaged, strings.Count(text, "\n"), "cannot read the value"},
	} {
		findings, err := Check(pageOf(tr), tr, tc.stored)
		if err != nil || len(findings) != 1 {
			t.Errorf("%s: %v %v", tc.want, findings, err)
		} else if f := findings[0]; f.Kind != tc.kind || f.Line != tc.line || !strings.Contains(f.Message, tc.want) || f.Accept == "" {
			t.Errorf("%s: got %+v", tc.want, f)
		}
	}

	_, err := Check(pageOf(tr), tr, []byte("format: 2\n anything at all"))
	if list := problem.In(err); len(list) != 1 || !strings.Contains(err.Error(), "content/a b.snap: this file has format 2") {
		t.Errorf("a newer format gives %v", err)
	}
}

func TestEveryTruncationIsReported(t *testing.T) {
	tr := steps("a")
	data := Encode(tr)
	for n := range len(data) - 1 {
		if findings, err := Check(pageOf(tr), tr, data[:n]); len(findings) == 0 && err == nil {
			t.Fatalf("a snapshot cut after %d bytes passes", n)
		}
	}
}

func TestPageWithoutSteps(t *testing.T) {
	empty := traceOf()
	if findings, err := Check(pageOf(empty), empty, nil); len(findings) > 0 || err != nil {
		t.Errorf("without a snapshot: %v %v", findings, err)
	}
	if findings := check(t, steps("a"), empty); len(findings) != 1 || findings[0].Kind != report.Orphaned {
		t.Errorf("with a snapshot: %v", findings)
	}
}

func TestAnotherEngineIsNamedAsTheLikelyCause(t *testing.T) {
	actual := steps("b")
	if f := check(t, steps("a"), actual)[0]; f.Hint != "" {
		t.Errorf("the same engine gives the hint %q", f.Hint)
	}
	actual.Engine = trace.Engine{Name: "opentofu", Version: "1.11.5"}
	if f := check(t, steps("a"), actual)[0]; !strings.Contains(f.Hint, "with Terraform 1.15.5, and this run used OpenTofu 1.11.5") {
		t.Errorf("got the hint %q", f.Hint)
	}
}

func TestAFaultSilencesOnlyItsScenario(t *testing.T) {
	actual := steps("n b other/n")
	actual.Steps[0].Fault, actual.Steps[1].Skipped = "timed out", "an earlier step failed"
	if findings := check(t, steps("a b other/c"), actual); len(findings) != 1 || findings[0].Line != 30 {
		t.Errorf("got %+v", findings)
	}
}
