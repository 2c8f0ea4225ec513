// Package project is the pipeline behind the commands: it loads the pages, runs
// their scenarios, judges the traces, and keeps snapshots and the site. It
// prints nothing.
package project

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"tfrun/internal/cache"
	"tfrun/internal/config"
	"tfrun/internal/engine"
	"tfrun/internal/problem"
)

// Options are the flags that all commands share.
type Options struct {
	// Dir is the project; Out and Terraform override its configuration.
	Dir, Out, Terraform string
	// Jobs is how many scenarios run at once; 0 is one for each core.
	Jobs    int
	NoCache bool
	// Keep leaves the directory of a scenario that did not go as documented.
	Keep bool
	// Memo, if set, keeps pages and traces in memory for the next Open.
	Memo *cache.Memo

	// Notify receives remarks for the user, and Progress the end of each
	// scenario that had to run. Either may be nil, and is called from any goroutine.
	Notify   func(message string)
	Progress func(Progress)
}

// Progress says how far a run has come.
type Progress struct {
	// Done and Total count steps.
	Done, Total int
	// Page is the page that has just been finished, if one has.
	Page string
}

// Project is a directory of pages with its configuration.
type Project struct {
	// Dir is absolute.
	Dir      string
	Config   *config.Config
	CacheDir string

	options Options
}

// Open reads a project's configuration.
func Open(options Options) (*Project, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, problem.Usage("the project %q is not a directory", options.Dir)
	}
	cfg, err := config.Load(dir)
	if err != nil {
		return nil, err
	}
	cfg.Out = cmp.Or(options.Out, cfg.Out)
	cacheDir, err := cache.Dir()
	if err != nil {
		return nil, err
	}
	options.Jobs = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	return &Project{Dir: dir, Config: cfg, CacheDir: cacheDir, options: options}, nil
}

// Path resolves a path of the configuration or of a page.
func (p *Project) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, filepath.FromSlash(name))
}

// store returns a part of the cache that --no-cache turns off.
func (p *Project) store(name string) cache.Store {
	if p.options.NoCache {
		return cache.Store{}
	}
	return cache.Store{Dir: filepath.Join(p.CacheDir, name)}
}

func (p *Project) notify(message string) {
	if p.options.Notify != nil {
		p.options.Notify(message)
	}
}

// Finder finds and installs engines for this project.
func (p *Project) Finder() engine.Finder {
	return engine.Finder{CacheDir: p.CacheDir, Notify: p.notify}
}

// Engine returns the engine that --terraform names, else the pinned one, else
// the one on PATH.
func (p *Project) Engine(ctx context.Context) (engine.Engine, error) {
	return p.Finder().Choose(ctx, p.options.Terraform, p.Config.Engine)
}

// anyEngine is Engine for a build, which is worth having on another version too.
func (p *Project) anyEngine(ctx context.Context) (engine.Engine, error) {
	e, err := p.Engine(ctx)
	if err == nil || p.options.Terraform != "" || p.Config.Engine == "" || ctx.Err() != nil {
		return e, err
	}
	e, fallbackErr := p.Finder().OnPath(ctx)
	if fallbackErr != nil {
		return e, fmt.Errorf("%w\n%w", err, fallbackErr)
	}
	p.notify(fmt.Sprintf("%v\nbuilding with %s instead; the pages say so", err, e.Title()))
	return e, nil
}
