// Package install installs tfrun as its README says, and uses it outside the checkout.
package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tfrun/internal/testenv"
)

func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return string(out)
}

func useInAnEmptyDirectory(t *testing.T, binary string) {
	p := testenv.NewProject(t, nil)
	for _, command := range []string{"init", "build", "check"} {
		run(t, p.Dir, p.Env, binary, command)
	}
	testenv.Contains(t, p.Read("public/index.html"), "PUT /servers/web-1", "serverResource")
}

func TestGoInstallInAClone(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat(filepath.Join(testenv.Root(), ".git")); err != nil {
		testenv.Absent(t, "the git repository")
	}
	dir := t.TempDir()
	clone := filepath.Join(dir, "clone")
	run(t, dir, nil, "git", "clone", "--quiet", "--depth=1", "file://"+testenv.Root(), clone)
	run(t, clone, []string{"GOBIN=" + dir}, "go", "install", "./cmd/tfrun")
	// The binary must need nothing of the source.
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	useInAnEmptyDirectory(t, filepath.Join(dir, "tfrun"))
}

// Without the release's flags the archive is linked from packages that are
// already compiled, which saves minutes.
func TestTheArchiveOfMakeDist(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	out := run(t, testenv.Root(), nil, "make", "--silent", "--no-print-directory", "dist",
		"DIST="+dir, "VERSION=v9.9.9", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH, "DIST_ENV=", "DIST_FLAGS=")
	archive := strings.TrimSpace(out)
	run(t, dir, nil, "tar", "-xzf", archive)
	binary := filepath.Join(strings.TrimSuffix(archive, ".tar.gz"), "tfrun")
	testenv.Contains(t, run(t, dir, nil, binary, "--version"), "v9.9.9")
	useInAnEmptyDirectory(t, binary)
}
