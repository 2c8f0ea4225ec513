// Package own runs providers that are not tfrun's: released binaries, and a
// stand-in for one under development.
package own

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/testenv"
	"tfrun/internal/trace"
)

var runs = flag.Int("runs", 2, "how often to check each released provider's page")

func TestReleasedProviders(t *testing.T) {
	random := testenv.Block("apply", `#| expect: {calls: [{call: Create, address: random_pet.a}, {call: Create, address: random_integer.n}]}
resource "random_pet" "a" {}
resource "random_password" "p" { length = 20 }
resource "random_integer" "n" {
  min     = 1000000
  max     = 9999999
  keepers = { pet = random_pet.a.id }
}
output "greeting" { value = "hello ${random_pet.a.id}" }`) +
		testenv.Block("apply", `#| expect: {actions: {random_pet.a: replace}, calls: [{call: Read, address: random_pet.a}, {call: Create, address: random_pet.a}]}
resource "random_pet" "a" { length = 3 }
resource "random_password" "p" { length = 20 }
resource "random_uuid" "u" {}`) +
		testenv.Block("state rm random_uuid.u") +
		testenv.Block("import random_uuid.u aabbccdd-eeff-0011-2233-445566778899", "#| expect: {calls: [ImportState, Read]}") +
		testenv.Block("destroy", "#| expect: {actions: {random_pet.a: delete}, count: {Delete: 3}}")
	const randomVolatile = `[random_pet.*.id, random_integer.*.id, random_integer.*.result, random_uuid.*.id, random_uuid.*.result]`

	for _, test := range []struct {
		name, version, volatile, page string
		inferred                      bool
	}{
		{"random", "3.9.0", randomVolatile, random, false},
		{"random", "3.1.0", randomVolatile, random, true},
		{"time", "0.14.0", "[]", testenv.Block("apply", `#| expect: {calls: [Create], state: {time_offset.t.day: 2}}
resource "time_offset" "t" {
  base_rfc3339 = "2020-01-01T00:00:00Z"
  offset_days  = 1
}`) + testenv.Block("apply", `#| expect: {actions: {time_offset.t: update}, calls: [ModifyPlan, Update], state: {time_offset.t.day: 3}}
resource "time_offset" "t" {
  base_rfc3339 = "2020-01-01T00:00:00Z"
  offset_days  = 2
}
resource "time_static" "s" { rfc3339 = "2020-02-12T06:36:13Z" }
output "year" { value = provider::time::rfc3339_parse(time_static.s.rfc3339).year }`) +
			testenv.Block("state rm time_static.s") +
			testenv.Block("import time_static.s 2020-02-12T06:36:13Z", "#| expect: {calls: [ImportState, Read]}") +
			testenv.Block("destroy", "#| expect: {count: {Delete: 2}}"), false},
		{"local", "2.9.0", "[]", testenv.Block("apply", `#| expect: {calls: [Create, {call: Read, address: data.local_file.f}], state: {data.local_file.f.content: one}}
resource "local_file" "f" {
  filename = "f.txt"
  content  = "one"
}
data "local_file" "f" { filename = abspath(local_file.f.filename) }`) + testenv.Block("apply", `#| expect: {calls: [Delete, Create]}
resource "local_file" "f" {
  filename = "f.txt"
  content  = "two"
}`) + testenv.Block("destroy", "#| expect: {calls: [Delete]}"), false},
	} {
		t.Run(test.name+"-"+test.version, func(t *testing.T) {
			t.Parallel()
			p := testenv.NewProject(t, map[string]string{
				"content/index.md": test.page,
				"tfrun.yaml":       declare(t, test.name, test.version) + "volatile: " + test.volatile,
			})
			p.Run(0, "update")
			for range *runs {
				p.Run(0, "check")
			}
			p.Run(0, "build")
			for _, c := range p.Trace("public/trace.json").Steps[0].Calls {
				if c.RPC == "ApplyResourceChange" && !slices.ContainsFunc(c.Methods, func(m trace.Method) bool { return m.Name == "Create" && m.Inferred == test.inferred }) {
					t.Errorf("%s: the methods are %+v, want a Create with Inferred %v", c.Address, c.Methods, test.inferred)
				}
			}
		})
	}
}

func declare(t *testing.T, name, version string) string {
	return fmt.Sprintf("providers:\n  %s: {source: hashicorp/%[1]s, path: %q}\n", name, testenv.Provider(t, name, version))
}

// A provisioner copies the password out of the scenario, which is how the test
// learns what to look for.
func TestARandomPasswordIsInNoFileOrOutput(t *testing.T) {
	for _, version := range []string{"3.9.0", "3.1.0"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			outside := testenv.NewProject(t, nil)
			p := testenv.NewProject(t, map[string]string{
				"tfrun.yaml": declare(t, "random", version) + "allow: {provisioners: true}",
				"content/index.md": testenv.Block("apply", fmt.Sprintf(`
resource "random_password" "p" {
  length  = 24
  special = false
  provisioner "local-exec" { command = "echo ${self.result} >> %s/passwords" }
}
resource "demo_server" "s" {
  name = "s"
  size = "for ${random_password.p.result}"
}
output "p" {
  value     = random_password.p.result
  sensitive = true
}`, outside.Dir)) + testenv.Block("destroy"),
			})
			output := p.Run(0, "update").Output() + p.Run(0, "check").Output() + p.Run(0, "build").Output()
			passwords := strings.Fields(outside.Read("passwords"))
			if len(passwords) != 3 {
				t.Fatalf("got the passwords %q, want one for each of three runs", passwords)
			}
			for _, password := range passwords {
				if files := testenv.FilesWith(t, password, p.Dir, p.Getenv("TFRUN_CACHE")); len(files) > 0 || strings.Contains(output, password) {
					t.Errorf("the password is in %q or in the output:\n%s", files, output)
				}
			}
		})
	}
}

func TestUpdateSuggestsVolatilePaths(t *testing.T) {
	t.Parallel()
	p := testenv.NewProject(t, map[string]string{
		"tfrun.yaml":       declare(t, "random", "3.9.0"),
		"content/index.md": testenv.Block("apply", `resource "random_pet" "a" { length = 4 }`),
	})
	testenv.Contains(t, p.Run(1, "update").Stdout, "volatile", "random_pet.*.id")
	if names := testenv.Names(t, filepath.Join(p.Dir, "content")); len(names) != 1 {
		t.Errorf("a snapshot that cannot hold was written: %q", names)
	}
}
