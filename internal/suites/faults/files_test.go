//go:build unix

package faults

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/fsnotify/fsnotify"

	"tfrun/internal/testenv"
)

// A kill at the moment that the content directory first changes is the worst
// one for a snapshot.
func TestAKilledUpdateLeavesEachSnapshotWhole(t *testing.T) {
	t.Parallel()
	pages := func(size string) map[string]string {
		files := map[string]string{}
		for _, name := range []string{"a", "b", "c", "d"} {
			files["content/"+name+".md"] = testenv.Block("api", `POST /servers {"name": "web", "size": "`+strings.Repeat(size, 20_000)+`"}`)
		}
		return files
	}
	p, after := testenv.NewProject(t, pages("old")), testenv.NewProject(t, pages("new"))
	p.Run(0, "update")
	after.Run(0, "update")
	old, updated := p.Read("content/a.snap"), after.Read("content/a.snap")
	for name, text := range pages("new") {
		p.Write(name, text)
	}

	for events := 1; events <= 8; events++ {
		for name := range pages("") {
			p.Write(strings.Replace(name, ".md", ".snap", 1), old)
		}
		killAfter(t, p.Command("update"), filepath.Join(p.Dir, "content"), events)
		for name := range pages("") {
			if got := p.Read(strings.Replace(name, ".md", ".snap", 1)); got != old && got != updated {
				t.Fatalf("killed after %d changes, the snapshot of %s has %d bytes and is neither the old nor the new", events, name, len(got))
			}
		}
	}
	p.Run(0, "update")
	p.Run(0, "check")
}

func killAfter(t *testing.T, cmd *exec.Cmd, dir string, events int) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil || watcher.Add(dir) != nil || cmd.Start() != nil {
		t.Fatal("cannot watch the command", err)
	}
	defer watcher.Close()
	go func() {
		for range watcher.Events {
			if events--; events == 0 {
				_ = cmd.Process.Kill()
			}
		}
	}()
	_ = cmd.Wait()
}

// A limit on the size of files fails a write half way, as a full disk does.
func TestAFullDiskLeavesTheOldSnapshotAndSite(t *testing.T) {
	t.Parallel()
	page := func(size string) string {
		return testenv.Block("api", `POST /servers {"name": "web", "size": "`+strings.Repeat(size, 20_000)+`"}`)
	}
	p := testenv.NewProject(t, map[string]string{"content/index.md": page("old")})
	p.Run(0, "update")
	p.Run(0, "build")
	snapshot, site := p.Read("content/index.snap"), p.Read("public/index.html")

	p.Write("content/index.md", page("new"))
	for _, command := range []string{"update", "build"} {
		cmd := exec.Command("sh", "-c", `ulimit -f 40 && exec "$0" "$1"`, testenv.Binary(t), command)
		cmd.Dir, cmd.Env = p.Dir, p.Env
		out, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 3 {
			t.Errorf("%s: %v\n%s", command, cmd.ProcessState, out)
		}
		testenv.Contains(t, string(out), "file too large")
	}
	if p.Read("content/index.snap") != snapshot || p.Read("public/index.html") != site {
		t.Error("the snapshot or the site has changed")
	}
	if names := testenv.Names(t, filepath.Join(p.Dir, "content")); len(names) != 2 {
		t.Errorf("the content directory holds %q", names)
	}
}

func TestTwoBuildsAtOnceAndADamagedCacheDoNoHarm(t *testing.T) {
	t.Parallel()
	p := testenv.NewProject(t, map[string]string{"content/index.md": testenv.Block("apply", server)})
	var wg sync.WaitGroup
	for range 2 {
		wg.Go(func() {
			if out, err := p.Command("build").CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
	wg.Wait()
	want := p.Read("public/index.html")
	testenv.Contains(t, want, "POST /servers", "</html>")

	damaged := 0
	err := filepath.WalkDir(p.Getenv("TFRUN_CACHE"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		damaged++
		return os.WriteFile(path, append(data[:len(data)/2], "web"...), 0o600)
	})
	if err != nil || damaged == 0 {
		t.Fatal(damaged, err)
	}
	testenv.Contains(t, p.Run(0, "build", "--out", "again").Stderr, "ran content/index.md")
	if p.Read("again/index.html") != want {
		t.Error("the site differs after the cache was damaged")
	}
}

func TestAFailedBuildLeavesTheLastGoodSite(t *testing.T) {
	t.Parallel()
	p := testenv.NewProject(t, map[string]string{"content/index.md": testenv.Block("plan", server)})
	p.Run(0, "build")
	want := p.Read("public/index.html")
	for status, page := range map[int]string{
		1: testenv.Block("plan", "#| expect: {calls: [Delete]}", server),
		2: "[broken](nowhere.md)\n\n" + testenv.Block("plan", server),
	} {
		p.Write("content/index.md", page)
		if p.Run(status, "build"); p.Read("public/index.html") != want {
			t.Errorf("a build that ended with %d changed the site", status)
		}
	}
	for _, out := range []string{".", "content", ".."} {
		testenv.Contains(t, p.Run(2, "build", "--out", out).Stderr, out)
	}
}
