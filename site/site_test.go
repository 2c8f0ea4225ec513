package site

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

func TestLinksAreRewritten(t *testing.T) {
	files := mustBuild(t, projectOf(t, map[string]string{
		"index.md": "# Home\n\n## Part\n",
		"a/one.md": "[1](two%20words.md#é) [2](../index.md#part) [3](/b/) [4](<pic (1).png>) [5](#own) [6](https://example.com/x.md)\n\n" +
			"[7](../b/long.markdown) [8](two%20words.md#go) <a href=\"index.md\">9</a>\n\n## Own\n",
		"a/two words.md":  "## É\n\n```tf-run plan\n#| name: go\nlocals {}\n```\n",
		"a/pic (1).png":   "png",
		"b/long.markdown": "text",
	}))
	wantText(t, files["a/one/index.html"],
		`"../two%20words/index.html#%C3%A9">1`, `"../../index.html#part">2`, `"../../b/index.html">3`, `"../pic%20%281%29.png">4`,
		`"#own">5`, `"https://example.com/x.md">6`, `"../../b/long/index.html">7`, `index.html#go">8`, `"../index.html">9`)
}

func TestBrokenLinksAreProblems(t *testing.T) {
	in := testGuideInput(t)
	in.Pages = append(in.Pages, projectOf(t, map[string]string{"links.md": `---
title: Links
---

[page](steps/sever.md), and on the next line
[step](steps/server.md#resise)

- [call](steps/server.md#resize-call-99)
- ![image](gone.png)

| a |
|---|
| [own](#nowhere) |

<p>
<a href="../README.md">out</a></p>

[fine](steps/server.md#resize-call-3) [fine](steps/server/trace.json) [fine](notes/index.md)

` + "```tf-view page\n```\n\n```tf-view side-by-side a\n```\n\n```mermaid\nflowchart LR\n  a --> [\n```\n"}).Pages...)
	files, err := Build(t.Context(), in)
	want := []string{
		`5: .*no such page or file; did you mean "steps/server.md"`, `6: .*no heading, step or call "resise"; did you mean "resize"`,
		`8: .*"resize-call-99"`, `9: .*"gone.png"`, `13: .*"nowhere"`, `16: .*leads out of content`,
		`20: there is no view "page"; did you mean "pages"`, `23: .*two names`, `28: Mermaid cannot read`,
	}
	got := problem.In(err)
	if len(got) != len(want) || files["links/index.html"] == nil {
		t.Fatalf("want the files and %d problems, got %v", len(want), err)
	}
	for i, p := range got {
		if !regexp.MustCompile("^content/links.md:" + want[i]).MatchString(p.Error()) {
			t.Errorf("got %s, want %s", p, want[i])
		}
	}
}

func TestOnlyPublicFilesAreCopied(t *testing.T) {
	in := projectOf(t, map[string]string{
		"index.md": "x", "a/b.png": "png", "index.snap": "x", "index.compare": "x",
		".env": "x", ".git/config": "x", "terraform.tfstate": "x", "public/old.html": "x",
	})
	in.Config.Out = "content/public"
	outside := filepath.Join(in.Dir, "secret.txt")
	if err := os.WriteFile(outside, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(outside, filepath.Join(in.Dir, "content", "link.txt")); err != nil {
		t.Fatal(err)
	}
	var warned string
	in.Warn = func(message string) { warned = message }
	got := slices.Sorted(maps.Keys(mustBuild(t, in)))
	want := strings.Fields("404.html a/b.png assets/search.js assets/site.css assets/site.js index.html index.md llms.txt sitemap.xml")
	if !slices.Equal(got, want) {
		t.Errorf("the site has %v, want %v", got, want)
	}
	wantText(t, warned, "content/link.txt is not published")
}

func TestAFileInTheWayIsAProblem(t *testing.T) {
	_, err := Build(t.Context(), projectOf(t, map[string]string{"a.md": "x", "a/index.html": "mine"}))
	wantText(t, problem.In(err).Error(), "content/a/index.html: tfrun writes a file of its own")
}

func TestRawHTMLIsLimitedToPlainTags(t *testing.T) {
	html := mustBuild(t, projectOf(t, map[string]string{"index.md": `<details open onclick="x()"><summary>More</summary>

<kbd>K</kbd> <!-- private --> [a](javascript:x()) <a href=" Java&#9;Script:x()">b</a>

</details>

<script>x()</script>

<iframe src="a"></iframe>

<div title="never closed

After.
`}))["index.html"]
	wantText(t, html, `<details open=""><summary>More</summary>`, "<kbd>K</kbd>", "&lt;script&gt;x()", "&lt;iframe", "&lt;div title", "<p>After.</p>",
		"!onclick", "!private", "!cript:x")
}

func TestProse(t *testing.T) {
	wantText(t, testGuide(t)["notes/prose/index.html"],
		`<title>Prose and code · Test guide</title>`, `>Prose and <code>code</code></h1>`,
		`<div class="alert note" role="note"><p class="alert-title">Note</p><p>Useful`, "![!NOTE]", "<blockquote><p>An ordinary",
		`<h3 id="pictures">`, `<a href="#pictures">Pictures</a>`, `src="../square%20one.svg" alt="A square"`, `<span class="k">func</span>`, "<svg",
		`<link rel="canonical" href="https://example.com/docs/guide/notes/prose/">`)
}

func TestPagesAreInTheirOrder(t *testing.T) {
	files := testGuide(t)
	wantText(t, files["steps/failure/index.html"], `rel="prev" href="../server/index.html"`, `rel="next" href="../values/index.html"`)
	wantText(t, files["steps/values/index.html"], `rel="next" href="../../notes/index.html"`)
	wantText(t, files["notes/index.html"], `<h1>Notes</h1>`, `<ul class="cards"><li><a href="prose/index.html">`)
	wantText(t, files["sitemap.xml"], "<loc>https://example.com/docs/guide/</loc></url>\n<url><loc>https://example.com/docs/guide/steps/</loc>")
	wantText(t, files["llms.txt"], "# Test guide\n\n> Every feature", "## Steps\n",
		"- [The life of a server](https://example.com/docs/guide/steps/server.md): It is created")
}

func TestSidebarDoesNotGrowWithALargeSite(t *testing.T) {
	size := func(pages int) int {
		content := map[string]string{}
		for i := range pages {
			content[fmt.Sprintf("s%d/p%04d.md", i%2, i)] = "text"
		}
		html := mustBuild(t, projectOf(t, content))["s0/p0100/index.html"]
		wantText(t, html, `aria-current="page">`, `../../s1/index.html`, fmt.Sprintf("All %d pages", pages/2))
		return bytes.Count(html, []byte("<li>"))
	}
	if small, large := size(120), size(360); small != large {
		t.Errorf("the sidebar has %d links in a site of 120 pages, and %d in one of 360", small, large)
	}
}

func TestMermaidFencesKeepTheirIDsBesideCachedSteps(t *testing.T) {
	in := testGuideInput(t)
	pg := projectOf(t, map[string]string{"a.md": "```tf-run\n#| name: create\nlocals {}\n```\n\n```mermaid\nflowchart LR\n  a --> b\n```\n"}).Pages[0].Page
	in.Pages = []Page{{Page: pg, Trace: pageOf(t, in, "steps/server").Trace}}
	if cold, cached := mustBuild(t, in), mustBuild(t, in); !bytes.Equal(cold["a/index.html"], cached["a/index.html"]) {
		t.Error("the page differs once its steps are cached")
	}
}

func TestMarkdownCopy(t *testing.T) {
	files := testGuide(t)
	wantText(t, files["steps/server.md"], "# The life of a server\n", "```hcl\nresource", "-  size = \"small\"\n+  size = \"large\"",
		"update in place: Read → ModifyPlan → Update", "```mermaid\nsequenceDiagram", "\n   **terraform plan -refresh-only**\n",
		"Recorded with Terraform", "!tf-run", "!#|", "!description:")
	wantText(t, files["steps/failure.md"], "Error: Provider produced inconsistent result after apply", "**first difference**")
	wantText(t, files["index.md"], "- [Steps](steps/index.html): Recorded runs.")
}

func TestBuildsAreIdentical(t *testing.T) {
	in := testGuideInput(t)
	for _, build := range []string{"cold", "cached"} {
		got, want := mustBuild(t, in), testGuide(t)
		for name := range want {
			if !bytes.Equal(got[name], want[name]) {
				t.Errorf("%s differs in the %s build", name, build)
			}
		}
		if len(got) != len(want) {
			t.Errorf("the %s build has %d files, want %d", build, len(got), len(want))
		}
	}
}

func TestCacheFollowsEveryInputOfAStep(t *testing.T) {
	in := testGuideInput(t)
	p := pageOf(t, in, "steps/server")
	in.Pages = []Page{*p}
	p, step := &in.Pages[0], p.Page.Steps[1]
	last := mustBuild(t, in)["steps/server/index.html"]
	for name, change := range map[string]func(){
		"title":       func() { step.Title = "Another" },
		"show":        func() { step.Show = []string{"output"} },
		"hidden":      func() { p.Page.Steps[0].Hidden = true },
		"files":       func() { step.Files[0].Text += "# more\n" },
		"trace":       func() { p.Trace.Steps[1].Output += "more" },
		"engine":      func() { p.Trace.Engine.Name = "opentofu" },
		"differences": func() { p.Differences = []trace.Difference{{Step: "resize", Sentences: []string{"Other."}}} },
	} {
		change()
		cached := mustBuild(t, in)["steps/server/index.html"]
		if err := os.RemoveAll(filepath.Join(in.CacheDir, "site")); err != nil {
			t.Fatal(err)
		}
		if fresh := mustBuild(t, in)["steps/server/index.html"]; !bytes.Equal(cached, fresh) || bytes.Equal(fresh, last) {
			t.Errorf("a change of %s is not shown", name)
		}
		last = cached
	}
}

func TestWithoutNodeTheBrowserDraws(t *testing.T) {
	in := testGuideInput(t)
	in.Config.Mermaid = "tfrun.yaml"
	warnings := 0
	in.Warn = func(string) { warnings++ }
	t.Run("without", func(t *testing.T) {
		t.Setenv("PATH", "")
		files := mustBuild(t, in)
		wantText(t, files["steps/server/index.html"], "dg-pending", `src="../../assets/mermaid.min.js"`, `id="resize-call-1"`)
		wantText(t, files["index.html"], "!mermaid")
		if warnings != 1 || files["assets/mermaid.min.js"] == nil || files["assets/diagrams.js"] == nil {
			t.Errorf("%d warnings, and the files %v", warnings, slices.Sorted(maps.Keys(files)))
		}
	})
	wantText(t, mustBuild(t, in)["steps/server/index.html"], "!dg-pending", "!mermaid.min.js")
}
