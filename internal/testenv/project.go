package testenv

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/trace"
)

// Project is a temporary tfrun project that a test drives through the real CLI.
type Project struct {
	Dir string
	// Env is the whole environment of its commands; a test may append to it.
	Env []string
	t   testing.TB
}

// Result is how a command ended.
type Result struct {
	Status         int
	Stdout, Stderr string
}

// Output returns all that the command printed.
func (r Result) Output() string { return r.Stdout + r.Stderr }

// NewProject writes files, keyed by path, into a new directory.
func NewProject(t testing.TB, files map[string]string) *Project {
	t.Helper()
	p := &Project{Dir: t.TempDir(), Env: Environ(t, t.TempDir()), t: t}
	for name, text := range files {
		p.Write(name, text)
	}
	return p
}

// Environ returns the environment of a command under test. The tfrun under test
// and the pinned engine are first on its PATH, and it has cacheDir for a cache
// of its own, apart from the engines and Mermaid, which are shared.
func Environ(t testing.TB, cacheDir string) []string {
	t.Helper()
	for _, name := range []string{"engines", "mermaid"} {
		shared := filepath.Join(CacheDir(t), name)
		if err := errors.Join(os.MkdirAll(shared, 0o755), os.MkdirAll(cacheDir, 0o755), os.Symlink(shared, filepath.Join(cacheDir, name))); err != nil {
			t.Fatal(err)
		}
	}
	pinned, binary := Pinned(t), Binary(t)
	// What the shared cache knows of these two files saves each test a process and a hash.
	if err := os.Symlink(filepath.Join(CacheDir(t), "files"), filepath.Join(cacheDir, "files")); err != nil {
		t.Fatal(err)
	}
	separator := string(os.PathListSeparator)
	// A failed script prints its environment, perhaps into a public log.
	return append(slices.DeleteFunc(os.Environ(), regexp.MustCompile(`(?i)^[^=]*(token|secret|key|pass|credential|auth)`).MatchString),
		"PATH="+filepath.Dir(binary)+separator+filepath.Dir(pinned.Path)+separator+os.Getenv("PATH"),
		"TFRUN_CACHE="+cacheDir, "CHECKPOINT_DISABLE=1", "GITHUB_ACTIONS=", "TF_CLI_CONFIG_FILE=",
	)
}

// Write creates or replaces a file of the project.
func (p *Project) Write(name, text string) {
	p.t.Helper()
	path := filepath.Join(p.Dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		p.t.Fatal(err)
	}
}

// Read returns a file of the project.
func (p *Project) Read(name string) string {
	p.t.Helper()
	data, err := os.ReadFile(filepath.Join(p.Dir, name))
	if err != nil {
		p.t.Fatal(err)
	}
	return string(data)
}

// Trace returns a trace.json of the project.
func (p *Project) Trace(name string) *trace.Page {
	p.t.Helper()
	tr, err := trace.Parse([]byte(p.Read(name)))
	if err != nil {
		p.t.Fatal(err)
	}
	return tr
}

// Command returns tfrun with these arguments, not yet started.
func (p *Project) Command(args ...string) *exec.Cmd {
	p.t.Helper()
	cmd := exec.Command(Binary(p.t), args...)
	cmd.Dir, cmd.Env = p.Dir, p.Env
	return cmd
}

// Run runs tfrun, and fails the test unless it ends with this status.
func (p *Project) Run(status int, args ...string) Result {
	p.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := p.Command(args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	if err := cmd.Run(); err != nil && !errors.As(err, &exit) {
		p.t.Fatal(err)
	}
	r := Result{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	if r.Status != status {
		p.t.Fatalf("tfrun %q ended with status %d, want %d\n%s", args, r.Status, status, r.Output())
	}
	return r
}

// Block returns a tf-run block. Lines of the body that start with "#|" are its options.
func Block(command string, body ...string) string {
	return "```tf-run " + command + "\n" + strings.Join(append(body, "```\n\n"), "\n")
}

// Acme returns a project whose tfrun.yaml has the stand-in for a user's own
// provider and then more, and the directory in which that keeps its objects.
func Acme(t testing.TB, page, more string) (p *Project, objects string) {
	t.Helper()
	p = NewProject(t, map[string]string{
		"content/index.md": page,
		"tfrun.yaml": fmt.Sprintf("providers:\n  acme: {source: example.com/acme/acme, path: %q}\nenv: [ACME_DIR, ACME_URL, ACME_TOKEN]\n%s",
			Build(t, AcmePackage), more),
	})
	objects = t.TempDir()
	p.Env = append(p.Env, "ACME_DIR="+objects)
	return p, objects
}

// AcmePackage is the stand-in for a user's own provider.
const AcmePackage = "./internal/testenv/terraform-provider-acme"

// Contains fails the test unless text holds each of want.
func Contains(t testing.TB, text string, want ...string) {
	t.Helper()
	for _, w := range want {
		if !strings.Contains(text, w) {
			t.Errorf("%q is not in:\n%s", w, text)
		}
	}
}

// Names returns what a directory holds.
func Names(t testing.TB, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// FilesWith returns the files below the directories that hold text.
func FilesWith(t testing.TB, text string, dirs ...string) []string {
	t.Helper()
	var found []string
	for _, dir := range dirs {
		err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			data, err := os.ReadFile(path)
			if bytes.Contains(data, []byte(text)) {
				found = append(found, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return found
}

// Getenv returns a variable of the project's environment.
func (p *Project) Getenv(name string) string {
	for _, pair := range slices.Backward(p.Env) {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}
