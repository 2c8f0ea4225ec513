package tfconfig_test

import (
	"reflect"
	"strings"
	"testing"

	"tfrun/internal/config"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/tfconfig"
)

func load(t *testing.T, files map[string]string) *tfconfig.Config {
	t.Helper()
	c, err := tfconfig.Load(files)
	if err != nil || c.Invalid.HasErrors() {
		t.Fatal(files, err, c.Invalid)
	}
	return c
}

func TestProviders(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"a.tf", `resource "demo_server" "a" {}`, "demo"},
		{"a.tf", `data "demo_server" "a" { provider = other.west }`, "other"},
		{"a.tf", `resource "demo_server" "a" { provider = "other.west" }`, "other"},
		{"a.tofu", `resource "demo_server" "a" { provider = other.by[each.key] }`, "other"},
		{"a.tf", "ephemeral \"b_token\" \"a\" {}\naction \"a_restart\" \"a\" {}", "a b"},
		{"a.tfquery.hcl", `list "demo_server" "a" { provider = demo }`, "demo"},
		{"a.tf", `provider "demo" {}`, "demo"},
		{"a.tf", "check \"a\" {\n data \"demo_server\" \"a\" {}\n}", "demo"},
		{"a.tf", `import { to = demo_server.a[each.key] }`, "demo"},
		{"a.tf", `import { to = module.m[each.key].demo_server.a }`, ""},
		{"a.tf", "moved {\n from = sdkv2_server.a\n to = demo_server.a[0]\n}", "demo sdkv2"},
		{"a.tf", "moved {\n from = module.a\n to = module.b\n}", ""},
		{"a.tf", `removed { from = demo_server.a }`, "demo"},
		{"a.tf", `module "m" { providers = { inner = demo.west } }`, "demo"},
		{"a.tf", `output "a" { value = ["x${upper(provider::demo::id("a"))}"] }`, "demo"},
		{"a.tf", "# provider::demo::id(1)\nlocals { a = \"provider::demo::id(1)\" }", ""},
		{"a.tf", "resource \"terraform_data\" \"a\" { input = provider::terraform::encode_expr(1) }", ""},
		{"a.tf.json", `{"resource": {"a_b": {"c": {}, "d": {"provider": "e.f"}}}, "locals": {"g": "${provider::h::i()}"}}`, "a e h"},
		{"a.tfvars", `demo_server = 1`, ""},
		{"notes.txt", `resource "demo_server" "a" {`, ""},
	} {
		if got := load(t, map[string]string{test.file: test.text}).Modules[0].Providers; strings.Join(got, " ") != test.want {
			t.Errorf("%s uses %q, want %q", test.text, got, test.want)
		}
	}
}

func TestModules(t *testing.T) {
	c := load(t, map[string]string{
		"main.tf":     "module \"app\" { source = \"./a/app/\" }\nmodule \"far\" { source = \"a/b/c\" }\ndata \"demo_server\" \"x\" {}",
		"a/app/a.tf":  "module \"db\" { source = \"../db\" }\nterraform {\n required_providers {\n demo = {}\n }\n}",
		"a/db/db.tf":  `resource "sdkv2_server" "db" {}`,
		"b/x.tfvars":  "",
		"-early/a.tf": "",
	})
	var got []any
	for _, m := range c.Modules {
		got = append(got, m.Dir, m.HasRequiredProviders)
	}
	if want := []any{".", false, "-early", false, "a/app", true, "a/db", false}; !reflect.DeepEqual(got, want) {
		t.Errorf("got the modules %v, want %v", got, want)
	}
	if got, want := c.Addresses(), []string{"data.demo_server.x", "module.app.module.db.sdkv2_server.db", "module.far.*"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got the addresses %v, want %v", got, want)
	}
}

// guard reads a step whose body starts on line 2.
func guard(t *testing.T, body string, allow config.Allow) problem.List {
	t.Helper()
	p, err := page.Parse("a.md", "a", []byte("```tf-run\n"+body+"\n```\n```tf-run plan\n```\n"))
	if err != nil {
		t.Fatal(err)
	}
	return problem.In(tfconfig.Guard(p, allow))
}

func TestGuard(t *testing.T) {
	provisioners, backends, remote := config.Allow{Provisioners: true}, config.Allow{Backends: true}, config.Allow{RemoteModules: true}
	for _, test := range []struct {
		body string
		line int
		want string
		// allow lifts the refusal; where it is zero, nothing does.
		allow config.Allow
	}{
		{"resource \"a_b\" \"c\" {\n provisioner \"local-exec\" {}\n}", 3, "provisioners: true", provisioners},
		{"removed {\n provisioner \"local-exec\" {}\n}", 3, "provisioners: true", provisioners},
		{"locals {}\n-- m/a_override.tf --\nresource \"a_b\" \"c\" {\n provisioner \"file\" {}\n}", 5, "provisioners: true", provisioners},
		{"-- a.tf.json --\n{\"resource\": [{\"a_b\": {\"c\": [{\"provisioner\": [\n{\"local-exec\": {}}]}]}}]}", 4, "provisioners: true", provisioners},
		{"-- a.tofu.json --\n{\"removed\": {\"pr\\u006fvisioner\": {\"file\": {}}}}", 3, "provisioners: true", provisioners},
		{"terraform {\n backend \"local\" {}\n}", 3, "backends: true", backends},
		{"terraform {\n cloud {}\n}", 3, "backends: true", backends},
		{"terraform {\n state_store \"a_b\" {}\n}", 3, "backends: true", backends},
		{"terraform {\n encryption {}\n}", 3, "backends: true", backends},
		{"-- a.tf.json --\n{\"terraform\": {\"backend\": {\"local\": {}}}}", 3, "backends: true", backends},
		{"data \"terraform_remote_state\" \"a\" {}", 2, "backends: true", backends},
		{"check \"a\" {\n data \"terraform_remote_state\" \"a\" {}\n}", 3, "backends: true", backends},
		{"module \"a\" {\n source = \"a/b/c\"\n}", 3, "remote_modules: true", remote},
		{"module \"a\" { source = \"/a\" }", 2, "remote_modules: true", remote},
		{"module \"a\" { source = \"./${var.a}\" }", 2, "remote_modules: true", remote},
		{"-- a.tf.json --\n{\"module\": {\"a\": {\"source\": \"./${var.a}\"}}}\n-- ${var.a}/a.tf --", 3, "remote_modules: true", remote},
		{"module \"a\" { source = \"./a/../../b\" }", 2, "leads outside", config.Allow{}},
		{"module \"a\" { source = \"..\\\\b\" }", 2, "leads outside", config.Allow{}},
		{"module \"a\" { source = \"./a\" }", 2, "-- a/main.tf --", config.Allow{}},
		{"module \"a\" { source = \"./a\" }\n-- a/a.tf --\nmodule \"b\" { source = \"../\" }", 4, "calls itself", config.Allow{}},
		{"locals {\n a = 1\n b = \n}\nlocals {", 4, "invalid HCL: Invalid expression", config.Allow{}},
		{"locals {}\n-- terraform.tfvars --\n\na: 1", 5, "invalid HCL", config.Allow{}},
		{"-- a.tf.json --\n{\n\"a\": ,}", 4, "invalid JSON", config.Allow{}},
		{"locals {\n a = " + strings.Repeat("[", 1000), 3, "nests deeper", config.Allow{}},
		{"locals {\n a = " + strings.Repeat("!", 1000), 3, "nests deeper", config.Allow{}},
		{"locals {\n a = \"" + strings.Repeat("%{if a}", 1000), 3, "nests deeper", config.Allow{}},
		{"#| expect: {error: x}\nresource \"a_b\" \"c\" {\n provisioner \"file\" {}\n}\nlocals {", 4, "provisioners: true", provisioners},
	} {
		others := config.Allow{Provisioners: !test.allow.Provisioners, Backends: !test.allow.Backends, RemoteModules: !test.allow.RemoteModules}
		if got := guard(t, test.body, others); len(got) != 1 || got[0].Line != test.line || !strings.Contains(got[0].Message, test.want) {
			t.Errorf("%.200s\n got %v\nwant one problem at line %d with %q", test.body, got, test.line, test.want)
		}
		if got := guard(t, test.body, test.allow); test.allow != (config.Allow{}) && len(got) > 0 {
			t.Errorf("%s\nis refused in spite of %+v: %v", test.body, test.allow, got)
		}
	}
}

func TestGuardAccepts(t *testing.T) {
	for _, body := range []string{
		"resource \"a_b\" \"c\" {\n provisioner = \"x\"\n backend {}\n # provisioner \"file\" {}\n}",
		"module \"a\" { source = \"./m/a\" }\n-- m/a/a.tf --\nmodule \"b\" { source = \"../b\" }\n-- m/b/b.tf --",
		"#| expect: {error: Unclosed configuration block}\nlocals {",
		"locals {\n a = <<EOT\n" + strings.Repeat("[ ${-1} %{if a}b%{endif}\n", 500) + "EOT\n}",
	} {
		if got := guard(t, body, config.Allow{}); len(got) > 0 {
			t.Errorf("%.200s\nis refused: %v", body, got)
		}
	}
}
