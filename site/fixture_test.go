package site

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"tfrun/internal/config"
	"tfrun/internal/page"
	"tfrun/internal/testenv"
	"tfrun/internal/trace"
)

const testGuideDir = "testdata/guide"

var builtGuide struct {
	sync.Mutex
	files map[string][]byte
}

// testGuide returns the site of testdata/guide, which the real CLI builds once.
func testGuide(t testing.TB) map[string][]byte {
	t.Helper()
	builtGuide.Lock()
	defer builtGuide.Unlock()
	if builtGuide.files == nil {
		p := testenv.NewProject(t, nil)
		if err := os.CopyFS(p.Dir, os.DirFS(testGuideDir)); err != nil {
			t.Fatal(err)
		}
		p.Run(0, "build")
		builtGuide.files = readTree(t, filepath.Join(p.Dir, "public"))
	}
	return builtGuide.files
}

// testGuideInput returns what testGuide was built from, for a test to change.
func testGuideInput(t testing.TB) Input {
	t.Helper()
	files := testGuide(t)
	in := loadProject(t, testGuideDir)
	for i, p := range in.Pages {
		if data, ok := files[path.Join(p.Page.Slug, "trace.json")]; ok {
			in.Pages[i].Trace = must(trace.Parse(data))
		}
	}
	return in
}

// pageOf returns the page of an input that has a slug.
func pageOf(t testing.TB, in Input, slug string) *Page {
	t.Helper()
	for i := range in.Pages {
		if in.Pages[i].Page.Slug == slug {
			return &in.Pages[i]
		}
	}
	t.Fatalf("no page %q", slug)
	return nil
}

// projectOf writes files below content/ and loads them. Nothing is run.
func projectOf(t testing.TB, content map[string]string) Input {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range content {
		tree["content/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return loadProject(t, dir)
}

func loadProject(t testing.TB, dir string) Input {
	t.Helper()
	in := Input{Config: must(config.Load(dir)), Dir: dir, CacheDir: emptyCache(t)}
	for _, pg := range must(page.Find(dir, in.Config.Content)) {
		in.Pages = append(in.Pages, Page{Page: pg})
	}
	return in
}

// emptyCache returns a cache that holds only Mermaid.
func emptyCache(t testing.TB) string {
	t.Helper()
	dir, mermaid := t.TempDir(), filepath.Join(testenv.CacheDir(t), "mermaid")
	if err := os.MkdirAll(mermaid, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(mermaid, filepath.Join(dir, "mermaid")); err != nil {
		t.Fatal(err)
	}
	return dir
}

func mustBuild(t testing.TB, in Input) map[string][]byte {
	t.Helper()
	files, err := Build(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func readTree(t testing.TB, dir string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	if err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, ".") {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return files
}

// host serves a site under the subpath of the test guide's URL, as a static
// host would, and returns the site's address. files may change between requests.
func host(t testing.TB, files func() map[string][]byte) string {
	const subpath = "/docs/guide/"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, inside := strings.CutPrefix(r.URL.Path, subpath)
		data, ok := files()[name]
		if !inside || !ok {
			w.WriteHeader(http.StatusNotFound)
			_, _ = w.Write(files()["404.html"])
			return
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}))
	t.Cleanup(server.Close)
	return server.URL + subpath
}

func hostFiles(t testing.TB, files map[string][]byte) string {
	return host(t, func() map[string][]byte { return files })
}

// wantText fails unless text holds each part, or lacks one that starts with "!".
func wantText[T ~string | ~[]byte](t testing.TB, text T, parts ...string) {
	t.Helper()
	for _, part := range parts {
		part, unwanted := strings.CutPrefix(part, "!")
		if strings.Contains(string(text), part) == unwanted {
			t.Errorf("%q: present is %v in\n%.3000s", part, unwanted, string(text))
		}
	}
}
