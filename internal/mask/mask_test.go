package mask

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"

	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

var testSchemas = trace.Schemas{
	"resource.acme_user": {Type: "single", Nested: map[string]*trace.Attribute{
		"id": {Type: "string", Computed: true}, "name": {Type: "string"}, "note": {Type: "string"}, "port": {Type: "number"},
		"tags": {Type: "map(string)"}, "groups": {Type: "set(string)"},
		"password": {Type: "string", Sensitive: true}, "pin": {Type: "number", Sensitive: true}, "admin": {Type: "bool", Sensitive: true},
		"key": {Type: "set", Nested: map[string]*trace.Attribute{"label": {Type: "string"}, "value": {Type: "string", WriteOnly: true}}},
	}},
}

func object(text string) trace.Object {
	var o trace.Object
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	if err := dec.Decode(&o); err != nil {
		panic(err)
	}
	return o
}

// created is a step that makes acme_user.a, whose attributes the API gets too.
func created(attributes trace.Object) *trace.Step {
	return &trace.Step{
		Command: "apply", OK: true, Actions: map[string]string{"acme_user.a": "create"},
		State: map[string]trace.Object{"acme_user.a": attributes},
		Calls: []trace.Call{{
			RPC: "ApplyResourceChange", Phase: trace.PhaseApply, Type: "acme_user", Address: "acme_user.a",
			Request: trace.Object{"config": attributes, "planned_state": attributes}, Response: trace.Object{"new_state": attributes},
			Methods: []trace.Method{{Name: "Create", Requests: []trace.Request{{Method: "POST", Path: "/users", Body: attributes}}}},
		}},
	}
}

func run(t interface{ Fatal(...any) }, in Input) {
	if in.Schemas == nil {
		in.Schemas = testSchemas
	}
	if err := Scenario(in); err != nil {
		t.Fatal(err)
	}
}

func mainTF(text string) map[string]string { return map[string]string{"main.tf": text} }

func wantShown(t *testing.T, what string, v trace.Value, want string) {
	t.Helper()
	if got := trace.Show(v); got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func TestNullAndUnknownStay(t *testing.T) {
	step := created(object(`{"password": null, "pin": {"$unknown": true}, "tags": {"a": {"$unknown": true}, "b": "x"}, "key": [{"label": "l", "value": ""}]}`))
	run(t, Input{Steps: []Step{{Trace: step, Files: mainTF(`resource "acme_user" "a" { tags = sensitive({}) }`)}}})
	wantShown(t, "state", step.State["acme_user.a"],
		`{key = [{label = "l", value = (sensitive)}], password = null, pin = (unknown), tags = {a = (unknown), b = (sensitive)}}`)
}

func TestShortSecretsDoNotShred(t *testing.T) {
	step := created(object(`{"id": "a-1", "name": "a", "port": 1, "tags": {"on": true}, "password": "a", "pin": 1, "admin": true}`))
	step.Output = "acme_user.a: a plan with 1 to add is true"
	step.Diagnostics = []trace.Diagnostic{{Detail: "was cty.NumberIntVal(1), but now cty.True; GET /?password=a&name=a"}}
	run(t, Input{Steps: []Step{{Trace: step}}})

	want := `{admin = (sensitive), id = "a-1", name = "a", password = (sensitive), pin = (sensitive), port = 1, tags = {on = true}}`
	wantShown(t, "state", step.State["acme_user.a"], want)
	wantShown(t, "body", step.Calls[0].Methods[0].Requests[0].Body, want)
	wantShown(t, "output", step.Output, `"acme_user.a: a plan with 1 to add is true"`)
	wantShown(t, "detail", step.Diagnostics[0].Detail, `"was cty.NumberIntVal((sensitive)), but now cty.(sensitive); GET /?password=(sensitive)&name=a"`)
}

func TestSecretThatIsAName(t *testing.T) {
	for _, name := range []string{"acme_user", "acme_user.a", "password", "create", "Create", "planned_state", "ApplyResourceChange"} {
		step := created(trace.Object{"password": name})
		run(t, Input{Steps: []Step{{Trace: step}}})
		c := step.Calls[0]
		if step.Actions["acme_user.a"] != "create" || c.Address != "acme_user.a" || c.Type != "acme_user" || c.Operation() != "create" || c.Methods[0].Name != "Create" {
			t.Errorf("the secret %q broke the trace: %+v", name, step)
		}
		wantShown(t, name, step.State["acme_user.a"], `{password = (sensitive)}`)
		wantShown(t, name, c.Methods[0].Requests[0].Body, `{password = (sensitive)}`)
	}
}

func TestValidatorsComplaint(t *testing.T) {
	step := created(object(`{"pin": 7, "port": 7}`))
	step.Calls[0].Diagnostics = []trace.Diagnostic{{Path: "pin", Detail: "at least 70, got: 7"}, {Path: "port", Detail: "got: 7"}}
	step.Diagnostics = []trace.Diagnostic{{Detail: "at least 70,\ngot: 7"}}
	run(t, Input{Steps: []Step{{Trace: step}}})
	wantShown(t, "details", []trace.Value{step.Calls[0].Diagnostics[0].Detail, step.Calls[0].Diagnostics[1].Detail, step.Diagnostics[0].Detail},
		`["at least 70, got: (sensitive)", "got: 7", "at least 70,\ngot: (sensitive)"]`)
}

func TestEchoBeforeAndAfterItsStep(t *testing.T) {
	echo := func() *trace.Step {
		return &trace.Step{Command: "api", Remote: map[string]trace.Object{"/keys/tr0ub4dor&3": {"auth": "Bearer tr0ub4dor&3"}}}
	}
	before, after := echo(), echo()
	run(t, Input{Steps: []Step{{Trace: before}, {Trace: created(trace.Object{"password": "tr0ub4dor&3"})}, {Trace: after}}})
	for _, step := range []*trace.Step{before, after} {
		wantShown(t, "remote", step.Remote["/keys/(sensitive)"], `{auth = "Bearer (sensitive)"}`)
	}
}

func TestSharedValuesAreNotChanged(t *testing.T) {
	attributes := trace.Object{"password": "tr0ub4dor&3"}
	run(t, Input{Steps: []Step{{Trace: created(attributes)}}})
	wantShown(t, "the caller's", attributes, `{password = "tr0ub4dor&3"}`)
}

func TestMarksOfTheStateBefore(t *testing.T) {
	step := &trace.Step{Command: "destroy", PriorState: map[string]trace.Object{"acme_user.a": object(`{"port": 7, "name": "a"}`)}}
	run(t, Input{Steps: []Step{{Trace: step, PriorStored: map[string]trace.Stored{"acme_user.a": {Sensitive: []string{"port"}}}}}})
	wantShown(t, "prior state", step.PriorState["acme_user.a"], `{name = "a", port = (sensitive)}`)
}

func TestConstantsBesideASecretStay(t *testing.T) {
	step := created(object(`{"name": "everyone", "note": "production", "groups": ["everyone", "tr0ub4dor&3"], "tags": {"env": "production", "pw": "tr0ub4dor&3"}}`))
	step.Stored = map[string]trace.Stored{"acme_user.a": {Sensitive: []string{"groups", "tags"}}}
	run(t, Input{Steps: []Step{{Trace: step, Files: mainTF(`
variable "s" { sensitive = true }
locals { tags = { env = "production", pw = var.s } }
resource "acme_user" "a" {
  groups = concat(["everyone"], [var.s])
  tags   = local.tags
}`)}}})
	wantShown(t, "state", step.State["acme_user.a"], `{groups = (sensitive), name = "everyone", note = "production", tags = (sensitive)}`)
}

func TestDynamicAttribute(t *testing.T) {
	const wrapped = `{"type": ["object", {"pin": "number", "open": "number"}], "value": {"pin": 7, "open": 7}}`
	step := &trace.Step{State: map[string]trace.Object{"terraform_data.a": object(`{"input": ` + wrapped + `, "output": ` + wrapped + `}`)}}
	run(t, Input{Steps: []Step{{Trace: step, Files: mainTF(`resource "terraform_data" "a" { input = { pin = sensitive(7), open = 7 } }`)}}})
	for _, name := range []string{"input", "output"} {
		wantShown(t, name, step.State["terraform_data.a"][name], `{type = ["object", {open = "number", pin = "number"}], value = {open = 7, pin = (sensitive)}}`)
	}
}

func TestCredentialsInAPITraffic(t *testing.T) {
	step := created(trace.Object{"name": "a", "note": "a-plain-name", "password": "a"})
	step.Calls[0].Requests = []trace.Request{{
		Path: "/login?api_key=key%2B4711abc&page_token=second-page", Body: "grant=client&client_secret=tr0ub4dor",
		Response: object(`{"accessToken": "eyJhbGciOi", "token_type": "a-bearer-token", "secret": "a-plain-name", "rootPassword": "a", "user": "a"}`),
	}}
	step.Stack = "eyJhbGciOi key+4711abc"
	run(t, Input{Steps: []Step{{Trace: step}}})
	r := step.Calls[0].Requests[0]
	wantShown(t, "request", []trace.Value{r.Path, r.Body, step.Stack},
		`["/login?api_key=(sensitive)&page_token=second-page", "grant=client&client_secret=(sensitive)", "(sensitive) (sensitive)"]`)
	wantShown(t, "response", r.Response, `{accessToken = (sensitive), rootPassword = (sensitive), secret = "a-plain-name", token_type = "a-bearer-token", user = "a"}`)
}

func TestFlags(t *testing.T) {
	args := []string{"-var=s=7", "-var", "s=[7]", "-var=p=7", "-target=s=7"}
	step := &trace.Step{Args: args}
	run(t, Input{Steps: []Step{{Trace: step, Args: args, Files: mainTF(`variable "s" { sensitive = true }`)}}})
	if got := strings.Join(step.Args, " "); got != "-var=s=(sensitive) -var s=(sensitive) -var=p=7 -target=s=7" {
		t.Error(got)
	}
}

func TestKeysOfASecretMapStayOutOfExplanations(t *testing.T) {
	step := created(object(`{"tags": {"k": 1, "l": 1}}`))
	for _, path := range []string{"tags.k", "tags.l"} {
		step.Explanations = append(step.Explanations, trace.Explanation{
			Address: "acme_user.a", Path: path, Now: json.Number("1"), Wording: path + " is " + trace.NowSlot,
		})
	}
	run(t, Input{Steps: []Step{{Trace: step, Files: mainTF(`resource "acme_user" "a" { tags = sensitive({}) }`)}}})
	if len(step.Explanations) != 1 || step.Explanations[0].Sentence != "tags is (sensitive)" || step.Explanations[0].Path != "tags" {
		t.Errorf("%+v", step.Explanations)
	}
}

// fill sets every string that can be reached from v, making one of everything.
func fill(v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(text)
	case reflect.Interface:
		v.Set(reflect.ValueOf(trace.Object{text: []trace.Value{text}}))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), text)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), text)
	case reflect.Map:
		key, e := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key, text)
		fill(e, text)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, e)
	case reflect.Struct:
		for f := range v.Type().Fields() {
			if f.IsExported() && roles[v.Type().Name()+"."+f.Name] != fixed {
				fill(v.FieldByIndex(f.Index), text)
			}
		}
	}
}

// This holds for a field that is added to the trace, without a change here.
func TestEveryFieldIsSearched(t *testing.T) {
	const secret = "tr0ub4dor-3"
	step := &trace.Step{}
	fill(reflect.ValueOf(step).Elem(), `a.b["`+secret+`"]`)
	run(t, Input{Steps: []Step{{Trace: step}}, Env: map[string]string{"ACME_TOKEN": secret}})
	if data, _ := json.MarshalIndent(step, "", " "); strings.Contains(string(data), secret) {
		t.Errorf("the secret is left in %s", data)
	}
}

func TestEnvironment(t *testing.T) {
	for assignment, want := range map[string]string{
		"ACME_TOKEN=abc":                                  "abc",
		"AWS_SECRET_ACCESS_KEY=abc":                       "abc",
		"TF_VAR_db_password=abc":                          "abc",
		"GH_PAT=abc":                                      "abc",
		"SLACK_WEBHOOK_URL=https://example.com/abc":       "https://example.com/abc",
		"ACME=ghp_4fK9zQ2mL7xW1vB8nR5t":                   "ghp_4fK9zQ2mL7xW1vB8nR5t",
		"DATABASE_URL=postgres://app:abc@example.com/app": "abc",
		"BLOB=https://example.com/c?sv=1&sig=abc":         "abc",
		"AWS_REGION=eu-central-1":                         "",
		"ACME_ENDPOINT=https://example.com/v1":            "",
		"ACME_TOKEN_FILE=/run/token":                      "",
		"SSH_AUTH_SOCK=/tmp/ssh-4fK9zQ2mL7/agent.1":       "",
		"PWD=/home/me":                                    "",
		"KEYBOARD=us":                                     "",
		"PROJECT=my-production-project-2024":              "",
	} {
		name, value, _ := strings.Cut(assignment, "=")
		if got := strings.Join(envSecrets(name, value), " "); got != want {
			t.Errorf("%s has the secrets %q, want %q", assignment, got, want)
		}
	}
}

func TestSecretsThatNoCallCarries(t *testing.T) {
	step := &trace.Step{Diagnostics: []trace.Diagnostic{{Snippet: `password = "tr0ub4dor&3"`, Detail: "local.key is YEK-TERCES-EHT"}}}
	run(t, Input{Env: map[string]string{"TF_VAR_api_key": "the-secret-key"}, Steps: []Step{{Trace: step, Files: mainTF(`
variable "api_key" {}
locals { key = upper(strrev(var.api_key)) }
resource "acme_user" "a" { password = "tr0ub4dor&3" }`)}}})
	wantShown(t, "diagnostic", step.Diagnostics[0].Snippet+"; "+step.Diagnostics[0].Detail, `"password = \"(sensitive)\"; local.key is (sensitive)"`)
}

func TestText(t *testing.T) {
	in := Input{Steps: []Step{{Trace: created(trace.Object{"password": "tr0ub4dor&3"}), Reveal: []string{"password"}}}, Schemas: testSchemas}
	if got := Text(in, "cannot destroy: tr0ub4dor%263 is refused"); got != "cannot destroy: (sensitive) is refused" {
		t.Error(got)
	}
	if err := Error(in, fmt.Errorf("tr0ub4dor&3: %w", io.EOF)); err.Error() != "(sensitive): EOF" || !errors.Is(err, io.EOF) {
		t.Error(err)
	}
	if err := Error(in, problem.At("p.md", 3, "two are named tr0ub4dor&3")); problem.In(err).Error() != "p.md:3: two are named (sensitive)" {
		t.Error(err)
	}
}

func TestReveal(t *testing.T) {
	files := mainTF(`
variable "pw" {
  sensitive = true
  default   = "tr0ub4dor&3"
}
resource "acme_user" "a" {
  password = var.pw
  note     = upper(var.pw)
}`)
	made := func() *trace.Step {
		step := created(object(`{"password": "tr0ub4dor&3", "note": "TR0UB4DOR&3", "pin": 7}`))
		step.Outputs, step.SensitiveOutputs = trace.Object{"pw": "tr0ub4dor&3"}, []string{"pw"}
		return step
	}
	for _, name := range []string{"password", "acme_user.a.password", "var.pw", "output.pw"} {
		first, second := made(), made()
		run(t, Input{Steps: []Step{{Trace: first, Files: files, Reveal: []string{name}}, {Trace: second, Files: files}}})
		want := `{note = (sensitive), password = "tr0ub4dor&3", pin = (sensitive)}`
		wantShown(t, name, first.State["acme_user.a"], want)
		wantShown(t, name, first.Calls[0].Methods[0].Requests[0].Body, want)
		wantShown(t, name+" in the next step", second.State["acme_user.a"]["password"], "(sensitive)")
	}

	for name, hint := range map[string]string{"pasword": `"password"`, "acme_user.b.password": `"acme_user.a.password"`, "var.p": `"var.pw"`, "acme_user.a": ""} {
		step := made()
		err := Scenario(Input{Steps: []Step{{Trace: step, Files: files, Reveal: []string{name}, Page: "p.md", Line: 3}}, Schemas: testSchemas})
		if len(problem.In(err)) != 1 || !strings.HasPrefix(err.Error(), "p.md:3: reveal: ") || !strings.Contains(err.Error(), hint) {
			t.Errorf("%s: %v", name, err)
		}
		wantShown(t, name, step.State["acme_user.a"]["password"], "(sensitive)")
	}
}
