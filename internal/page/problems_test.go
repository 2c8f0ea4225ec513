package page_test

import (
	"fmt"
	"strings"
	"testing"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/textfile"
)

// refusal is a page with exactly one mistake.
type refusal struct {
	source string
	line   int
	want   string
}

func refuse(t *testing.T, refusals []refusal) {
	t.Helper()
	for _, r := range refusals {
		_, err := page.Parse("content/a.md", "a", []byte(r.source))
		got := problem.In(err)
		if len(got) != 1 || got[0].File != "content/a.md" || got[0].Line != r.line || !strings.Contains(got[0].Message, r.want) {
			t.Errorf("%.300s\n got %v\nwant one problem at line %d with %q", r.source, err, r.line, r.want)
		}
	}
}

// options returns a step whose first option is line 2.
func options(lines ...string) string {
	return block("", "#| "+strings.Join(lines, "\n#| ")+"\n"+server)
}

func TestNearMissesOfTheFence(t *testing.T) {
	var refusals []refusal
	for _, info := range []string{
		"tf_run", "TF-RUN apply", "tfrun", "tf run plan", "tf-rnu", "tf-ru", "tf–run", "{tf-run}", "{.tf-run}", "tf-run:apply", "tf-runapply", "hcl tf-run", "terraform-run",
	} {
		refusals = append(refusals, refusal{"text\n\n```" + info + "\n" + server + "```\n", 3, `did you mean "tf-run"?`})
	}
	refuse(t, append(refusals, []refusal{
		{"```tf-veiw matrix\n```\n", 1, `did you mean "tf-view"?`},
		{"```hcl\n#| name: a\n```\n", 1, `did you mean "tf-run"?`},
		{"```tf-view\n```\n", 1, "needs a kind"},
	}...))
}

func TestStepsThatMarkdownWouldLose(t *testing.T) {
	refuse(t, []refusal{
		{"text\n\n```tf-run\n" + server, 3, "not closed"},
		{"````tf-run\n" + server + "```\n", 1, "end it with a line of ````"},
		{"- ```tf-run\n  locals {}\n\ntext\n", 1, "not closed"},
		{"```tf-run\n" + server + "\ntext\n\n" + block("plan", ""), 1, "not closed before the tf-run block on line 8"},
		{"```go\nx\n\n" + block("", server), 1, "not closed before the tf-run block on line 4"},
		{"text\n\n    ```tf-run\n    locals {}\n    ```\n", 3, "indented too far"},
		{"text\n\t```tf-run\n\tlocals {}\n\t```\n", 2, "indented too far"},
		{"<details>\n" + block("", server) + "</details>\n", 2, "put a blank line before it"},
	})
}

func TestBadText(t *testing.T) {
	refuse(t, []refusal{
		{"a\nGr\xf6\xdfe\n", 2, "save the file as UTF-8"},
		{"---\ntitel: x\n---\n", 2, `did you mean "title"?`},
		{"---\nlabel: a\ntitle: Error: what now\n---\n", 3, `put quotes around text that contains ": "`},
		{"---\norder: first\n---\n", 2, "order must be a whole number"},
		{"---\ntitle: x\n\ntext\n", 1, "not closed"},
		{"+++\ntitle = 'x'\n+++\n", 1, "not TOML"},
		{"# A {#a}\n\n" + options("name: a"), 3, "already used on line 1"},
	})
}

func TestBadOptions(t *testing.T) {
	refuse(t, []refusal{
		{options("name: a", "expct: {}"), 3, `unknown option "expct"; did you mean "expect"?`},
		{options("name: a", "name: b"), 3, "given twice; the first is on line 2"},
		{options("name: My step"), 2, `did you mean "my-step"?`},
		{options("name: a") + options("name: a"), 7, "already used on line 1"},
		{options("hidden: maybe"), 2, "hidden must be true or false"},
		{options("hidden"), 2, `expected "key: value" pairs`},
		{options("show: [diagramm]"), 2, `did you mean "diagram"?`},
		{options("release: 0"), 2, "a whole number from 1"},
		{options("timeout: 30"), 2, "a duration such as 30s"},
		{options("interrupt: POST servers"), 2, "needs a path"},
		{options("requires: 1.10"), 2, `did you mean ">= 1.10"?`},
		{options("requires: terrafrom >= 1"), 2, `did you mean "terraform"?`},
		{options("requires: terraform => 1"), 2, "not a version constraint"},
		{options("empty: true"), 1, "cannot have a body"},
		{options("name: a", "title: b", " hidden: true"), 4, "invalid YAML"},
		{options("title: &a [*a]"), 2, "more than the limit"},
		{block("", server+"#| name: a\n#| title: b\n"), 5, "move it to the top"},
		{block("", "# | expect:\n# |   never: Create\n"+server), 2, `start the line with "#|"`},
		{block("", "# expect:\n#   never: Create\n"+server), 2, `start the line with "#|"`},
	})
}

func TestBadExpects(t *testing.T) {
	expect := func(line string) string { return options("expect:", "  processes: 4", "  "+line) }
	refuse(t, []refusal{
		{options("expect:"), 2, "expect is empty"},
		{options("never: [Create]"), 2, "belongs under expect"},
		{expect("nevr: [Create]"), 4, `did you mean "never"?`},
		{expect("never:"), 4, "asserts nothing"},
		{expect("never: []"), 4, "asserts nothing"},
		{expect("state: {}"), 4, "asserts nothing"},
		{expect(`error: ""`), 4, "must be text"},
		{expect("error: [Error: x]"), 4, "put quotes"},
		{expect("actions: {a.b: updated}"), 4, `did you mean "update"?`},
		{expect("actions: {a.b: destroy}"), 4, "use one of create, update, replace, delete"},
		{expect("actions: {a.b[0]: create}"), 4, "put quotes around an address"},
		{expect("never: {call: Read, phase: paln}"), 4, `did you mean "plan"?`},
		{expect("never: {call: Read, adddress: a.b}"), 4, `did you mean "address"?`},
		{expect("never: {call: Read, phase:plan}"), 4, "put a space after the colon"},
		{expect("never: {phase: plan}"), 4, "needs the key call"},
		{expect("count: [{call: Read}]"), 4, "needs times"},
		{expect("count: {Read: -1}"), 4, "a whole number from 0"},
		{expect("state: {a.b.c: (unnknown)}"), 4, `did you mean "(unknown)"?`},
		{expect("state: {a.b: {c:1}}"), 4, "a space after each colon"},
	})
}

func TestBadCommands(t *testing.T) {
	var refusals []refusal
	for command, want := range map[string]string{
		"aply":                            `did you mean "apply"?`,
		"state remove a.b":                `did you mean "state m`,
		"init":                            "needs no init step",
		"plan -refreshonly":               `did you mean "-refresh-only"?`,
		"plan –destroy":                   "typographic dash",
		"plan -var 'a":                    "unterminated single-quoted string",
		"plan -target":                    "needs a value",
		"plan && echo":                    "no shell runs it",
		"import a.b":                      "import [FLAGS] ADDRESS ID",
		"plan -json":                      "cannot use -json",
		"apply -parallelism 10":           "cannot use -parallelism=10",
		"plan -detailed-exitcode":         "cannot use",
		"terraform -chdir=.. plan":        "cannot use -chdir",
		"import -config=.. a.b c":         "cannot use -config",
		"apply --state=../x":              "cannot use -state",
		"apply -state-out x":              "cannot use -state-out",
		"plan -out=../x":                  "outside the scenario's directory",
		"plan --out a/../../x":            "outside the scenario's directory",
		"apply -backup=/x":                "outside the scenario's directory",
		"plan -generate-config-out=~/x":   "outside the scenario's directory",
		"plan -var-file=../x.tfvars":      "outside the scenario's directory",
		"apply ../tfplan":                 "outside the scenario's directory",
		"plan -out=C:x":                   "not a valid file name",
		"plan -out=terraform.tfstate":     "is kept for",
		"plan -out=./main.tf":             "would overwrite",
		"plan -out=x.tf":                  "would read it as configuration",
		"plan -var-file=prod.tfvars":      `has no file "prod.tfvars"`,
		"apply tfplan":                    "saves a plan with -out=tfplan",
		"api PATCH /servers/web-1 '{ }' ": "api takes no arguments",
	} {
		refusals = append(refusals, refusal{block(command, server), 1, want})
	}
	refuse(t, refusals)
}

func TestBadBodies(t *testing.T) {
	refusals := []refusal{
		{block("", ""), 1, "has no configuration yet"},
		{block("", server) + block("", "#| scenario: mian\n"), 6, `did you mean "main"?`},
		{block("", server) + block("", "# empty: true\n/* a */\n"), 7, "holds no configuration"},
		{block("", server) + block("", "-- terraform.tfvars --\na = 1\n"), 7, "holds no configuration"},
		{block("api", ""), 1, "needs a request"},
		{block("api", "#| empty: true\nGET /a\n"), 2, "cannot have empty"},
		{block("api", "GET /a\npatch /b {}\n"), 3, `did you mean "PATCH"?`},
		{block("api", "PUT /a {size: 1}\n"), 2, "is not JSON"},
		{block("api", "GET http://example.com/a\n"), 2, "needs a path in the demo API"},
		{block("api", "GET //example.com/a\n"), 2, "needs a path in the demo API"},
	}
	for name, want := range map[string]string{
		"../x.tf": "outside", "/x.tf": "outside", "a/../../x.tf": "outside", `..\x.tf`: "backslash", "a/": "directory",
		".terraform/modules/modules.json": "is kept for", ".terraform.lock.hcl": "is kept for", "terraform.d/plugins/x": "is kept for",
		"Terraform.tfstate": "is kept for", "terraform.tfstate.backup": "is kept for", "m/tfrun_providers.tf": "is kept for",
		"a.tftest.hcl": "no step runs tests", "nul.tf": "not a valid file name", "a./b.tf": "not a valid file name",
		"./Main.tf": `clashes with "main.tf"`, "main.tf/a": `clashes with "main.tf"`, strings.Repeat("a", 300): "limit of 200",
	} {
		refusals = append(refusals, refusal{block("", server+"-- "+name+" --\nx\n"), 5, want})
	}
	refuse(t, refusals)
}

func TestLimits(t *testing.T) {
	var files strings.Builder
	for i := range page.MaxFiles {
		fmt.Fprintf(&files, "-- %d.tf --\n", i)
	}
	refuse(t, []refusal{
		{strings.Repeat("a", textfile.MaxSize+1), 0, "limit of 1 MiB"},
		{"a\n" + strings.Repeat("> - ", 51), 2, "limit of 100 nested"},
		{strings.Repeat("[a](", 201), 1, "limit of 200 links"},
		{strings.Repeat(block("", server), page.MaxSteps+1), page.MaxSteps*5 + 1, "limit of 200 steps"},
		{block("", server+files.String()), 4 + page.MaxFiles, "limit of 100 files"},
		{block("api", strings.Repeat("GET /a\n", page.MaxRequests+1)), 2 + page.MaxRequests, "limit of 200 requests"},
	})
}

func TestAllProblemsAreReportedAtOnce(t *testing.T) {
	_, err := page.Parse("a.md", "a", []byte("---\nx: 1\n---\n"+block("aply", server)+options("hiden: true", "titel: x")))
	var lines []int
	for _, p := range problem.In(err) {
		lines = append(lines, p.Line)
	}
	equal(t, "lines", lines, []int{2, 4, 10, 11})
}
