package site

import (
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/testenv"
	"tfrun/internal/trace"
)

// viewSite is a site of the recorded steps, as guide/steps.md, and of ref/views.md.
type viewSite struct {
	t     *testing.T
	files map[string][]byte
	err   error
}

func buildViews(t *testing.T, markdown string, change ...func(steps *Page)) viewSite {
	t.Helper()
	read := func(name string) []byte { return must(os.ReadFile("../diagrams/testdata/" + name)) }
	steps := Page{
		Page:  must(page.Parse("content/guide/steps.md", "guide/steps", read("content/index.md"))),
		Trace: must(trace.Parse(read("trace.json"))),
	}
	for _, apply := range change {
		apply(&steps)
	}
	views := Page{Page: must(page.Parse("content/ref/views.md", "ref/views", []byte(markdown)))}
	files, err := Build(t.Context(), Input{Dir: t.TempDir(), CacheDir: testenv.CacheDir(t), Pages: []Page{steps, views}})
	return viewSite{t, files, err}
}

func viewBlock(kind string, body ...string) string {
	return "```tf-view " + kind + "\n" + strings.Join(append(body, "```\n"), "\n")
}

func (s viewSite) has(file string, parts ...string) {
	s.t.Helper()
	if s.err != nil {
		s.t.Fatal(s.err)
	}
	for _, part := range parts {
		if !strings.Contains(string(s.files[file]), part) {
			s.t.Errorf("%s lacks %q:\n%.3000s", file, part, s.files[file])
		}
	}
}

// callAt returns the anchor of the first call in a recorded step that runs a method.
func (s viewSite) callAt(step, method string) string {
	for _, st := range must(trace.Parse(s.files["guide/steps/trace.json"])).Steps {
		for i, c := range st.Calls {
			if st.Name == step && slices.ContainsFunc(c.Methods, func(m trace.Method) bool { return m.Name == method }) {
				return "guide/steps/index.html#" + callAnchor(step, i)
			}
		}
	}
	s.t.Fatalf("%s does not run %s", step, method)
	return ""
}

func TestSourceView(t *testing.T) {
	s := buildViews(t, viewBlock("source demo.serverResource.Configure sdkv2.serverCreate"))
	s.has("ref/views.md", "`connection.go`:\n\n```go\n", "connection) Configure(", "func serverCreate(")
	s.has("ref/views/index.html", "serverCreate", "server.go")
}

func TestMatrixView(t *testing.T) {
	s := buildViews(t, viewBlock("matrix ModifyPlan Delete ApplyResourceChange", "## Changes", "", "Note: `a|b` <b>: ../guide/steps.md#replace"))
	s.has("ref/views.md", "| Changes | | | |\n", "| [Note: `a\\|b` \\<b>](../guide/steps/index.html#replace) | [3](../"+s.callAt("replace", "ModifyPlan")+") | [1](../"+
		s.callAt("replace", "Delete")+") | [2](../"+s.callAt("replace", "Delete")+") |\n")
	s.has("ref/views/index.html", "<code>a|b</code> &lt;b&gt;", `aria-label="3 calls of ModifyPlan in`)

	s = buildViews(t, viewBlock("matrix"))
	s.has("ref/views.md", "| Situation | `ValidateConfig` | `provider.Configure` | `Read` | `ModifyPlan` | `Create` | `Delete` |\n", "[First apply]", "[Change `zone`]")
}

func TestFlowchartView(t *testing.T) {
	s := buildViews(t, viewBlock("flowchart"))
	s.has("ref/views.md", "```mermaid\nflowchart TD\n",
		"| provider.Configure | ModifyPlan (new) | not in state | [Recorded steps](../"+s.callAt("create", "ModifyPlan"),
		"| ModifyPlan (existing) | ModifyPlan (new) | requires replace |",
		"| ModifyPlan (new) | Delete | replace | [Recorded steps](../"+s.callAt("replace", "Delete"))
	if text := string(s.files["ref/views.md"]); strings.Contains(text, "Update") || strings.Contains(text, "object is gone") {
		t.Errorf("the chart has what no complete run showed:\n%s", text)
	}
	buildViews(t, viewBlock("flowchart", "Gone: /guide/steps.md#fails")).has("ref/views.md", "| Read | ModifyPlan (new) | object is gone |")
}

func TestCallsView(t *testing.T) {
	s := buildViews(t, viewBlock("calls", "Create, Delete: Changes <the> `object`.")+"[Create](views/method/Create/#when-it-is-called)")
	s.has("ref/views.md", "| [`Create`](views/method/Create/index.html) | Changes \\<the> `object`. | apply | 3 |", "[`ReadResource`](views/rpc/ReadResource/index.html)")
	s.has("ref/views/method/Create.md", "Runs inside [`ApplyResourceChange`](../rpc/ApplyResourceChange/index.html)", "API requests: `POST`.",
		"for a new object | `apply` | 3 |", "| always | always | `{id = (unknown), name = \"web\"", "[Change `zone`](../../../"+s.callAt("replace", "Create"))
	s.has("ref/views/rpc/GetProviderSchema.md", "Protocol 5 calls it `GetSchema`.")
	s.has("assets/search.js", "ref/views/rpc/PlanResourceChange/index.html", "proposed_new_state")
	if s.files["ref/views/method/Update/index.html"] != nil {
		t.Error("Update has a page, though no run calls it")
	}
}

// unseenRPCs are those that the recorded steps do not call.
func unseenRPCs(t *testing.T) string {
	recorded := string(buildViews(t, "").files["guide/steps/trace.json"])
	return strings.Join(slices.DeleteFunc(rpcNames(), func(name string) bool { return strings.Contains(recorded, `"rpc": "`+name+`"`) }), ", ")
}

func TestCoverageView(t *testing.T) {
	s := buildViews(t, viewBlock("coverage", unseenRPCs(t)+": Not `here`."))
	s.has("ref/views.md", "of the protocol's 36 RPCs", "| `LockState` | Not shown. Not `here`. | – |", "| `ReadResource` | [Recorded steps](../"+s.callAt("replace", "Read")+") | 2 |")
	if rows := strings.Count(string(s.files["ref/views.md"]), "\n| `"); rows != 36 {
		t.Errorf("the table has %d RPCs", rows)
	}
	notRun := func(steps *Page) { steps.Trace = nil }
	buildViews(t, viewBlock("coverage"), notRun).has("ref/views.md", "| `ReadResource` | Not seen in the steps that were run.")
}

func TestErrorsView(t *testing.T) {
	s := buildViews(t, "## Cannot create server\n"+viewBlock("errors"))
	s.has("ref/views/index.html", ">Errors from a provider or its SDK", `<h4 id="cannot-create-server-1">`, "&lt;/script&gt; &#34;a;b&#34; #1", "../../guide/steps/index.html#fails")
	s.has("assets/search.js", `["cannot-create-server-1","Cannot create server","Error: Cannot create server POST /servers`)
}

func TestDifferencesView(t *testing.T) {
	tofu, old := trace.Engine{Name: "opentofu", Version: "1.11.5"}, trace.Engine{Name: "terraform", Version: "1.5.7"}
	s := buildViews(t, viewBlock("differences"), func(steps *Page) {
		steps.Differences = []trace.Difference{
			{Engine: tofu, Sentences: []string{"A habit."}}, {Engine: old},
			{Engine: tofu, Step: "create", Sentences: []string{"Once only."}}, {Engine: tofu, Step: "replace", Sentences: []string{"Once only."}},
			{Engine: old, Step: "two", NotRun: true},
		}
	})
	s.has("ref/views.md", "## Terraform 1.5.7\n\nNo step differs.\n\n1 step that it cannot run:", "- A habit.\n\nIt differs in 2 steps beyond that.\n\nOnce only.\n\n"+
		"- Recorded steps › [First apply](../guide/steps/index.html#create) · [Change `zone`](../guide/steps/index.html#replace)")
}

func TestViewProblems(t *testing.T) {
	for markdown, want := range map[string]string{
		viewBlock("source demo.serverResource.Creat"):         `:1: no provider declares "demo.serverResource.Creat"; did you mean "demo.serverResource.Create"?`,
		viewBlock("source"):                                   ":1: tf-view source needs a name",
		viewBlock("matrix Reed"):                              `:1: there is no method or RPC "Reed"; did you mean "Read"?`,
		viewBlock("matrix", "", "A: ../guide/step.md#create"): `:3: there is no page "../guide/step.md"; did you mean "../guide/steps.md"?`,
		viewBlock("matrix", "A: ../guide/steps.md#creat"):     `:2: content/guide/steps.md has no step "creat"; did you mean "create"?`,
		viewBlock("flowchart", "../guide/steps.md#create"):    ":2: cannot read",
		viewBlock("calls", "Craete: x"):                       `:2: there is no method or RPC "Craete"; did you mean "Create"?`,
		viewBlock("calls", "Read: x", "Read: y"):              ":3: Read is on line 2 already",
		viewBlock("calls") + viewBlock("calls"):               ":3: a site has one tf-view calls, and it is at content/ref/views.md:1",
		viewBlock("coverage"):                                 ":1: no run shows GetMetadata, ",
		viewBlock("errors all"):                               ":1: tf-view errors takes no arguments",
		viewBlock("differences", "x"):                         ":1: tf-view differences takes no body",
		"\n```mermaid\nflowchart TD\nA -->> [\n```\n":         ":4: Mermaid cannot read",

		viewBlock("coverage", unseenRPCs(t)+": x", "ReadResource: x"): `:3: ReadResource has a reason for not being shown, but the step "replace"`,
	} {
		if found := problem.In(buildViews(t, markdown).err); len(found) != 1 || !strings.HasPrefix(found[0].Error(), "content/ref/views.md"+want) {
			t.Errorf("%s gives %v, want %s", markdown, found, want)
		}
	}
}

// The site checks only the links that authors write.
func TestViewsLinkToWhatExists(t *testing.T) {
	markdown := viewBlock("matrix") + viewBlock("flowchart") + viewBlock("calls") + viewBlock("errors") + viewBlock("errors") + viewBlock("coverage", unseenRPCs(t)+": x")
	s := buildViews(t, markdown)
	s.has("ref/views/index.html", "view-matrix")
	links := 0
	for name, html := range s.files {
		if !strings.HasPrefix(name, "ref/views/") || !strings.HasSuffix(name, ".html") {
			continue
		}
		var ids []string
		for _, m := range regexp.MustCompile(` id="([^"]*)"`).FindAllSubmatch(html, -1) {
			if ids = append(ids, string(m[1])); slices.Index(ids, string(m[1])) < len(ids)-1 {
				t.Errorf("%s has the id %s twice", name, m[1])
			}
		}
		for _, m := range regexp.MustCompile(` href="([^"#:]+\.html)(?:#([^"]+))?"`).FindAllSubmatch(html, -1) {
			links++
			if to := s.files[path.Join(path.Dir(name), string(m[1]))]; to == nil || m[2] != nil && !strings.Contains(string(to), ` id="`+string(m[2])+`"`) {
				t.Errorf("%s has the broken link%s", name, m[0])
			}
		}
	}
	if links < 100 {
		t.Errorf("only %d links were found", links)
	}
	if !maps.EqualFunc(s.files, buildViews(t, markdown).files, slices.Equal) {
		t.Error("two builds differ")
	}
}
