package serve

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"tfrun/internal/problem"
	"tfrun/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

// follow serves a project whose only problem is the text of one file, and
// returns a function that waits for a build to report a text.
func follow(t *testing.T, file string, inputs ...Input) (await func(text string)) {
	t.Helper()
	listener, err := Listen("127.0.0.1", 0)
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	done := make(chan error)
	go func() {
		done <- Run(ctx, listener, Project{
			Inputs: func() []Input { return inputs },
			Build: func(context.Context) (map[string][]byte, error) {
				text, _ := os.ReadFile(file)
				return nil, problem.Usage("%s", text)
			},
		})
	}()
	t.Cleanup(func() {
		cancel()
		must(t, <-done)
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+listener.Addr().String()+"/.tfrun/events", nil)
	must(t, err)
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // The context closes it.
	must(t, err)
	lines := bufio.NewScanner(response.Body)
	return func(text string) {
		t.Helper()
		for lines.Scan() {
			var s status
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok && json.Unmarshal([]byte(data), &s) == nil &&
				!s.Building && s.Problems[0].Message == text {
				return
			}
		}
		t.Fatalf("no build read %q", text)
	}
}

func TestEveryWayOfSavingIsSeen(t *testing.T) {
	content := filepath.Join(t.TempDir(), "docs", "content")
	file := filepath.Join(content, "a", "b", "page.md")
	await := follow(t, file, Input{Path: content})
	await("")

	write(t, file, "in new directories")
	await("in new directories")
	write(t, file, "in place")
	await("in place")
	for _, text := range []string{"by rename", "by rename again"} {
		temporary := filepath.Join(filepath.Dir(file), ".page.md.tmp")
		write(t, temporary, text)
		must(t, os.Rename(temporary, file))
		await(text)
	}

	must(t, os.Rename(content, content+"-old"))
	await("")
	write(t, file, "after a checkout")
	await("after a checkout")
	write(t, file, "and after that")
	await("and after that")

	must(t, os.Rename(filepath.Join(content, "a"), filepath.Join(content, "moved")))
	await("")
	must(t, os.Rename(filepath.Join(content, "moved"), filepath.Join(content, "a")))
	await("and after that")
	write(t, file, "in a directory that moved")
	await("in a directory that moved")
}

func TestLinkedFilesAreWatched(t *testing.T) {
	dir := t.TempDir()
	content, target := filepath.Join(dir, "content"), filepath.Join(dir, "elsewhere", "README.md")
	write(t, target, "first")
	must(t, os.Mkdir(content, 0o755))
	if err := os.Symlink(target, filepath.Join(content, "index.md")); err != nil {
		testenv.Absent(t, "support for symbolic links ("+err.Error()+")")
	}
	must(t, os.Symlink(content, filepath.Join(content, "loop")))
	await := follow(t, target, Input{Path: content})
	await("first")
	write(t, target, "second")
	await("second")
}

func TestWhichEventsMatter(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	write(t, filepath.Join(dir, "content", "a.md"), "")
	write(t, filepath.Join(dir, "internal", "a.go"), "")
	w, err := newWatcher()
	must(t, err)
	defer w.close()
	must(t, w.watch([]Input{
		{Path: filepath.Join(dir, "content")}, {Path: filepath.Join(dir, "bin", "provider")}, {Path: dir, Suffixes: []string{".go"}},
	}))
	for _, c := range []struct {
		op   fsnotify.Op
		name string
		want bool
	}{
		{fsnotify.Write, "content/a.snap", true},
		{fsnotify.Create, "content/logo.png", true},
		{fsnotify.Chmod, "content/a.md", false},
		{fsnotify.Write, "content/.a.md.swp", false},
		{fsnotify.Create, "content/a.md~", false},
		{fsnotify.Create, "content/4913", false},
		{fsnotify.Create, "bin", true},
		{fsnotify.Chmod, "bin/provider", true},
		{fsnotify.Write, "bin/provider-other", false},
		{fsnotify.Write, "internal/a.go", true},
		{fsnotify.Rename, "internal", true},
		{fsnotify.Write, "serve.log", false},
	} {
		if got := w.matters(fsnotify.Event{Op: c.op, Name: filepath.Join(dir, c.name)}); got != c.want {
			t.Errorf("%v of %s matters: %v", c.op, c.name, got)
		}
	}
}

func TestPreview(t *testing.T) {
	p := newPreview(true)
	check := func(method, url string, code int, want string) {
		t.Helper()
		w := httptest.NewRecorder()
		p.ServeHTTP(w, httptest.NewRequest(method, url, nil))
		body, _ := io.ReadAll(w.Body)
		if got := w.Header().Get("Location") + w.Header().Get("Content-Type") + string(body); w.Code != code || !strings.Contains(got, want) {
			t.Errorf("%s %s gives %d %q, want %d with %q", method, url, w.Code, got, code, want)
		}
	}
	check("GET", "http://localhost/a/", 200, "no site yet")

	p.finish(map[string][]byte{
		"index.html": []byte("home"), "a b/index.html": []byte("<body>page</body>"), "a.md": []byte("# A"),
		"site.css": []byte("p{}"), "404.html": []byte("lost"),
	}, nil)
	p.finish(nil, problem.Usage("a failed build"))
	check("GET", "http://localhost:8000/", 200, "home<script")
	check("GET", "http://127.0.0.1/a%20b/", 200, "defer></script></body>")
	check("GET", "http://[::1]:8000/a%20b/index.html", 200, "page")
	check("GET", "http://localhost/a%20b?x=1", 302, "/a%20b/?x=1")
	check("GET", "http://localhost/a.md", 200, "text/plain; charset=utf-8# A")
	check("GET", "http://localhost/site.css", 200, "text/css")
	check("GET", "http://localhost/../tfrun.yaml", 404, "lost<script")
	check("GET", "http://docs.example/", 403, "--host")
	check("POST", "http://localhost/", 405, "only be read")
}

func TestVersions(t *testing.T) {
	p := newPreview(true)
	build := func(page, image string) status {
		p.finish(map[string][]byte{"index.html": []byte(page), "assets/search.js": []byte(page), "a.png": []byte(image)}, nil)
		return p.status
	}
	first, same, prose, image := build("1", "1"), build("1", "1"), build("2", "1"), build("2", "2")
	if same.Pages != first.Pages || prose.Pages == same.Pages || prose.Assets != first.Assets || image.Assets == prose.Assets {
		t.Errorf("the versions are %v, %v, %v and %v", first, same, prose, image)
	}
}

func TestListen(t *testing.T) {
	listener, err := Listen("127.0.0.1", 0)
	must(t, err)
	defer listener.Close()
	if _, err := Listen("127.0.0.1", listener.Addr().(*net.TCPAddr).Port); err == nil || !strings.Contains(err.Error(), "another port with --port") {
		t.Errorf("a port in use gives %v", err)
	}
	if _, err := Listen("127.0.0.1", 70000); problem.In(err) == nil {
		t.Errorf("port 70000 gives %v", err)
	}
}
