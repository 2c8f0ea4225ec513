package explain

import (
	"encoding/json"
	"strings"
	"testing"

	"tfrun/internal/trace"
)

// The cases here are those that no demo resource produces.

var schemas = trace.Schemas{"resource.a": {Type: "single", Nested: map[string]*trace.Attribute{
	"tags": {Type: "map(string)", Optional: true}, "size": {Type: "number", Optional: true},
	"keys": {Type: "map(string)", Optional: true, Sensitive: true},
	"rule": {Type: "list", Nested: map[string]*trace.Attribute{"port": {Type: "number", Optional: true, Computed: true}}},
}}}

// call makes a call for a.b from the JSON of its request and response.
func call(rpc, phase, request, response string, methods ...trace.Method) trace.Call {
	c := trace.Call{RPC: rpc, Phase: phase, Type: "a", Address: "a.b", Methods: methods}
	for text, message := range map[*string]*trace.Object{&request: &c.Request, &response: &c.Response} {
		dec := json.NewDecoder(strings.NewReader(strings.ReplaceAll(*text, "?", `{"$unknown": true}`)))
		dec.UseNumber()
		if err := dec.Decode(message); err != nil {
			panic(err)
		}
	}
	return c
}

func plan(phase, prior, config, planned string, methods ...trace.Method) trace.Call {
	return call("PlanResourceChange", phase, `{"prior_state": `+prior+`, "config": `+config+`, "proposed_new_state": `+config+`}`, `{"planned_state": `+planned+`}`, methods...)
}

func failed(summary, detail string, calls ...trace.Call) trace.Step {
	return trace.Step{Diagnostics: []trace.Diagnostic{{Severity: "error", Summary: summary, Detail: detail}}, Calls: calls}
}

func tolerated(detail string, calls ...trace.Call) trace.Step {
	return trace.Step{Tolerated: []trace.Diagnostic{{Summary: "Provider produced an invalid plan for a.b", Address: "a.b", Detail: detail}}, Calls: calls}
}

func updated(calls ...trace.Call) trace.Step {
	return trace.Step{Actions: map[string]string{"a.b": "update"}, Calls: calls}
}

func TestRareCases(t *testing.T) {
	const expanding = `When expanding the plan for a.b to include new values learned so far during apply, provider "p" `
	long := strings.Repeat("x", 200)
	for name, c := range map[string]struct {
		step trace.Step
		want string
	}{
		"nested path, two suspects": {
			failed("Provider produced invalid plan", "Provider \"p\" planned an invalid value for\na.b.rule[0].port: planned value does not match config value.",
				plan("plan", "null", `{"rule": [{"port": 1}]}`, `{"rule": [{"port": 2}]}`,
					trace.Method{Name: "PlanModifyString", Path: "other"}, trace.Method{Name: "PlanModifyInt64", Path: "rule[0].port"}, trace.Method{Name: "ModifyPlan"})),
			"PlanModifyInt64 or ModifyPlan planned 2 for a.b.rule[0].port, but the configuration says 1.",
		},
		"changed action": {
			failed("Provider produced inconsistent final plan", expanding+"changed the planned action from Update to DeleteThenCreate.",
				plan("apply", "{}", "{}", "{}", trace.Method{Name: "ModifyPlan"})),
			"ModifyPlan changed the action for a.b from update to replace when Terraform planned again during apply.",
		},
		"configuration that changes by itself": {
			failed("Provider produced inconsistent final plan", expanding+`produced an invalid new value for .tags["a b"]: was cty.StringVal("x"), but now cty.StringVal("y").`,
				plan("plan", "null", `{"tags": {"a b": "x"}}`, `{"tags": {"a b": "x"}}`), plan("apply", "null", `{"tags": {"a b": "y"}}`, `{"tags": {"a b": "y"}}`)),
			`The configuration of a.b.tags["a b"] became "y" during apply, but the plan promised "x". A value that it is made from changed after the plan, so this provider is not at fault.`,
		},
		"saved plan whose value is not quoted": {
			failed("Provider produced inconsistent final plan", expanding+"produced an invalid new value for .size: inconsistent values for sensitive attribute.",
				plan("apply", "null", "{}", `{"size": 2}`)),
			"The provider planned 2 for a.b.size during apply, but the saved plan promised another value.",
		},
		"object after delete": {
			failed("Provider returned invalid result object after apply", "After applying a Delete change, the provider returned a non-null object for a.b. This is a bug.",
				call("ApplyResourceChange", "apply", `{"prior_state": {}}`, `{"new_state": {}}`)),
			"Delete returned an object for a.b, but the plan promised none.",
		},
		"write-only": {
			failed("Provider produced invalid object", `Provider "p" returned a value for the write-only attribute "a.b.size" during refresh.`,
				call("ReadResource", "plan", "{}", `{"new_state": {"size": 1}}`)),
			"Read returned a value for a.b.size, which is write-only and must be null.",
		},
		"a provider's own error": {failed("Cannot create", "When applying changes to a.b, provider p produced an unexpected new value: .size"), ""},
		"error without calls":    {failed("Provider produced inconsistent result after apply", "When applying changes to a.b, provider p produced an unexpected new value: .size: x"), ""},
		"default in SDKv2, logged twice": {
			tolerated(".size: planned value for a non-computed attribute\n- .size: planned value for a non-computed attribute",
				plan("plan", "null", "{}", `{"size": 5}`, trace.Method{Name: "CustomizeDiff"})),
			"The provider planned 5 for a.b.size, which is not configured and not Computed. Terraform tolerates this from SDKv2.",
		},
		"SDKv2's routine": {
			tolerated(".size: planned value for a non-computed attribute\n.tags: planned value does not match config value\n.rule: attribute representing nested block must not be unknown itself",
				plan("plan", `{"size": 0}`, `{"tags": {"a": ?}}`, `{"size": 0, "tags": ?, "rule": ?}`)),
			"",
		},
		"keys of a sensitive map": {
			updated(plan("plan", `{"keys": {"k": 1}}`, `{"keys": {"k": 2}}`, `{"keys": {"k": 2}}`)),
			"a.b is updated because the configuration asks for keys = {k = 2}, and state has {k = 1}.",
		},
		"long values that differ late": {
			updated(plan("plan", `{"size": "`+long+`1"}`, `{"size": "`+long+`2"}`, `{"size": "`+long+`2"}`)),
			`a.b is updated because the configuration asks for size = …xxxxxxxxxxxxxxxxxxxx2", and state has …xxxxxxxxxxxxxxxxxxxx1".`,
		},
		"edit and drift": {
			updated(call("ReadResource", "plan", `{"current_state": {"size": 1}}`, `{"new_state": {"size": 2}}`), plan("plan", `{"size": 2}`, `{"size": 3}`, `{"size": 3}`)),
			"a.b is updated because the configuration changed size to 3, and Read changed it to 2.",
		},
	} {
		Step(&c.step, schemas)
		var got []string
		for _, e := range c.step.Explanations {
			got = append(got, e.Sentence)
		}
		if strings.Join(got, "\n") != c.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}
