package site

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"

	"tfrun/internal/browsertest"
)

const serverPage = "steps/server/index.html"

func openTestGuide(t *testing.T, name string) (tab *browsertest.Tab, base string) {
	t.Helper()
	base, tab = hostFiles(t, testGuide(t)), browsertest.Open(t)
	tab.Go(base + name)
	return tab, base
}

func wantCount(t *testing.T, tab *browsertest.Tab, selector string, want int) {
	t.Helper()
	if got := tab.Count(selector); got != want {
		t.Errorf("%d of %s are visible, want %d", got, selector, want)
	}
}

func TestStepViewByMouse(t *testing.T) {
	tab, base := openTestGuide(t, serverPage)
	wantText(t, tab.Text("#resize"), `size = "small" size = "large"`, "update in place: Read → ModifyPlan → Update", "!demo_server.web.name", "!GetProviderSchema")
	if height := browsertest.Eval[float64](tab, `document.querySelector("#resize svg").clientHeight`); height > 600 {
		t.Errorf("the diagram is %v px high, too much for a laptop", height)
	}
	tab.Click("#resize [data-panel=config] .switch")
	wantText(t, tab.Text("#resize [data-panel=config]"), "demo_server.web.name", `!"small"`)
	tab.Click("#resize [data-panel=diagram] .switch")
	wantText(t, tab.Text("#resize svg"), "GetProviderSchema")

	tab.Click(`#resize [data-call="14"]`)
	wantText(t, tab.Text(".inspector"), "Call 15 of 15 · apply", "ApplyResourceChange demo_server.web",
		"Config Prior state Planned New state", `size "large" "small" "large" "large"`, "PUT /servers/web-1 200")
	wantText(t, tab.Text(".inspector .changed"), `"large"`, `!"web"`)
	tab.Click(".inspector .methods li:last-child summary")
	wantText(t, tab.Text(".inspector pre"), "func (r *serverResource) Update(")
	wantCount(t, tab, ".inspector .next:disabled", 1)
	tab.Click(".inspector .previous")
	wantCount(t, tab, `#resize .selected[data-call="13"]`, 1)

	url := browsertest.Eval[string](tab, "location.href")
	wantText(t, url, base+serverPage+"#resize-call-14")
	tab.Click(".inspector .close")
	wantCount(t, tab, ".inspector, .selected", 0)
	tab.Go(url)
	wantText(t, tab.Text(".inspector"), "Call 14 of 15", "PlanResourceChange", "Proposed")
}

func TestStepViewByKeyboard(t *testing.T) {
	tab, _ := openTestGuide(t, serverPage)
	tab.Do(`document.querySelector("#resize [data-panel=diagram] summary").focus()`)
	for range 6 {
		if !browsertest.Eval[bool](tab, `document.activeElement.matches("[data-call]")`) {
			tab.Type(kb.Tab)
		}
	}
	tab.Type(kb.Enter)
	wantText(t, tab.Text(".inspector"), "Call 7 of 15", "ReadResource", "GET /servers/web-1")
	tab.Type(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	wantText(t, tab.Text(".inspector"), "Call 9 of 15", "PlanResourceChange")
	tab.Type(kb.Escape)
	wantCount(t, tab, ".inspector", 0)
	wantCount(t, tab, `[data-call="6"]:focus`, 1)

	tab.Do(`document.querySelector("#resize [data-panel=calls] summary").focus()`)
	tab.Type(kb.Enter + kb.Tab + kb.Enter)
	wantText(t, tab.Text(".inspector"), "Call 1 of 15", "GetProviderSchema")
}

func TestFollowingAnAttribute(t *testing.T) {
	tab, _ := openTestGuide(t, serverPage)
	tab.Click("#create .outcome a")
	tab.Click(".inspector th button")
	wantText(t, tab.Text(".follow"), "id through the run", "7 PlanResourceChange plan proposed null → planned unknown Became unknown",
		`12 ApplyResourceChange apply planned unknown → new state "web-1" Became known in this call (Create)`)
	tab.Click(".follow li:last-child a")
	wantText(t, tab.Text(".inspector"), "Call 12 of 12", "id through the run")

	tab.Click("#refresh .values tbody tr:nth-child(3) button")
	wantText(t, tab.Text(".follow"), "size through the run", `prior state "large" → new state "tiny" Changed in this call (Read)`)
}

func TestCopying(t *testing.T) {
	tab, _ := openTestGuide(t, serverPage)
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		browsertest.Call(tab, browser.SetPermission, browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: "granted"})
	}
	browsertest.Call(tab, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	copied := func(block string) string {
		tab.Click(block + " .copy")
		tab.Wait(fmt.Sprintf("document.querySelector(%q)", block+" .done"))
		return browsertest.Eval[string](tab, "navigator.clipboard.readText()")
	}
	if got, want := copied("#resize [data-panel=config]"), pageOf(t, testGuideInput(t), "steps/server").Page.Steps[1].Files[0].Text; got != want {
		t.Errorf("copied %q, want %q", got, want)
	}
	tab.Click("#resize .mermaid-source summary")
	wantText(t, copied("#resize .mermaid-source"), "sequenceDiagram\n", "->>")
}

func search(tab *browsertest.Tab, query string) (first string) {
	tab.Click(".find")
	tab.Wait(`document.querySelector(".search [role=status]").textContent`)
	tab.Do(fmt.Sprintf(`document.execCommand("insertText", false, %q)`, query))
	first = browsertest.Eval[string](tab, `document.querySelector("[role=option]")?.href ?? ""`)
	tab.Type(kb.Escape)
	return first
}

func TestSearch(t *testing.T) {
	in := testGuideInput(t)
	in.Pages = append(in.Pages, projectOf(t, map[string]string{"calls.md": "```tf-view calls\n```\n"}).Pages...)
	tab := browsertest.Open(t)
	tab.Go(hostFiles(t, mustBuild(t, in)) + serverPage)
	if tab.Requested("search.js") {
		t.Error("the index was loaded before it was needed")
	}
	for query, want := range map[string]string{
		"plan resource":      "/PlanResourceChange/index.html",
		"planresourcechange": "/PlanResourceChange/index.html",
		"ApplyResourceCh":    "/ApplyResourceChange/index.html",
		"urgent":             "notes/prose/index.html#alerts",
		"ugrent":             "notes/prose/index.html#alerts",
		"resizing":           "steps/server/index.html",
		`│ Error: Provider produced inconsistent result after apply │ │ When applying changes to aws_ebs_volume.logs, provider ` +
			`│ "provider[\"registry.terraform.io/hashicorp/aws\"]" produced an unexpected new value: .iops: was null, but now cty.NumberIntVal(3000).`: "steps/failure/index.html#mistake",
	} {
		if got := search(tab, query); !strings.HasSuffix(got, want) {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
	for _, query := range []string{"zebra", "<zebra> zebu", "(["} {
		if got := search(tab, query); got != "" {
			t.Errorf("%q finds %q", query, got)
		}
	}
	tab.Type("/broken promise")
	tab.Wait(`document.querySelector("[role=option] b")?.textContent === "A broken promise"`)
	tab.Type(kb.ArrowDown + kb.ArrowUp + kb.Enter)
	tab.Wait(`location.pathname === "/docs/guide/steps/failure/index.html"`)
}

func TestThemes(t *testing.T) {
	tab, base := openTestGuide(t, serverPage)
	want := func(dark bool) {
		t.Helper()
		red := browsertest.Eval[[2]int](tab, `[getComputedStyle(document.body).backgroundColor,
			getComputedStyle(document.querySelector(".dg-call text")).fill].map(c => Number(c.match(/\d+/)[0]))`)
		if red[0] < 128 != dark || red[1] > 128 != dark {
			t.Errorf("the page and a diagram's text have the brightness %v; want dark to be %v", red, dark)
		}
	}
	tab.Prefer("dark")
	want(true)
	tab.Prefer("light")
	want(false)
	tab.Click(".theme")
	want(true)
	tab.Go(base + "steps/failure/index.html")
	want(true)
	browsertest.Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	want(false)
	wantCount(t, tab, ".top, .sidebar, .copy, .pager", 0)
}

func TestFromDisk(t *testing.T) {
	dir, tree := t.TempDir(), fstest.MapFS{}
	for name, data := range testGuide(t) {
		tree["my site/"+name] = &fstest.MapFile{Data: data}
	}
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t)
	tab.Go("file://" + filepath.ToSlash(dir) + "/my%20site/index.html")
	tab.Click(`.prose a[href$="call-2"]`)
	tab.Wait(`document.querySelector(".inspecting")`)
	wantText(t, tab.Text(".inspector"), "Call 2 of 15")
	tab.Go(search(tab, "pictures"))
	tab.Wait(`document.querySelector("img").naturalWidth === 48`)
}

func TestWithoutJavaScript(t *testing.T) {
	tab, base := openTestGuide(t, "index.html")
	tab.DisableScripts()
	tab.Resize(375, 720)
	tab.Go(base + serverPage)
	wantCount(t, tab, ".find, .theme, .copy, .sidebar", 0)
	tab.Click("#resize [data-panel=diagram] .switch")
	wantText(t, tab.Text("#resize svg"), "GetProviderSchema")
	tab.Click(`#resize [data-call="14"]`)
	wantText(t, tab.Text("#resize-call-15"), `size "large" "small" "large" "large"`, "PUT /servers/web-1")
	tab.Click("#resize-call-15 li:last-child .source")
	wantText(t, tab.Text(".sources"), "func (r *serverResource) Update(")
	tab.Click(".menu")
	tab.Click(`.sidebar a[href*="failure"]`)
	tab.Wait(`document.title.startsWith("A broken promise")`)
}

func TestValuesStayText(t *testing.T) {
	tab, _ := openTestGuide(t, "steps/values/index.html")
	tab.Do(openEverything)
	tab.Click("#hostile [data-panel=diagram] .switch")
	const shown = `</script><img src=x onerror=alert(1)> \"q\" 'a'; #b`
	for _, part := range []string{"[data-panel=config]", ".outcome", ".call summary", "[data-panel=output]", "[data-panel=state]"} {
		wantText(t, tab.Text("#hostile "+part), shown)
	}
	wantText(t, tab.Text("#hostile svg"), `</script>\";#"]`)
	tab.Click("#hostile .outcome a")
	tab.Click(".inspector tr:nth-child(2) th button")
	wantText(t, tab.Text(".follow"), `"</script>`)
	wantText(t, tab.Text(".prose"), `Markup in <b>every</b> "place"`, "<div title='")
	search(tab, "onerror")
	if n := browsertest.Eval[int](tab, `document.querySelectorAll("body img, body script").length`); n > 0 {
		t.Errorf("%d elements came from text", n)
	}
}

func TestNotFoundWorksAtAnyDepth(t *testing.T) {
	tab, base := openTestGuide(t, "no/such/page/")
	if faults := tab.Faults(); len(faults) != 1 {
		t.Errorf("want only the page itself to be missing, got %q", faults)
	}
	wantText(t, search(tab, "urgent"), base+"notes/prose/")
	tab.Click(".prose a")
	tab.Wait(`document.title === "Test guide"`)
}

func TestReportStandsAlone(t *testing.T) {
	tr := pageOf(t, testGuideInput(t), "steps/values").Trace
	html, err := Report(t.Context(), ReportInput{Engine: tr.Engine, Step: &tr.Steps[0], CacheDir: emptyCache(t)})
	if err != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t)
	tab.Go(hostFiles(t, map[string][]byte{"report.html": html}) + "report.html")
	tab.Click("[data-call]")
	wantText(t, tab.Text("body"), "terraform apply", "create: ModifyPlan → Create", "Proposed", "Recorded with Terraform 1.15.5", "</script>")
}
