package project

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tfrun/internal/cache"
	"tfrun/internal/config"
	"tfrun/internal/engine"
	"tfrun/internal/host"
	"tfrun/internal/mask"
	"tfrun/internal/page"
	"tfrun/internal/problem"
)

// ownProvider is an entry under providers in tfrun.yaml, ready to start.
type ownProvider struct {
	host.Program
	line int
	// hash is that of the binary.
	hash string
}

// ownNames returns the own providers that steps use. A local name that an author
// chose can stand for any of them.
func (p *Project) ownNames(steps []*page.Step) []string {
	if len(p.Config.Providers) == 0 {
		return nil
	}
	used := map[string]bool{}
	for _, step := range steps {
		for _, module := range modules(step) {
			for _, name := range slices.Concat(module.Providers, module.Required) {
				if _, own := p.Config.Providers[name]; own {
					used[name] = true
				} else if name != "demo" && name != "sdkv2" {
					return slices.Sorted(maps.Keys(p.Config.Providers))
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(used))
}

// assignProviders finds or compiles the providers that the jobs use, each once.
func (p *Project) assignProviders(ctx context.Context, jobs []*job) error {
	ready := map[string]*ownProvider{}
	var errs []error
	for _, j := range jobs {
		for _, name := range p.ownNames(j.scenario.Steps) {
			if ready[name] == nil {
				declared := p.Config.Providers[name]
				own := &ownProvider{Program: host.Program{Name: name, Source: strings.ToLower(declared.Source)}, line: declared.Line}
				ready[name], errs = own, append(errs, p.locate(ctx, own, declared))
			}
			j.own = append(j.own, ready[name])
		}
	}
	return errors.Join(errs...)
}

func (p *Project) locate(ctx context.Context, own *ownProvider, declared config.Provider) (err error) {
	if declared.Package != "" {
		if own.Path, err = p.compile(ctx, own, declared.Package); err != nil {
			return err
		}
	} else {
		own.Path = p.Path(declared.Path)
		if info, err := os.Stat(own.Path); err != nil {
			return own.problem("%s does not exist", declared.Path)
		} else if info.IsDir() {
			return own.problem("%s is a directory; path names a binary, and package a Go package", declared.Path)
		}
	}
	own.hash, err = cache.Store{Dir: filepath.Join(p.CacheDir, "files")}.Hash(own.Path)
	return err
}

// compile builds a Go package into the cache. The go command leaves a binary
// alone that is up to date.
func (p *Project) compile(ctx context.Context, own *ownProvider, pkg string) (string, error) {
	binary := filepath.Join(p.CacheDir, "providers", cache.Key(p.Dir, pkg)[:16], "terraform-provider-"+own.Name)
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	dir := p.Dir
	// A directory is built from inside, since it may be a module of its own.
	if info, err := os.Stat(p.Path(pkg)); err == nil && info.IsDir() {
		dir, pkg = p.Path(pkg), "."
	}
	cmd := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", binary, "--", pkg)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	var exit *exec.ExitError
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.As(err, &exit):
		return "", own.problem("go build failed:\n%s", strings.TrimSpace(string(out)))
	case err != nil:
		return "", fmt.Errorf("provider %s is a Go package, and building it needs Go: %w", own.Name, err)
	}
	return binary, nil
}

// probe starts each provider of the jobs once, before any scenario relies on it.
func (p *Project) probe(jobs []*job) error {
	var errs []error
	probed := map[*ownProvider]bool{}
	for _, j := range jobs {
		for _, own := range j.own {
			if !probed[own] {
				probed[own] = true
				if err := own.Probe(os.TempDir(), engine.Environ(p.passedEnv())); err != nil {
					errs = append(errs, own.problem("%s", p.withoutSecrets(err.Error())))
				}
			}
		}
	}
	return errors.Join(errs...)
}

func (p *Project) withoutSecrets(text string) string {
	return mask.Text(mask.Input{Env: p.passedEnv()}, text)
}

func (own *ownProvider) problem(format string, args ...any) error {
	return problem.At(config.FileName, own.line, "provider %s: %s", own.Name, fmt.Sprintf(format, args...))
}
