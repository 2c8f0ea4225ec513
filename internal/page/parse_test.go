package page_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark/ast"

	"tfrun/internal/page"
)

// md lets a raw string hold fences: ´ stands for a backtick.
func md(text string) string { return strings.ReplaceAll(strings.TrimPrefix(text, "\n"), "´", "`") }

const server = "resource \"demo_server\" \"web\" {\n  name = \"web\"\n}\n"

// block returns a step whose fence is line 1.
func block(command, body string) string { return "```tf-run " + command + "\n" + body + "```\n" }

func parse(t *testing.T, source string) *page.Page {
	t.Helper()
	p, err := page.Parse("content/a.md", "a", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

var sample = md(`
---
title: When is Update called?
description: After a plan that differs.
label: Update
order: 2
---

## Drift

´´´tf-run
#| hidden: true
#| release: 2

resource "demo_server" "web" {
  name = "web"
}
-- modules/app/main.tf --
output "x" { value = 1 }
´´´

´´´tf-run api
# Someone resizes it.
PATCH /servers/web-1 {
  "size": "large"
}
DELETE /faults
´´´

´´´tf-run plan -out tfplan
#| name: repair
#| title: The repair
#| show: [calls, state]
#| reveal: password
#| requires: >= 1.11
#| timeout: 30s
#| interrupt: POST /servers
#| expect:
#|   calls:
#|     - Read
#|     - {call: ModifyPlan, phase: plan}
´´´

´´´tf-view source demo.serverResource.Create "a b"
text
´´´
`)

func TestParse(t *testing.T) {
	p := parse(t, sample)
	equal(t, "front matter", []any{p.Title, p.Description, p.Label, *p.Order}, []any{"When is Update called?", "After a plan that differs.", "Update", 2})
	files := []page.File{
		{Path: "main.tf", Text: server, Line: 14},
		{Path: "modules/app/main.tf", Text: "output \"x\" { value = 1 }\n", Line: 18},
	}
	equal(t, "first step", *p.Steps[0], page.Step{
		Name: "drift-apply", Line: 10, EndLine: 19, Scenario: "main", Command: "apply", Files: files, HasBody: true, Hidden: true, Release: 2,
	})
	equal(t, "api step", *p.Steps[1], page.Step{
		Name: "drift-api", Line: 21, EndLine: 27, Scenario: "main", Command: "api", Files: files, Release: 2,
		Requests: []page.Request{
			{Method: "PATCH", Path: "/servers/web-1", Body: "{\n  \"size\": \"large\"\n}", Line: 23},
			{Method: "DELETE", Path: "/faults", Line: 26},
		},
	})
	equal(t, "last step", *p.Steps[2], page.Step{
		Name: "repair", Named: true, Line: 29, EndLine: 41, Title: "The repair", Scenario: "main",
		Command: "plan", Args: []string{"-out=tfplan"}, Files: files, Release: 2,
		Show: []string{"calls", "state"}, Reveal: []string{"password"}, Requires: ">= 1.11", Timeout: 30 * time.Second, Interrupt: "POST /servers",
		Expect: page.Expect{Line: 38, Calls: []page.Call{{Name: "Read", Line: 39}, {Name: "ModifyPlan", Phase: "plan", Line: 40}}},
	})
	equal(t, "view", *p.Views[0], page.View{Kind: "source", Args: []string{"demo.serverResource.Create", "a b"}, Body: "text\n", Line: 43, EndLine: 45})
	equal(t, "page line", p.Steps[2].PageLine("main.tf", 2), 15)

	var kinds []string
	for n := p.Doc.FirstChild(); n != nil; n = n.NextSibling() {
		kinds = append(kinds, n.Kind().String())
		if node, ok := n.(*page.StepNode); ok && p.Steps[node.Index] != node.Step {
			t.Errorf("the node of %s has index %d", node.Step.Name, node.Index)
		}
	}
	equal(t, "tree", kinds, []string{"Heading", "Step", "Step", "Step", "View"})
}

func TestScenariosKeepTheirOwnFiles(t *testing.T) {
	p := parse(t, block("", server)+
		block("", "#| scenario: other\n#| release: 3\nlocals {}\n")+
		block("plan", "")+
		block("plan", "#| scenario: main\n")+
		block("", "#| empty: true\n")+
		block("plan", " \n"))
	var got []any
	for _, s := range p.Steps {
		got = append(got, []any{s.Scenario, s.FileTexts()["main.tf"], s.HasBody, s.Release})
	}
	equal(t, "steps", got, []any{
		[]any{"main", server, true, 1},
		[]any{"other", "locals {}\n", true, 3},
		[]any{"other", "locals {}\n", false, 3},
		[]any{"main", server, false, 1},
		[]any{"main", "", true, 1},
		[]any{"main", "", false, 1},
	})
	equal(t, "scenarios", len(p.Scenarios()), 2)
}

func TestCommands(t *testing.T) {
	for typed, want := range map[string][]string{
		"":                               {"apply"},
		"terraform":                      {"apply"},
		"-refresh-only":                  {"apply", "-refresh-only"},
		"tofu plan  --destroy -no-color": {"plan", "-destroy"},
		"terraform apply -auto-approve -input=false -parallelism 1": {"apply"},
		`plan -var 'a=$(b) c' -target demo_server.web`:              {"plan", "-var=a=$(b) c", "-target=demo_server.web"},
		`import 'demo_server.web["a"]' web-1 -lock=false`:           {"import", "-lock=false", `demo_server.web["a"]`, "web-1"},
		"state\tmv demo_server.a demo_server.b":                     {"state mv", "demo_server.a", "demo_server.b"},
	} {
		s := parse(t, block(typed, server)).Steps[0]
		equal(t, typed, append([]string{s.Command}, s.Args...), want)
	}
}

func anchors(p *page.Page) (ids []string) {
	_ = ast.Walk(p.Doc, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if id, ok := n.AttributeString("id"); ok && entering {
			ids = append(ids, string(id.([]byte)))
		} else if node, ok := n.(*page.StepNode); ok && entering {
			ids = append(ids, node.Step.Name)
		}
		return ast.WalkContinue, nil
	})
	return ids
}

func TestNames(t *testing.T) {
	p := parse(t, block("", server)+
		"# Apply\n"+block("", "")+block("", "")+block("state rm a.b", "")+
		"## Größe &amp; `Read()`?\n"+block("plan", "")+
		"## Repair\n"+block("", "#| name: repair\n")+
		"## Long words {#short onclick=x}\n"+block("plan", "")+
		"## Apply\n## ?\n")
	equal(t, "anchors", anchors(p), []string{
		"apply-2", "apply", "apply-apply", "apply-apply-2", "apply-state-rm",
		"größe--read", "größe--read-plan", "repair-1", "repair", "short", "short-plan", "apply-1", "section",
	})
	for n := p.Doc.FirstChild(); n != nil; n = n.NextSibling() {
		if len(n.Attributes()) > 1 {
			t.Errorf("a heading keeps attributes beside its id: %v", n.Attributes())
		}
	}
}

func TestTitle(t *testing.T) {
	for source, want := range map[string]string{
		"---\ntitle: 1.10\n---\n# Other\n": "1.10",
		"---\n---\nIs *it* `a\\*`\n===\n":  `Is it a\*`,
		"---\n\nA rule comes first.\n":     "First apply",
		"":                                 "First apply",
	} {
		p, err := page.Parse("content/x/first-apply.md", "x/first-apply", []byte(source))
		if err != nil || p.Title != want {
			t.Errorf("%q: got %+v, %v; want the title %q", source, p, err, want)
		}
	}
}

func TestQuotedBlocksDoNotRun(t *testing.T) {
	step := block("", server)
	for _, source := range []string{
		"````markdown\n" + step + "````\n",
		"~~~\n" + step + "~~~\n",
		"<!--\n" + step + "-->\n",
		"Write ```tf-run``` or `tf_run`.\n",
		"```hcl\n# a comment\n```\n```tf\n```\n```tfvars\n```\n```terraform\n```\n```tfplan\n```\n```sh run\n```\n",
	} {
		if p := parse(t, source); len(p.Steps) > 0 {
			t.Errorf("%q has a step", source)
		}
	}
}

func TestRequires(t *testing.T) {
	engines := [][2]string{{"terraform", "1.5.7"}, {"terraform", "1.14.0-rc1"}, {"opentofu", "1.11.5"}}
	for text, want := range map[string][]bool{
		`">= 1.11"`:                            {false, true, true},
		`>= 1.6, < 1.12 # unquoted`:            {false, false, true},
		`~> 1.5.0`:                             {true, false, false},
		`Terraform`:                            {true, true, false},
		`terraform@1.5.7`:                      {true, false, false},
		`terraform >= 1.14 or tofu >= 1.12`:    {false, true, false},
		`terraform<1.6 || opentofu`:            {true, false, true},
		`[terraform >= 1.14, opentofu]`:        {false, true, true},
		`{terraform: "< 1.6", opentofu: ">1"}`: {true, false, true},
	} {
		requires := parse(t, block("", "#| requires: "+text+"\n"+server)).Steps[0].Requires
		var got []bool
		for _, e := range engines {
			got = append(got, requires.Allows(e[0], e[1]))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s allows %v of %v, want %v", text, got, engines, want)
		}
	}
}
