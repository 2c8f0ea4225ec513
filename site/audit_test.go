package site

import (
	"bytes"
	"compress/gzip"
	"flag"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"tfrun/internal/browsertest"
	"tfrun/internal/testenv"
)

var (
	auditedSite  = flag.String("site", "", "`directory` of a built site for the audits, relative to the repository")
	auditedPages = flag.String("pages", "", "audit in the browser only the pages that match this `regexp`")
)

// audited returns the files of the site under audit, and the names of its pages.
func audited(t *testing.T) (files map[string][]byte, pages []string) {
	switch dir := *auditedSite; {
	case dir == "":
		files = testGuide(t)
	case filepath.IsAbs(dir):
		files = readTree(t, dir)
	default:
		files = readTree(t, filepath.Join(testenv.Root(), dir))
	}
	pages = slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return path.Ext(name) != ".html" })
	if len(pages) == 0 {
		t.Fatal("the site has no pages")
	}
	return files, pages
}

func TestAuditWeight(t *testing.T) {
	files, pages := audited(t)
	size := map[string]int{}
	for _, name := range append([]string{"assets/site.css", "assets/site.js"}, pages...) {
		var buf bytes.Buffer
		w := gzip.NewWriter(&buf)
		if _, err := w.Write(files[name]); err != nil || w.Close() != nil || len(files[name]) == 0 {
			t.Fatalf("cannot weigh %s: %v", name, err)
		}
		size[name] = buf.Len()
	}
	slices.SortFunc(pages, func(a, b string) int { return size[a] - size[b] })
	median, largest := pages[len(pages)/2], pages[len(pages)-1]
	withSteps := slices.DeleteFunc(slices.Clone(pages), func(name string) bool { return !bytes.Contains(files[name], []byte(`class="step"`)) })
	if len(withSteps) == 0 {
		withSteps = pages
	}
	usual := withSteps[len(withSteps)/2]
	for _, c := range []struct {
		what        string
		size, limit int
	}{
		{"first-load JavaScript and CSS", size["assets/site.css"] + size["assets/site.js"], 30_000},
		{"the median page, " + median, size[median], 40_000},
		{"the median page with steps, " + usual, size[usual], 40_000},
		{"the largest page, " + largest, size[largest], 120_000},
	} {
		t.Logf("%s: %.1f kB gzipped", c.what, float64(c.size)/1000)
		if c.size > c.limit {
			t.Errorf("%s is over its limit of %d kB", c.what, c.limit/1000)
		}
	}
}

const (
	openEverything = `for (const d of document.querySelectorAll("main details")) d.open = true`
	runAxe         = `axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], resultTypes: ["violations"]}).then(r =>
		r.violations.flatMap(v => v.nodes.slice(0, 2).map(n => v.id + " at " + n.target + ": " + n.failureSummary)))`
	// openSample opens one call of each phase: all come from one template.
	openSample = `for (const d of document.querySelectorAll("main details:not(.call, .sources), .call:last-child:not(.routine)")) d.open = true`
)

func TestAuditWidth(t *testing.T) {
	files, pages := audited(t)
	tab, base := browsertest.Open(t), hostFiles(t, files)
	tab.Resize(375, 720)
	for _, name := range browsed(pages) {
		tab.Go(base + name)
		for _, state := range []string{"", openEverything, `document.querySelector(".phase:last-child .call:last-child summary")?.click()`} {
			tab.Do(state)
			if over := browsertest.Eval[int](tab, `Math.max(document.documentElement.scrollWidth - innerWidth,
				...[...document.querySelectorAll(".step, .inspector > *")].map(e => e.scrollWidth - e.clientWidth))`); over > 0 {
				t.Errorf("%s is %d px too wide after %q", name, over, state)
			}
		}
	}
}

func TestAuditAccessibility(t *testing.T) {
	axe, err := os.ReadFile(filepath.Join(testenv.Root(), "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		testenv.Absent(t, "axe-core (npm ci installs it)")
	}
	files, pages := audited(t)
	tab, base := browsertest.Open(t), hostFiles(t, files)
	audit := func(what string) {
		for _, theme := range []string{"light", "dark"} {
			tab.Prefer(theme)
			for _, violation := range browsertest.Eval[[]string](tab, runAxe) {
				t.Errorf("%s, %s: %s", what, theme, violation)
			}
		}
	}
	overlays := true
	for _, name := range browsed(pages) {
		tab.Go(base + name)
		tab.Do(string(axe))
		tab.Do(openSample)
		audit(name)
		t.Log("audited", name)
		if !overlays || tab.Count(".outcome a") == 0 {
			continue
		}
		overlays = false
		tab.Go(base + name)
		tab.Do(string(axe))
		tab.Resize(375, 720)
		audit(name + " on a phone")
		tab.Resize(1440, 900)
		tab.Click(".outcome a")
		tab.Click(".inspector th button")
		audit(name + " with an opened call")
		tab.Type("/plan")
		tab.Wait(`document.querySelector("[role=option]")`)
		audit(name + " with search")
	}
}

func browsed(pages []string) []string {
	wanted := regexp.MustCompile(*auditedPages)
	return slices.DeleteFunc(pages, func(name string) bool { return !wanted.MatchString(name) })
}
