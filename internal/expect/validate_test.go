package expect_test

import (
	"strings"
	"testing"

	"tfrun/internal/expect"
	"tfrun/internal/page"
	"tfrun/internal/problem"
)

const declarations = `resource "demo_server" "web" {}
data "demo_server" "found" {}
output "id" { value = provider::demo::zone() }
module "app" { source = "./app" }
module "far" { source = "a/b/c" }
import {
  to = demo_server.imported
}
-- app/main.tf --
resource "demo_server" "db" {}
`

// step returns a step whose expect, on its third line, holds the given lines.
func step(command, expectation, body string) string {
	if expectation != "" {
		expectation = "#| expect:\n#|   " + strings.ReplaceAll(expectation, "\n", "\n#|   ") + "\n"
	}
	return "```tf-run " + command + "\n" + expectation + body + "```\n"
}

func parse(t *testing.T, source string) *page.Page {
	t.Helper()
	p, err := page.Parse("a.md", "a", []byte(source))
	if err != nil {
		t.Fatalf("%s\n%v", source, err)
	}
	return p
}

func TestValidateAccepts(t *testing.T) {
	for _, expectation := range []string{
		"calls: [GetSchema, ValidateResourceTypeConfig, provider.Configure, CreateContext, PUT /servers/*, POST *]",
		`actions: {'demo_server.web["a.b"]': create, data.demo_server.found: read, 'module.app[0].demo_server.db': delete}`,
		"tainted: [demo_server.imported, module.far.any_type.any_name, demo_server.moved, demo_server.later]",
		"state: {demo_server.web (deposed).id: x, demo_server.web: absent, module.app.demo_server.db: (known)}",
		"outputs: {id.a: 1}",
		"never: [{call: CallFunction, type: zone}, {call: Configure, address: demo_server.web}]",
		"never: {call: Read, address: data.demo_server.found, response: {state.id: x}}",
	} {
		source := step("apply", expectation, declarations) + step("state mv demo_server.web demo_server.moved", "", "") +
			step("apply", "", "resource \"demo_server\" \"later\" {}\n")
		if err := expect.Validate(parse(t, source)); err != nil {
			t.Errorf("%s\n%v", expectation, err)
		}
	}
}

func TestValidateRefuses(t *testing.T) {
	local := strings.Replace(declarations, "module \"far\" { source = \"a/b/c\" }\n", "", 1)
	// The mistake is on the last line of each.
	for expectation, want := range map[string]string{
		"never:\n- Create\n- Delte":                     `did you mean "Delete"?`,
		"never: update":                                 `did you mean "Update"?`,
		"count: {PlanResourceChanges: 0}":               `did you mean "PlanResourceChange"?`,
		"never: Create, Delete":                         "separate calls with commas",
		"never: Create, Update, Delete":                 "separate calls with commas",
		"never: PUT":                                    `did you mean "PUT *"?`,
		"never: put /servers":                           `did you mean "PUT"?`,
		"never: PUT servers":                            `did you mean "PUT /servers"?`,
		"never: {call: Read, address: demo_server.wbe}": `did you mean "demo_server.web"?`,
		"never: {call: Read, address: web}":             "is not an address",
		"never: {call: Read, type: demo_sever}":         `did you mean "demo_server"?`,
		"never: {call: Read, provider: dmeo}":           `did you mean "demo"?`,
		"actions: {demo_server.web.id: create}":         `did you mean "demo_server.web"?`,
		"actions: {demo_server.other: create}":          `no step of the scenario "main" has the address`,
		"tainted: [module.ap.demo_server.db]":           `did you mean "module.app.demo_server.db"?`,
		"state: {demo_server.webb: (absent)}":           `did you mean "demo_server.web"?`,
		"state: {demo_server.web: small}":               "is a whole object",
		"remote: {servers/web-1: (absent)}":             "is not a path in the demo API",
		"outputs: {ids: (absent)}":                      `did you mean "id"?`,

		"never:\n  call: Update\n  request:\n    prior_stat.id: x":                 `did you mean "prior_state"?`,
		"never: {call: ReadResource, request: {config.id: x}}":                     `the request of ReadResource has no field "config"`,
		"never: {call: Create, response: {planned_state: null}}":                   `the response of Create has no field "planned_state"`,
		"never: {call: PlanResourceChange, path: id}":                              "only a validator",
		"never: {call: Create, status: 500}":                                       "only an API request",
		"never: {call: Read, operation: create}":                                   "have an operation",
		"never: {call: provider.Configure, type: demo_server}":                     "no address or type",
		"never: {call: ValidateConfig, address: demo_server.web, phase: validate}": "use type",
		"never: {call: ReadDataSource, address: demo_server.web}":                  "another kind of block",
	} {
		source := step("apply", expectation, local) + step("apply", "", "#| scenario: b\nresource \"demo_server\" \"other\" {}\n")
		got, line := problem.In(expect.Validate(parse(t, source))), 3+strings.Count(expectation, "\n")
		if len(got) != 1 || got[0].Line != line || !strings.Contains(got[0].Message, want) {
			t.Errorf("%s\n got %v\nwant one problem at line %d with %q", expectation, got, line, want)
		}
	}
}

func TestValidateRefusesWhatACommandCannotShow(t *testing.T) {
	for _, source := range []string{step("api", "never: Read", "GET /servers\n"), step("validate", "actions: {}", declarations)} {
		if got := problem.In(expect.Validate(parse(t, source))); len(got) != 1 || got[0].Line != 3 {
			t.Errorf("%s\ngives %v", source, got)
		}
	}
}
