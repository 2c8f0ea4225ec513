package page_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"tfrun/internal/page"
	"tfrun/internal/problem"
)

func project(t *testing.T, files map[string]string) string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestFind(t *testing.T) {
	dir := project(t, map[string]string{
		"content/index.md": "", "content/a/index.md": "", "content/a/Größe und Zone.MD": "", "content/reindex.markdown": "",
		"content/a.snap": "", "content/.#lock.md": "", "content/.git/x.md": "", "content/node_modules/x.md": "", "README.md": "",
	})
	for _, content := range []string{"content", "./content/", filepath.Join(dir, "content")} {
		pages, err := page.Find(dir, content)
		if err != nil {
			t.Fatal(err)
		}
		var got [][3]string
		for _, p := range pages {
			got = append(got, [3]string{p.Path, p.Slug, p.SnapshotPath()})
		}
		equal(t, content, got, [][3]string{
			{"content/a/Größe und Zone.MD", "a/Größe und Zone", "content/a/Größe und Zone.snap"},
			{"content/a/index.md", "a", "content/a/index.snap"},
			{"content/index.md", "", "content/index.snap"},
			{"content/reindex.markdown", "reindex", "content/reindex.snap"},
		})
	}
}

func TestFindReportsEveryPage(t *testing.T) {
	dir := project(t, map[string]string{
		"content/a.md": "", "content/a/index.md": "", "content/b.md": block("aply", ""), "content/c.md": "```tfrun\n```\n", "content/d.md": "",
	})
	pages, err := page.Find(dir, "content")
	var files []string
	for _, p := range problem.In(err) {
		files = append(files, p.File)
	}
	equal(t, "faulty pages", files, []string{"content/a.md", "content/b.md", "content/c.md"})
	equal(t, "good pages", len(pages), 2)
	if !strings.Contains(err.Error(), "content/a/index.md would both be published at /a") {
		t.Errorf("the clash of slugs is not named: %v", err)
	}
	if _, err := page.Find(dir, "docs"); len(problem.In(err)) != 1 {
		t.Errorf("a missing directory gives %v, not a problem", err)
	}
}
