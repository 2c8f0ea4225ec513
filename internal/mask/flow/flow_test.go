package flow

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tfrun/internal/trace"
)

var schemas = trace.Schemas{"resource.t": {Type: "single", Nested: map[string]*trace.Attribute{
	"a": {Type: "string"}, "names": {Type: "set(string)"},
	"rule":  {Type: "list", Nested: map[string]*trace.Attribute{"port": {Type: "number"}}},
	"peer":  {Type: "set", Nested: map[string]*trace.Attribute{"key": {Type: "string"}}},
	"inner": {Type: "single", Nested: map[string]*trace.Attribute{"key": {Type: "string"}}},
}}}

// analyze reads main.tf followed by txtar files. The type login has a secret.
func analyze(text string, env map[string]string, args ...string) *Result {
	archive := txtar.Parse([]byte(text))
	files := map[string]string{"main.tf": string(archive.Comment)}
	for _, f := range archive.Files {
		files[f.Name] = string(f.Data)
	}
	return Analyze(Input{Files: files, Args: args, Env: env, Schemas: schemas, Secrets: true, Seed: func(b *Block) Marks {
		switch {
		case b.Kind == "ephemeral":
			return Marks{{}}
		case b.Type == "login":
			return Marks{{Path: []string{"password"}}}
		}
		return nil
	}})
}

func markedPaths(r *Result) string {
	var all []string
	for _, b := range r.Blocks {
		for _, m := range b.Marks {
			all = append(all, b.Address()+":"+strings.Join(m.Path, "."))
		}
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), " ")
}

const common = `
variable "s" { sensitive = true }
variable "e" { ephemeral = true }
variable "p" { sensitive = false }
resource "login" "one" {}
resource "login" "many" { count = 2 }
ephemeral "token" "x" {}
locals {
  mixed = { open = "a", shut = var.s }
  ring  = local.ring
}
`

func TestMarksOfExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		`var.s`:                                  "a",
		`var.e`:                                  "a",
		`var.p`:                                  "",
		`upper(var.s)`:                           "a",
		`"x-${var.s}"`:                           "a",
		`"%{for v in [var.s]}${v}%{endfor}"`:     "a",
		`var.s == "" ? 1 : 2`:                    "a",
		`-(var.s + 1)`:                           "a",
		`sensitive("x")`:                         "a",
		`nonsensitive(var.s)`:                    "",
		`nonsensitive(local.mixed)`:              "a.shut",
		`issensitive(var.s)`:                     "",
		`login.one.password`:                     "a",
		`login.one.name`:                         "",
		`login.one`:                              "a.password",
		`login.many[1].password`:                 "a",
		`login.many[var.p].name`:                 "",
		`login.many[*].password`:                 "a.*",
		`login.many[*].name`:                     "",
		`one(login.one[*].password)`:             "a",
		`ephemeral.token.x.anything`:             "a",
		`local.mixed.open`:                       "",
		`local.mixed["shut"]`:                    "a",
		`local.mixed[var.s]`:                     "a",
		`lookup(local.mixed, "open", "")`:        "",
		`lookup(local.mixed, var.p, "")`:         "a",
		`merge(local.mixed, { more = 1 })`:       "a.shut",
		`jsonencode(local.mixed)`:                "a",
		`length(local.mixed)`:                    "",
		`["x", { k = var.s }]`:                   "a.1.k",
		`{ (var.s) = 1 }`:                        "a",
		`concat(["x"], [var.s])`:                 "a.*",
		`[for l in login.many : l.password]`:     "a.*",
		`[for l in login.many : l.name]`:         "",
		`[for v in ["x"] : v if v != var.s]`:     "a",
		`[for var in [{ s = 1 }] : var.s]`:       "",
		`{ for k, v in local.mixed : k => [v] }`: "a.*.0",
		`local.ring`:                             "",
		`undeclared.thing.attr`:                  "",
	} {
		if want != "" {
			want = "t.r:" + want
		}
		if got := markedPaths(analyze(common+`resource "t" "r" { a = `+expression+` }`, nil)); got != want {
			t.Errorf("%s marks %q, want %q", expression, got, want)
		}
	}
}

func TestMarksOfBlocks(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"list of blocks": {"resource \"t\" \"r\" {\n rule { port = 1 }\n rule { port = var.s }\n}", "t.r:rule.1.port"},
		"set of blocks":  {"resource \"t\" \"r\" {\n peer { key = 1 }\n peer { key = var.s }\n}", "t.r:peer.*.key"},
		"single block":   {"resource \"t\" \"r\" {\n inner { key = var.s }\n}", "t.r:inner.key"},
		"set argument":   {`resource "t" "r" { names = ["x", var.s] }`, "t.r:names.*"},
		"dynamic block":  {"resource \"t\" \"r\" {\n dynamic \"rule\" {\n for_each = [var.s]\n iterator = it\n content { port = it.value }\n }\n}", "t.r:rule.*.port"},
		"for_each":       {"resource \"t\" \"r\" {\n for_each = { k = local.mixed }\n a = each.value.shut\n b = each.value.open\n c = each.key\n}", "t.r:a t.r:for_each.k.shut"},
		"handed on":      {"resource \"t\" \"r\" { a = var.s }\ndata \"t\" \"d\" { a = t.r.a }", "data.t.d:a t.r:a"},
		"provider":       {`provider "demo" { project = var.e }`, "provider.demo.:project"},
		"action":         {"action \"go\" \"a\" {\n config { key = var.s }\n}", "action.go.a:key"},
		"function":       {`output "o" { value = provider::demo::f("x", var.s) }`, "function.f.:1"},
		"syntax error":   {"resource \"t\" \"r\" { a = var.s }\nresource {{", "t.r:a"},
		"override":       {"resource \"t\" \"r\" { a = var.p }\n-- a_override.tf --\nvariable \"p\" { sensitive = true }", "t.r:a"},
		"JSON":           {"-- more.tf.json --\n" + `{"resource": {"t": {"r": {"a": "${var.s}", "b": "plain", "rule": {"port": "${var.e}"}}}}}`, "t.r:a t.r:rule.*.port"},
		"local module": {`
module "m" {
  source = "./m"
  in     = local.mixed
  loop   = module.m.open
}
resource "t" "r" {
  a = module.m.shut
  b = module.m.open
  c = module.m.own
}
-- m/main.tf --
variable "in" {}
variable "loop" {}
resource "t" "inner" { a = var.in.shut }
output "shut" { value = "${var.loop}${t.inner.a}" }
output "open" { value = var.in.open }
output "own" {
  value     = "x"
  sensitive = true
}`, "module.m.t.inner:a t.r:a t.r:c"},
		"installed module": {`
module "m" {
  source = "acme/m/aws"
  in     = var.s
}
-- .terraform/modules/modules.json --
{"Modules": [{"Key": "m", "Dir": ".terraform/modules/m"}]}
-- .terraform/modules/m/main.tf --
variable "in" {}
module "n" {
  source = "./n"
  in     = var.in
}
-- .terraform/modules/m/n/main.tf --
variable "in" {}
resource "t" "r" { a = var.in }`, "module.m.module.n.t.r:a"},
		"missing module":           {"module \"m\" {\n source = \"acme/m/aws\"\n in = var.s\n}\nresource \"t\" \"r\" { a = module.m.out }", "t.r:a"},
		"module that calls itself": {`module "m" { source = "./" }`, ""},
	} {
		if got := markedPaths(analyze(common+c.text, nil)); got != c.want {
			t.Errorf("%s: marks %q, want %q", name, got, c.want)
		}
	}
}

func TestValuesOfVariables(t *testing.T) {
	r := analyze(`
variable "default" {
  sensitive = true
  default   = "from-default"
}
variable "flag" { sensitive = true }
variable "env" { sensitive = true }
variable "file" { sensitive = true }
variable "auto" { sensitive = true }
variable "extra" { sensitive = true }
variable "prompt" { sensitive = true }
variable "list" {
  sensitive = true
  type      = list(string)
}
locals { loud = upper(var.flag) }
-- terraform.tfvars --
flag = "overridden"
-- x.auto.tfvars.json --
{"auto": "from-auto"}
-- vars/prod --
file = "from-file"
`, map[string]string{"TF_VAR_env": "from-env", "TF_CLI_ARGS_plan": "-var 'extra=from extra'"},
		"-var=flag=a=b", "-var", `list=["x"]`, "-var-file=./vars/prod")

	var got []string
	for _, c := range r.Constants {
		got = append(got, c.Name+"="+trace.Show(c.Value))
	}
	for _, want := range []string{
		`var.default="from-default"`, `var.flag="a=b"`, `var.flag="overridden"`, `var.env="from-env"`, `var.file="from-file"`,
		`var.auto="from-auto"`, `var.extra="from extra"`, `var.prompt=(unknown)`, `var.list=["x"]`, `local.loud="A=B"`,
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%s is not among %q", want, got)
		}
	}
}

// Each local reads the one before twice, which must not double the work.
func TestLongChainOfLocals(t *testing.T) {
	var b strings.Builder
	b.WriteString("variable \"s\" { sensitive = true }\nlocals {\n l0 = var.s\n")
	for i := range 200 {
		fmt.Fprintf(&b, " l%d = \"${local.l%d}${local.l%[2]d}\"\n", i+1, i)
	}
	b.WriteString("}\nresource \"t\" \"r\" { a = local.l200 }")
	if got := markedPaths(analyze(b.String(), nil)); got != "t.r:a" {
		t.Errorf("marks %q", got)
	}
}

// A step may hold broken HCL on purpose, and its trace must be masked all the same.
func FuzzAnalyze(f *testing.F) {
	f.Add(`resource "t" "r" { a = [for k, v in local.mixed : "${k}%{if v}x%{endif}" if v][0].*.b }`, "s=[1]")
	f.Add("resource \"t\" \"r\" {\n dynamic \"rule\" {\n for_each = merge(var.s...)\n content { port = lookup({ (var.p) = null }, rule.key) }\n }\n}", "p={")
	f.Add("module \"m\" {\n source = \"./m\"\n in = provider::a::b(module.m[*].o, -1 / 0)\n}\n-- m/a.tf.json --\n{\"output\": {\"o\": {\"value\": \"${var.in}\"}}}", "")
	f.Fuzz(func(t *testing.T, text, flag string) {
		r := analyze(common+"resource \"t\" \"first\" { a = var.s }\n-- z.tf --\n"+text, nil, "-var="+flag)
		if !strings.Contains(markedPaths(r), "t.first:a") && !strings.Contains(text, "first") && !strings.Contains(text, "main.tf") && !strings.Contains(text, "variable") {
			t.Errorf("another file took the mark away: %s", markedPaths(r))
		}
	})
}
