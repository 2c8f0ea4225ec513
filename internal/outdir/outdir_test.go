package outdir

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"tfrun/internal/problem"
	"tfrun/internal/testenv"
)

type tree = map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

// read returns the files in dir apart from tfrun's list, lock and stage.
func read(t *testing.T, dir string) tree {
	t.Helper()
	files := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || strings.HasPrefix(name, reserved) {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func put(dir string, files tree) error {
	data := map[string][]byte{}
	for name, text := range files {
		data[name] = []byte(text)
	}
	return Publish(dir, data)
}

func holds(t *testing.T, dir string, want tree) {
	t.Helper()
	if got := read(t, dir); !maps.Equal(got, want) {
		t.Errorf("the directory holds %.300v, want %.300v", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func refused(t *testing.T, err error, want string) {
	t.Helper()
	if problem.In(err) == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a problem with %q", err, want)
	}
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		testenv.Absent(t, "support for symbolic links ("+err.Error()+")")
	}
}

// site returns a site whose every file names its version, and one page that no other version has.
func site(version, pages int) tree {
	files := tree{fmt.Sprintf("only-%d/index.html", version): "only"}
	for i := range pages {
		files[fmt.Sprintf("p%d/index.html", i)] = strings.Repeat(fmt.Sprint(version), 30_000)
	}
	return files
}

func TestCheck(t *testing.T) {
	project := filepath.Join(t.TempDir(), "project")
	write(t, project, tree{"docs/content/index.md": "", "notes/todo.txt": "", "file": ""})
	must(t, os.Mkdir(filepath.Join(project, "empty"), 0o755))
	must(t, put(filepath.Join(project, "built"), tree{"index.html": ""}))
	for name, target := range map[string]string{"to-content": "docs/content", "to-project": ".", "to-empty": "empty", "dangling": "docs/content/new"} {
		symlink(t, target, filepath.Join(project, name))
	}
	for out, want := range map[string]string{
		".": "the project's own", "": "the project's own", "public/..": "the project's own", "to-project": "the project's own",
		project: "the project's own", "..": "holds the project", "docs": "holds the pages", "docs/content/": "holds the pages",
		"to-content": "holds the pages", "docs/content/a/b": "among the pages", "to-content/new": "among the pages",
		"notes": "did not write, such as todo.txt", "file": "no directory", "file/below": "no directory", "dangling": "no directory",
		"public": "", "a/b/c": "", "empty": "", "to-empty": "", "built": "", "../beside": "", "docs/content-site": "",
	} {
		t.Run(out, func(t *testing.T) {
			if err := Check(project, "docs/content", out); want == "" {
				must(t, err)
			} else {
				refused(t, err, want)
			}
		})
	}
}

func TestOnlyOwnFilesAreDeleted(t *testing.T) {
	out := t.TempDir()
	must(t, put(out, tree{"index.html": "1", "old/deep/index.html": "1", "shared/index.html": "1"}))
	write(t, out, tree{"CNAME": "mine", "shared/photo.png": "mine"})
	must(t, put(out, tree{"index.html": "2"}))
	holds(t, out, tree{"index.html": "2", "CNAME": "mine", "shared/photo.png": "mine"})
	if _, err := os.Stat(filepath.Join(out, "old")); err == nil {
		t.Error("an emptied directory is left")
	}
}

func TestUsersFilesAreNotReplaced(t *testing.T) {
	for _, name := range []string{"CNAME", "CNAME/index.html", "photos"} {
		out := t.TempDir()
		must(t, put(out, tree{"index.html": "1"}))
		write(t, out, tree{"CNAME": "mine", "photos/a.png": "mine"})
		refused(t, put(out, tree{"index.html": "2", name: "2"}), "is in the way")
		holds(t, out, tree{"index.html": "1", "CNAME": "mine", "photos/a.png": "mine"})
	}
}

func TestForeignDirectoryIsLeftAlone(t *testing.T) {
	out := t.TempDir()
	write(t, out, tree{"index.html": "mine"})
	refused(t, put(out, tree{"a.html": "1"}), "did not write")
	if entries, _ := os.ReadDir(out); len(entries) != 1 {
		t.Errorf("the directory holds %v", entries)
	}
}

func TestFilesAndDirectoriesChangePlaces(t *testing.T) {
	out := t.TempDir()
	for _, files := range []tree{{"a": "1", "b/c/d": "1"}, {"a/x/y": "2", "b": "2"}, {"a": "3", "b/c": "3"}} {
		must(t, put(out, files))
		holds(t, out, files)
	}
}

func TestNothingOutsideIsTouched(t *testing.T) {
	dir := t.TempDir()
	out, outside := filepath.Join(dir, "out"), filepath.Join(dir, "outside")
	write(t, outside, tree{"index.html": "mine"})
	must(t, put(out, tree{"a/index.html": "1"}))
	refused(t, put(out, tree{"../outside/index.html": "2"}), "cannot hold")

	must(t, os.RemoveAll(filepath.Join(out, "a")))
	symlink(t, outside, filepath.Join(out, "a"))
	refused(t, put(out, tree{"a/index.html": "2"}), "is in the way")
	write(t, out, tree{listName: `["../outside/index.html", "a/index.html"]`})
	must(t, put(out, tree{"b.html": "2"}))
	holds(t, outside, tree{"index.html": "mine"})
}

func TestUnchangedFilesAreNotRewritten(t *testing.T) {
	out := t.TempDir()
	must(t, put(out, tree{"same": "1", "edited": "1"}))
	write(t, out, tree{"edited": "x"})
	long := time.Unix(1e9, 0)
	must(t, os.Chtimes(filepath.Join(out, "same"), long, long))
	must(t, put(out, tree{"same": "1", "edited": "1"}))
	holds(t, out, tree{"same": "1", "edited": "1"})
	if info, err := os.Stat(filepath.Join(out, "same")); err != nil || !info.ModTime().Equal(long) {
		t.Error("an unchanged file was written", err)
	}
}

func TestBuildsAtOnceLeaveOneWholeSite(t *testing.T) {
	out := filepath.Join(t.TempDir(), "new")
	var builds sync.WaitGroup
	for version := range 6 {
		builds.Go(func() {
			if err := put(out, site(version, 20)); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	holds(t, out, site(int(read(t, out)["p0/index.html"][0]-'0'), 20))
}

func BenchmarkUnchanged(b *testing.B) {
	out, files := b.TempDir(), map[string][]byte{}
	for name, text := range site(1, 300) {
		files[name] = []byte(text)
	}
	must(b, Publish(out, files))
	for b.Loop() {
		must(b, Publish(out, files))
	}
}
