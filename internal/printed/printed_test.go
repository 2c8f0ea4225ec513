package printed

import (
	"reflect"
	"strings"
	"testing"

	"tfrun/internal/trace"
)

func TestProgressIsSortedWithItsOwnLinesAndMasked(t *testing.T) {
	o := Parse(`a.b[10]: Creating...
a.b[10]: Still creating... [10s elapsed]
a.b[10]: Creation complete after 1m3s [id=x]
a.b[2]: Creating...
a.b[2] (local-exec): hello
a.b[2]: Creation complete after 0s
a.a (deposed object 0123abcd): Destroying... [id=y]
a.a: Destruction complete after 0s

Apply complete! Resources: 2 added, 0 changed, 1 destroyed.
`, "", nil)
	got := o.Text(func(w Work) int { return len(w.DeposedKey) })
	want := `a.b[2]: Creating...
a.b[2] (local-exec): hello
a.b[2]: Creation complete after …
a.b[10]: Creating...
a.b[10]: Creation complete after … [id=x]
a.a (deposed object …): Destroying... [id=y]
a.a: Destruction complete after …

Apply complete! Resources: 2 added, 0 changed, 1 destroyed.`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAProvidersDetailCannotPassForOutputOrAnotherDiagnostic(t *testing.T) {
	sent := trace.Diagnostic{Severity: "warning", Summary: "Odd", Detail: "It said:\n\nError: no\nApply complete!", Path: "name"}
	plain := "\nWarning: Odd\n\n  with a.b,\n  on main.tf line 2, in resource \"a\" \"b\":\n   2: name = 1\n\n" + sent.Detail + "\n"
	boxed := "\x1b[33m╷\x1b[0m\n│ " + strings.ReplaceAll(strings.TrimSpace(plain), "\n", "\n│ ") + "\n╵\n"
	want := sent
	want.Address, want.File, want.Line, want.Snippet = "a.b", "main.tf", 2, "  on main.tf line 2, in resource \"a\" \"b\":\n   2: name = 1"
	for _, text := range []string{plain, boxed} {
		o := Parse(text+"\nNo changes. Fine.\n", "", []trace.Call{{Address: "a.b", Diagnostics: []trace.Diagnostic{sent}}})
		if !reflect.DeepEqual(o.Diagnostics, []trace.Diagnostic{want}) || o.Text(nil) != "No changes. Fine." {
			t.Errorf("got %+v and the text %q", o.Diagnostics, o.Text(nil))
		}
	}
}

func TestWhatFollowsTheWalkInADiagnosticIsSettled(t *testing.T) {
	var calls []trace.Call
	for _, i := range []string{"0", "1"} {
		calls = append(calls, trace.Call{Address: "a.b[" + i + "]", Diagnostics: []trace.Diagnostic{{Summary: "Slow", Detail: "Number " + i + "."}}})
	}
	output := func(first, second string) []trace.Diagnostic {
		return Parse("\nWarning: Slow\n\n  with a.b["+first+"],\n\nNumber "+first+".\n\n(and one more similar warning elsewhere)\n"+
			"\nWarning: Some objects will no longer be managed by Terraform\n\nThese:\n - a.c["+first+"]\n - a.c["+second+"]\n\nBye.\n", "", calls).Diagnostics
	}
	if a, b := output("0", "1"), output("1", "0"); len(a) != 2 || !reflect.DeepEqual(a, b) {
		t.Errorf("got\n%+v\n%+v", a, b)
	}
}

func TestEntriesThatAPlanPrintsInAnyOrderAreSorted(t *testing.T) {
	deposed := func(instance, key, id string) string {
		return "  # a.b[" + instance + "] (deposed object " + key + ") will be destroyed\n  - resource \"a\" \"b\" {\n      - id = " + id + "\n    }\n\n"
	}
	invoked := func(instance string) string {
		return "  # action.a.b[" + instance + "] will be invoked\n    action \"a\" \"b\" {\n        config {\n        }\n    }\n\n"
	}
	got := Parse("Plan:\n"+deposed("0", "0000000a", "9")+deposed("0", "0000000b", "8")+deposed("1", "0000000c", "7")+
		invoked("10")+invoked("2")+"Done.\n", "", nil).Text(nil)
	want := "Plan:\n" + deposed("0", "…", "8") + deposed("0", "…", "9") + deposed("1", "…", "7") + invoked("2") + invoked("10") + "Done."
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestActionsFromTheCommandLineDoNotShareATrigger(t *testing.T) {
	lines := func(name string) string {
		return "Action started: action.a." + name + " (triggered by CLI)\nAction complete: action.a." + name + " (triggered by CLI)\n"
	}
	if got := Invocations(lines("c")); len(got) != 1 || got[0].Trigger != "action.a.c" {
		t.Errorf("got %+v", got)
	}
	if got := Parse(lines("c")+lines("b"), "", nil).Text(func(Work) int { return 0 }); got+"\n" != lines("b")+lines("c") {
		t.Errorf("got\n%s", got)
	}
}

func TestACycleReadsTheSameFromAnyStart(t *testing.T) {
	got := Parse("", "\nError: Cycle: a.c, a.b (expand), a.a\n\n", nil).Diagnostics
	if len(got) != 1 || got[0].Summary != "Cycle: a.a, a.b (expand), a.c" {
		t.Errorf("got %+v", got)
	}
}

func TestAQuerysBlocksAreSortedButNotTheirResults(t *testing.T) {
	const x, y2, y10 = "list.a.x   id=2\nlist.a.x   id=1\n\n", "list.a.y[2]   id=3\n\n", "list.a.y[10]   id=4\n\n"
	if got := Parse(y10+x+y2+"Done.\n", "", nil).Text(nil); got != x+y2+y10+"Done." {
		t.Errorf("got\n%s", got)
	}
}

func TestDeferredEphemeralResourcesAreSorted(t *testing.T) {
	for _, says := range []string{": Configuration unknown, deferring...", ": Deferred due to unknown configuration"} {
		a, b := "ephemeral.a.b[0]"+says, "ephemeral.a.b[1]"+says
		if got := Parse(b+"\n"+a+"\n", "", nil).Text(func(Work) int { return 0 }); got != a+"\n"+b {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestAnErrorPrintedOnceForSeveralInstancesNamesTheFirst(t *testing.T) {
	sent := []trace.Diagnostic{{Summary: "Denied", Detail: "No."}}
	calls := []trace.Call{{Address: "a.b[0]"}, {Address: "a.b[2]", Diagnostics: sent}, {Address: "a.b[1]", Diagnostics: sent}}
	denied := func(i string) string { return "\nError: Denied\n\n  with a.b[" + i + "],\n\nNo.\n" }
	if got := Parse("", denied("2"), calls).Diagnostics; len(got) != 1 || got[0].Address != "a.b[1]" {
		t.Errorf("got %+v", got)
	}
	if got := Parse("", denied("2")+denied("1"), calls).Diagnostics; len(got) != 2 || got[1].Address != "a.b[2]" {
		t.Errorf("got %+v", got)
	}
}

func TestTheNoticesOfAnInterruptMayComeInAnyOrder(t *testing.T) {
	const (
		received = "\nInterrupt received.\nPlease wait for Terraform to exit or data loss may occur.\nGracefully shutting down...\n\n"
		stop     = "Stopping operation...\n"
		done     = "a.b: Creation complete after 0s\n"
	)
	want := "a.b: Creating...\na.b: Creation complete after …\n" + received + strings.TrimSpace(stop)
	for _, tail := range []string{received + stop + done, stop + received + done, stop + done + received} {
		if got := Parse("a.b: Creating...\n"+tail, "", nil).Text(func(Work) int { return 0 }); got != want {
			t.Errorf("%q gave\n%s", tail, got)
		}
	}
}
