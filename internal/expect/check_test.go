package expect_test

import (
	"fmt"
	"strings"
	"testing"

	"tfrun/internal/expect"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

// outcome has the shapes that are awkward to get from a short run. The scripts
// in cmd/tfrun hold expects against real ones.
const outcome = `{"format": 1, "steps": [{"ok": true,
"actions": {"a_b.c[0]": "create", "a_b.c[1]": "update"},
"diagnostics": [{"severity": "warning", "summary": "Old argument", "detail": "It will be\n  removed.", "snippet": "size = 1"}],
"tolerated": [{"severity": "tolerated", "summary": "Inconsistent result", "detail": ".size: was null"}],
"state": {
  "a_b.c[0]": {"n": 1, "text": "1", "none": null, "blank": "", "secret": {"$sensitive": true}, "word": "(unknown)",
               "tags": {"a.b": "x", "$$unknown": true}, "rule": [{"port": 80}], "empty": {}},
  "a_b.c[1]": {"n": 2},
  "a_b.c[1] (deposed)": {"n": 3}},
"stored": {"a_b.c[1]": {"tainted": true}},
"outputs": {"ids": {"a": "a-1", "b": "b-1"}},
"remote": {"/hosts/example.com-1": {"size": "small"}},
"calls": [
  {"process": 1, "phase": "validate", "provider": "a", "rpc": "ValidateResourceConfig", "type": "a_b"},
  {"process": 2, "phase": "apply", "provider": "a", "rpc": "ApplyResourceChange", "type": "a_b", "address": "a_b.c[1]", "deposed": true,
   "request": {"prior_state": {"n": 3, "id": {"$unknown": true}}, "planned_state": null},
   "diagnostics": [{"severity": "error", "summary": "Protected"}],
   "methods": [{"name": "Delete", "inferred": true, "requests": [{"method": "DELETE", "path": "/hosts/old-1?wait=1m", "status": 409}]}]},
  {"process": 2, "phase": "plan", "provider": "a", "rpc": "PlanResourceChange", "type": "a_b", "address": "a_b.c[0]"}]}]}`

const outcomeConfig = "resource \"a_b\" \"c\" { name = \"new\" }\nresource \"a_b\" \"gone\" {}\noutput \"ids\" {}\n"

// check returns the findings and problems of a step, one a line.
func check(t *testing.T, expectation string, change func(*trace.Step)) string {
	t.Helper()
	p := parse(t, step("apply", expectation, outcomeConfig))
	if err := expect.Validate(p); err != nil {
		t.Fatal(err)
	}
	tr, err := trace.Parse([]byte(outcome))
	if err != nil {
		t.Fatal(err)
	}
	if change != nil {
		change(&tr.Steps[0])
	}
	findings, err := expect.Check(p, tr)
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s %d: %s", f.Kind, f.Line, f.Message))
	}
	for _, p := range problem.In(err) {
		lines = append(lines, fmt.Sprintf("problem %d: %s", p.Line, p.Message))
	}
	return strings.Join(lines, "\n")
}

func TestHolds(t *testing.T) {
	for _, expectation := range []string{
		`state: {'a_b.c[0]': {n: 1.0, text: "1", none: null, blank: "", secret: (sensitive), word: "(unknown)", empty: {}}}`,
		`state: {'a_b.c[0].tags': {a.b: x, $unknown: true, name: (absent)}, 'a_b.c[0].tags["a.b"]': (known)}`,
		`state: {'a_b.c[0]': {'rule[0].port': 80, 'rule[1]': (absent), rule: [{port: (known)}]}}`,
		`state: {a_b.c.n: (known), 'a_b.c[1] (deposed).n': 3, a_b.gone: absent}`,
		"outputs: {ids.a: a-1, ids: {a: a-1, b: b-1}}",
		"remote: {/hosts/example.com-1.size: small, /hosts/example.com-1: (known), /hosts/old-1: (absent), /hosts/new-1: (absent)}",
		"tainted: a_b.c[1]",
		"warning: ['Warning: Old argument', argument It will be removed]\ntolerated: '.size: was'",
		"calls: {call: Delete, address: a_b.c, deposed: true, operation: delete, error: Protected, request: {prior_state.id: (known after apply)}}",
		"calls: {call: DELETE /hosts/old-1, status: 409, request: {planned_state: (absent), planned_private: null}}",
		"never: [{call: Delete, address: 'a_b.c[0]'}, {call: Delete, deposed: false}, POST /hosts, PUT /hosts/*, PATCH *]",
		"processes: 2",
	} {
		if got := check(t, expectation, nil); got != "" {
			t.Errorf("%s\n%s", expectation, got)
		}
	}
}

func TestDoesNotHold(t *testing.T) {
	for expectation, want := range map[string]string{
		"actions: {a_b.c: create}":                 "expected create for a_b.c[1], but got update",
		"actions: {a_b.gone: no-op}":               "expected no-op for a_b.gone, but it has no action",
		"actions: {}":                              "expected no change, but got create for a_b.c[0] and update for a_b.c[1]",
		"state: {a_b.c.n: 1}":                      "expected a_b.c[1].n to be 1, but it is 2",
		"state: {a_b.c: (absent)}":                 "expected a_b.c to be absent, but the state holds a_b.c[0] and a_b.c[1]",
		"state: {a_b.gone.n: (absent)}":            "expected a_b.gone in the state, which holds a_b.c[0], a_b.c[1] and a_b.c[1] (deposed)",
		"state: {'a_b.c[0].text': 1}":              `expected a_b.c[0].text to be 1, but it is "1"; write "1" in quotes to mean text`,
		"state: {'a_b.c[0].blank': null}":          `expected a_b.c[0].blank to be null, but it is ""`,
		"state: {'a_b.c[0].none': (absent)}":       "expected a_b.c[0].none to be (absent), but it is null",
		"state: {'a_b.c[0].none': (known)}":        "expected a_b.c[0].none to be (known), but it is null",
		"state: {'a_b.c[0].nome': null}":           `expected a_b.c[0].nome to be null, but it is (absent); did you mean "none"?`,
		"state: {'a_b.c[0].empty': []}":            "expected a_b.c[0].empty to be [], but it is {}",
		"state: {'a_b.c[0].tags': (unknown)}":      `expected a_b.c[0].tags to be (unknown), but it is {"$unknown" = true, "a.b" = "x"}`,
		"state: {'a_b.c[0].secret': x}":            `expected a_b.c[0].secret to be "x", but it is (sensitive); a masked value can be compared only under reveal`,
		"outputs: {ids: {a: a-1}}":                 `expected the output ids to be {a = "a-1"}, but it is {a = "a-1", b = "b-1"}`,
		"remote: {/hosts/example.com-1: absent}":   "expected /hosts/example.com-1 to be absent, but the API holds /hosts/example.com-1",
		"tainted: []":                              "did not expect a_b.c[1] to be tainted",
		"tainted: a_b.c":                           "expected a_b.c[0] to be tainted, but it is not",
		"warning: size = 1":                        `expected the warning "size = 1", but got "Old argument"`,
		"warning: []":                              `expected no warning, but got "Old argument"`,
		"tolerated: []":                            `expected no tolerated inconsistency, but got "Inconsistent result"`,
		"error: Old argument":                      `expected the error "Old argument", but apply succeeded`,
		"calls: {call: DELETE *, status: 204}":     "expected DELETE * with status 204, but the nearest was one with status 409",
		"count: {ApplyResourceChange: 2}":          "expected ApplyResourceChange twice, but it occurred once",
		"never: DELETE /hosts/old-1":               "expected no DELETE /hosts/old-1, but it occurred once",
		"never: {call: Delete, address: a_b.c}":    "expected no Delete for a_b.c, but it occurred once",
		"calls: {call: Delete, error: Not enough}": `expected Delete with the error "Not enough", but the nearest was one with the error "Protected"`,
	} {
		if got := check(t, expectation, nil); got != "expect 3: "+want {
			t.Errorf("%s\n got %s\nwant expect 3: %s", expectation, got, want)
		}
	}
}

func TestWhatWouldHoldForEver(t *testing.T) {
	for expectation, want := range map[string]string{
		"never: PUT /host/old-1":                                 `did you mean "/hosts/old-1"?`,
		"never: POST /elsewhere/*":                               `such as "POST *"`,
		"never: {call: Delete, address: 'a_b.c[2]'}":             `the instance "a_b.c[2]"`,
		"never: {call: Delete, request: {prior_state.tgas: {}}}": `did you mean "tags"?`,
		"count: {call: PUT *, body: {sise: x}, times: 0}":        `did you mean "size"?`,
		"state: {'a_b.c[0].secrte': (absent)}":                   `did you mean "secret"?`,
		"state: {'a_b.c[0].empty': {tgas: (absent)}}":            `did you mean "tags"?`,
		`state: {'a_b.c["0"]': (absent)}`:                        `did you mean "a_b.c[0]"?`,
		"remote: {/hosts/odl-1: (absent)}":                       `did you mean "/hosts/old-1"?`,
		"never: {call: ValidateResourceConfig, address: a_b.c}":  "has no address; narrow by phase, or use type: a_b",
		"never: CustomizeDiff":                                   "the provider a does not report that method",
	} {
		if got := check(t, expectation, nil); !strings.HasPrefix(got, "problem 3: ") || !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s\n got %s\nwant one problem with %s", expectation, got, want)
		}
	}
}

func TestStepsWithoutAResult(t *testing.T) {
	failed := func(s *trace.Step) {
		s.OK, s.Diagnostics = false, []trace.Diagnostic{{Severity: "error", Summary: "Bad", File: "main.tf", Line: 2}, {Severity: "error", Summary: "Worse"}}
	}
	for _, test := range []struct {
		expectation, want string
		change            func(*trace.Step)
	}{
		{"processes: 9", "", func(s *trace.Step) { *s = trace.Step{Skipped: "needs another engine"} }},
		{"error: Bad", "failed 1: timed out", func(s *trace.Step) { failed(s); s.Fault = "timed out" }},
		{"processes: 9", "failed 1: apply failed: Worse\nfailed 5: apply failed: Bad", failed},
		{"processes: 9", "failed 1: apply failed without a diagnostic", func(s *trace.Step) { s.OK = false }},
		{"error: [Bad, Worse]", "", failed},
		{"error: Worst", `expect 3: expected the error "Worst", but got "Bad" and "Worse"`, failed},
	} {
		if got := check(t, test.expectation, test.change); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.expectation, got, test.want)
		}
	}
}
