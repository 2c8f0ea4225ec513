package suites

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tfrun/internal/snapshot"
	"tfrun/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// readTree returns the files below a directory, by path.
func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

// recorded returns a copy of a project in testdata with its snapshots recorded.
func recorded(t *testing.T, name string) *testenv.Project {
	t.Helper()
	p := testenv.NewProject(t, readTree(t, filepath.Join("testdata", name)))
	p.Run(0, "update")
	return p
}

func diff(want, got string) string {
	return snapshot.Diff{WasLabel: "want", NowLabel: "got"}.Of(strings.Split(want, "\n"), strings.Split(got, "\n"))
}
