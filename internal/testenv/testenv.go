// Package testenv gives tests the real things that they run: the tfrun binary,
// engines and released providers. What is optional and absent skips a test by
// name, except under CI=true, where nothing skips.
package testenv

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"tfrun/internal/cache"
	"tfrun/internal/config"
	"tfrun/internal/engine"
)

// AWSVersion is the release of the aws provider that make aws installs.
const AWSVersion = "6.46.0"

// Root returns the repository's directory.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(filepath.Dir(file)))
}

// Absent skips the test for want of something, or fails it in CI.
func Absent(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is absent, and nothing may be skipped in CI", what)
	}
	t.Skipf("%s is absent", what)
}

// CacheDir returns the user's tfrun cache, where engines and Mermaid are kept.
func CacheDir(t testing.TB) string {
	t.Helper()
	dir, err := cache.Dir()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// Guide returns the configuration of the guide, which names the supported engines.
func Guide(t testing.TB) *config.Config {
	t.Helper()
	cfg, err := config.Load(Root())
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

// Pinned returns the guide's engine, which it installs if need be.
func Pinned(t testing.TB) engine.Engine {
	t.Helper()
	e, err := engine.Finder{CacheDir: CacheDir(t)}.Pinned(context.Background(), engine.Parse(Guide(t).Engine))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// Engine returns an engine such as opentofu@1.11.5. Only the pinned one is
// installed on demand; make engines installs the others.
func Engine(t testing.TB, spec string) engine.Engine {
	t.Helper()
	if spec == Guide(t).Engine {
		return Pinned(t)
	}
	e, ok := engine.Finder{CacheDir: CacheDir(t)}.Installed(context.Background(), engine.Parse(spec))
	if !ok {
		Absent(t, spec+" (make engines)")
	}
	return e
}

// Provider returns the binary of a released provider such as random 3.9.0,
// which make providers installs.
func Provider(t testing.TB, name, version string) string {
	t.Helper()
	pattern := filepath.Join(CacheDir(t), "released", name+"-"+version, "plugins", "*", "*", "*", "*", "*", "terraform-provider-*")
	found, _ := filepath.Glob(pattern) // The pattern is well formed.
	if len(found) == 0 {
		Absent(t, fmt.Sprintf("the provider %s %s (make providers)", name, version))
	}
	return found[0]
}

// Binary returns the tfrun binary, built from this checkout.
func Binary(t testing.TB) string {
	t.Helper()
	return Build(t, "./cmd/tfrun")
}

var builds sync.Map // of func() (string, error), by package

// Build compiles a main package of the repository into bin/test. The tests of
// all packages share the result, so it is linked once.
func Build(t testing.TB, pkg string) string {
	t.Helper()
	build, _ := builds.LoadOrStore(pkg, sync.OnceValues(func() (string, error) {
		dir := filepath.Join(Root(), "bin", "test")
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return "", err
		}
		lock := flock.New(filepath.Join(dir, ".lock"))
		if err := lock.Lock(); err != nil {
			return "", err
		}
		defer lock.Close()
		binary := filepath.Join(dir, filepath.Base(pkg))
		if runtime.GOOS == "windows" {
			binary += ".exe"
		}
		cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, pkg)
		cmd.Dir = Root()
		if out, err := cmd.CombinedOutput(); err != nil {
			return "", fmt.Errorf("go build %s: %w\n%s", pkg, err, out)
		}
		return binary, nil
	}))
	binary, err := build.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}
