// Package starter writes the small project that tfrun init makes.
package starter

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"tfrun/internal/atomicfile"
	"tfrun/internal/problem"
)

// DefaultEngine is pinned where no engine is on PATH.
const DefaultEngine = "terraform@1.15.5"

// Workflow is the path of the CI workflow in a new project.
const Workflow = ".github/workflows/tfrun.yml"

//go:embed files
var templates embed.FS

// files lists what a new project holds. An optional file is one that a
// repository may well have already, and is then left as it is.
var files = []struct {
	template, path string
	optional       bool
}{
	{"tfrun.yaml", "tfrun.yaml", false},
	{"index.md", "content/index.md", false},
	{"workflow.yml", Workflow, true},
	{"gitignore", ".gitignore", true},
}

// Check refuses a directory in which a new project would replace something.
func Check(dir string) error {
	for _, name := range []string{"tfrun.yaml", "content"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return problem.Usage("%s exists, and init replaces nothing; name another directory", filepath.Join(dir, name))
		}
	}
	return nil
}

// Write makes a project in dir that pins an engine, and returns the files written.
func Write(dir, engine string) ([]string, error) {
	check := "tfrun check"
	if inside := InRepository(dir); inside != "." {
		check = shellquote.Join("tfrun", "-C", inside, "check")
	}
	fill := strings.NewReplacer("ENGINE", engine, "run: tfrun check", "run: |\n          "+check)
	var written []string
	for _, f := range files {
		path := filepath.Join(dir, filepath.FromSlash(f.path))
		if _, err := os.Lstat(path); f.optional && !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		text, err := templates.ReadFile("files/" + f.template)
		if err == nil {
			err = atomicfile.Write(path, []byte(fill.Replace(string(text))), 0o644)
		}
		if err != nil {
			return written, err
		}
		written = append(written, f.path)
	}
	return written, nil
}

// InRepository returns the path of dir from the top of its git repository, or "."
// if it is in none.
func InRepository(dir string) string {
	at, err := filepath.Abs(dir)
	for inside := "."; err == nil && at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			return filepath.ToSlash(inside)
		}
		inside = filepath.Join(filepath.Base(at), inside)
	}
	return "."
}
