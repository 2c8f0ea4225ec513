// Package site turns pages and their traces into a static web site.
//
// It works on plain data and knows nothing of Terraform or gRPC. Each page is
// rendered by itself into a fragment; then all diagrams are drawn in one batch,
// each fragment is wrapped in the shell, and the links are checked. The same
// input gives the same bytes.
package site

import (
	"context"
	"errors"
	"path"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"tfrun/internal/config"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// Input is everything that a site is made from.
type Input struct {
	Config *config.Config
	// Dir is the project's directory.
	Dir string
	// CacheDir keeps diagrams and rendered steps between builds.
	CacheDir string
	Pages    []Page
	// Warn is told what the build had to do without. It may be nil.
	Warn func(message string)
}

// Page is a Markdown page and what its runs gave.
type Page struct {
	Page *page.Page
	// Trace may be nil or lack steps; those are shown as not run.
	Trace *trace.Page
	// TraceKey, if set, differs for any two traces of the page that differ in
	// more than names. It spares the build from hashing the trace.
	TraceKey string
	// Findings are shown at the steps concerned. A published site has none.
	Findings    []report.Finding
	Differences []trace.Difference
}

// Build returns the files of the site by their paths, which have forward
// slashes. Faults in the pages, such as broken links, are all reported in one
// error; the files are returned with it, for a preview to show.
func Build(ctx context.Context, in Input) (map[string][]byte, error) {
	b := newBuilder(ctx, in)
	if err := b.copyStatic(); err != nil {
		return nil, err
	}
	outline, err := b.outline()
	if err != nil {
		return nil, err
	}
	docs := make([]*document, len(in.Pages))
	if err := b.each(len(docs), func(i int) (err error) {
		docs[i], err = b.document(outline, &b.Pages[i])
		return err
	}); err != nil {
		return nil, err
	}
	if docs, err = b.withGenerated(docs); err != nil {
		return nil, err
	}
	if err := b.drawAll(docs); err != nil {
		return nil, err
	}
	if err := b.writeAll(docs); err != nil {
		return nil, err
	}
	b.checkLinks(docs)
	if len(b.problems) > 0 {
		return b.files, b.problems.Err()
	}
	return b.files, b.each(len(in.Pages), func(i int) error { return b.keepFinished(docs[i]) })
}

// builder is the state of one build. Its methods may be called concurrently.
type builder struct {
	Input
	ctx   context.Context
	nav   *section
	cache renderCache
	// static holds the paths of the files that lie beside the pages.
	static map[string]bool
	// source returns a provider's Go declaration as a block of code.
	source func(name string) (*goSource, error)

	mu       sync.Mutex
	files    map[string][]byte
	problems problem.List
}

func newBuilder(ctx context.Context, in Input) *builder {
	cfg := config.Config{Content: "content"}
	if in.Config != nil {
		cfg = *in.Config
	}
	in.Config = &cfg
	if in.Warn == nil {
		in.Warn = func(string) {}
	}
	b := &builder{Input: in, ctx: ctx, cache: newRenderCache(in.CacheDir), static: map[string]bool{}, files: map[string][]byte{}}
	b.nav = newNavigation(in.Pages, cfg.Title)
	if cfg.Title == "" {
		cfg.Title = b.nav.Title
	}
	b.source = b.sourceFinder()
	return b
}

// each calls do for 0 to n-1, on all processors.
func (b *builder) each(n int, do func(i int) error) error {
	g, ctx := errgroup.WithContext(b.ctx)
	g.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		g.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return do(i)
		})
	}
	return g.Wait()
}

// emit adds a file to the site, unless a copied file has its path.
func (b *builder) emit(name string, data []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.static[name] {
		b.problems.Add(path.Join(b.Config.Content, name), 0, "tfrun writes a file of its own at %s; rename this one", name)
	}
	b.files[name] = data
}

// note keeps the problems in err for the end of the build, and returns err
// only if it is a fault of the environment.
func (b *builder) note(err error) error {
	found := problem.In(err)
	if len(found) == 0 || errors.Is(err, context.Canceled) {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.problems = append(b.problems, found...)
	return nil
}

// step returns the record of the page's step i, or one that says it has none.
func (p *Page) step(i int) *trace.Step {
	want := p.Page.Steps[i]
	if p.Trace != nil {
		if i < len(p.Trace.Steps) && p.Trace.Steps[i].Name == want.Name {
			return &p.Trace.Steps[i]
		}
		for j := range p.Trace.Steps {
			if p.Trace.Steps[j].Name == want.Name {
				return &p.Trace.Steps[j]
			}
		}
	}
	return &trace.Step{
		Name: want.Name, Scenario: want.Scenario, Command: want.Command, Args: want.Args,
		Skipped: "there is no record of this step",
	}
}
