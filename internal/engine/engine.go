// Package engine finds or installs a Terraform or OpenTofu CLI, and runs it.
package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"tfrun/internal/cache"
	"tfrun/internal/trace"
)

// Engine is an installed CLI.
type Engine struct {
	trace.Engine
	Path string
}

// Parse reads an engine as tfrun.yaml spells it: terraform@1.15.5.
func Parse(spec string) trace.Engine {
	name, version, _ := strings.Cut(spec, "@")
	return trace.Engine{Name: name, Version: version}
}

// Finder looks for engines.
type Finder struct {
	// CacheDir is where engines are installed.
	CacheDir string
	// Notify is told of an installation, which can take a while.
	Notify func(string)

	// releasesURL and releasesKey replace HashiCorp's release site in tests.
	releasesURL, releasesKey string
}

// ErrNone says that no engine of any version is at hand.
var ErrNone = errors.New(`found neither terraform nor tofu on PATH. To get one, do any of these:
  pin one in tfrun.yaml, and tfrun installs it:  engine: terraform@1.15.5
  install Terraform:  https://developer.hashicorp.com/terraform/install
  install OpenTofu:   https://opentofu.org/docs/intro/install/
  name a binary with --terraform PATH`)

// Choose returns the engine at path, else the pinned one, else the one on PATH.
// Either may be empty.
func (f Finder) Choose(ctx context.Context, path, pinned string) (Engine, error) {
	switch {
	case path != "":
		e, err := f.At(ctx, path)
		if err != nil {
			return e, fmt.Errorf("--terraform: %w", err)
		}
		return e, nil
	case pinned != "":
		return f.Pinned(ctx, Parse(pinned))
	}
	return f.OnPath(ctx)
}

// OnPath returns the terraform on PATH, or else the tofu.
func (f Finder) OnPath(ctx context.Context) (Engine, error) {
	for _, name := range []string{"terraform", "opentofu"} {
		if path, err := exec.LookPath(binaryName(name)); err == nil {
			return f.At(ctx, path)
		}
	}
	return Engine{}, ErrNone
}

// Pinned returns exactly the wanted engine: from PATH, from the cache, or newly
// installed into the cache.
func (f Finder) Pinned(ctx context.Context, want trace.Engine) (Engine, error) {
	if e, ok := f.Installed(ctx, want); ok {
		return e, nil
	}
	e, err := f.install(ctx, want)
	if err != nil {
		return Engine{}, fmt.Errorf("%s is not on PATH and could not be installed: %w", want.Title(), err)
	}
	return e, nil
}

// Installed is Pinned without installing.
func (f Finder) Installed(ctx context.Context, want trace.Engine) (Engine, bool) {
	for _, candidate := range []string{binaryName(want.Name), f.cachedPath(want)} {
		if e, err := f.At(ctx, candidate); err == nil && e.Engine == want {
			return e, true
		}
	}
	return Engine{}, false
}

var versionLine = regexp.MustCompile(`(?m)^(Terraform|OpenTofu) v(\d+\.\d+\.\d+\S*)`)

// At returns the engine whose binary is at path, or has that name on PATH.
func (f Finder) At(ctx context.Context, path string) (Engine, error) {
	path, err := exec.LookPath(path)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return Engine{}, err
	}

	// Asking costs as much as a step, so the answer is remembered.
	var store cache.Store
	stamp, err := cache.Stamp(path)
	if err == nil && !isShim(path) {
		store.Dir = filepath.Join(f.CacheDir, "files")
	}
	key := cache.Key("version", stamp)
	said, known := store.Get(key)
	if !known {
		cmd := exec.CommandContext(ctx, path, "version")
		cmd.Dir, cmd.Env = os.TempDir(), append(os.Environ(), "CHECKPOINT_DISABLE=1", "TF_CLI_ARGS=", "TF_CLI_ARGS_version=", "TF_LOG=", "TF_LOG_PATH=")
		if said, err = cmd.Output(); err != nil {
			return Engine{}, fmt.Errorf("%s version: %w", path, err)
		}
	}
	m := versionLine.FindSubmatch(said)
	if m == nil {
		return Engine{}, fmt.Errorf("%s is neither Terraform nor OpenTofu", path)
	}
	if !known {
		store.Put(key, m[0])
	}
	return Engine{trace.Engine{Name: strings.ToLower(string(m[1])), Version: string(m[2])}, path}, nil
}

// isShim recognises the stand-ins of version managers, whose version can change
// while their file does not: a script, or a link to a program of another name.
func isShim(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return true
	}
	info, err := os.Stat(target)
	return err != nil || info.Size() < 20<<20 || filepath.Base(target) != filepath.Base(path)
}

func binaryName(engine string) string {
	name := map[string]string{"terraform": "terraform", "opentofu": "tofu"}[engine]
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return name
}

func (f Finder) cachedPath(e trace.Engine) string {
	return filepath.Join(f.CacheDir, "engines", e.Name+"-"+e.Version, binaryName(e.Name))
}
