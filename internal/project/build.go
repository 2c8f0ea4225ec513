package project

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"

	"tfrun/internal/cache"
	"tfrun/internal/compare"
	"tfrun/internal/outdir"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/snapshot"
	"tfrun/internal/trace"
	"tfrun/site"
)

// Built is a site in memory.
type Built struct {
	Outcome
	// Files is nil if there is no site to show.
	Files map[string][]byte
	// Failed is set when an expect or a step failed; drift alone does not set it.
	Failed bool
}

// Render runs the chosen pages' scenarios that the cache lacks and renders the
// whole site; another page is shown as not run unless the cache has it. A
// preview shows the findings at their steps. Files may be returned with an
// error, such as a broken link.
func (p *Project) Render(ctx context.Context, args []string, preview bool) (Built, error) {
	var built Built
	s, err := p.Select(args)
	if err != nil {
		return built, err
	}
	e, err := p.anyEngine(ctx)
	if err != nil {
		return built, err
	}
	built.Engine = e.Engine
	traces, hashes, err := p.run(ctx, e, s.All, func(pg *page.Page) reuse {
		if s.Covers(pg.Path) {
			return ifCached
		}
		return only
	})
	if err != nil {
		return built, err
	}

	pages, verdicts := make([]site.Page, len(s.All)), make([]verdict, len(s.All))
	errs := make([]error, len(s.All))
	parallel(runtime.GOMAXPROCS(0), len(s.All), func(i int) {
		pg := s.All[i]
		pages[i] = site.Page{Page: pg, Trace: traces[i], TraceKey: hashes[i]}
		if s.Covers(pg.Path) {
			verdicts[i] = p.judgeOnce(pg, traces[i], hashes[i])
		}
		pages[i].Differences, errs[i] = compare.Load(p.Dir, pg)
	})
	for i, v := range verdicts {
		if s.Covers(s.All[i].Path) {
			built.count(s.All[i])
		}
		findings := slices.Concat(v.failed, v.drift)
		built.Findings, built.Failed, errs = append(built.Findings, findings...), built.Failed || len(v.failed) > 0, append(errs, v.err)
		if preview {
			pages[i].Findings = findings
		}
	}

	built.Files, err = site.Build(ctx, site.Input{Config: p.Config, Dir: p.Dir, CacheDir: p.CacheDir, Pages: pages, Warn: p.notify})
	if problems := problem.In(err); problems != nil {
		err = slices.DeleteFunc(problems, func(found *problem.Problem) bool { return page.IsPage(found.File) && !s.Covers(found.File) }).Err()
	}
	return built, errors.Join(append(errs, err)...)
}

// judgeOnce is judge for a build, which may have judged the same before.
func (p *Project) judgeOnce(pg *page.Page, tr *trace.Page, hash string) verdict {
	stored, _ := p.readRecord(pg.SnapshotPath()) // Judging meets the same error, and reports it.
	key := cache.Key("verdict", pg.Path, string(pg.Source), hash, string(stored))
	v, _ := cache.Remember(p.options.Memo, key, func() (verdict, error) {
		v := p.judge(pg, tr, p.remembered(hash))
		return v, v.err
	})
	return v
}

// remembered returns a matcher for the trace with this hash that notes a match in
// the cache. Matching is the dearest part of a rebuild in which nothing ran.
func (p *Project) remembered(hash string) matcher {
	return func(pg *page.Page, tr *trace.Page, stored []byte) ([]report.Finding, error) {
		tool, err := cache.Tool()
		if err != nil {
			return nil, err
		}
		parts := []string{tool, hash, string(stored)}
		for _, step := range pg.Steps {
			parts = append(parts, strconv.FormatBool(step.Named))
		}
		store, key := p.store("matches"), cache.Key(parts...)
		if _, matched := store.Get(key); matched {
			return nil, nil
		}
		findings, err := snapshot.Check(pg, tr, stored)
		if err == nil && len(findings) == 0 {
			store.Put(key, nil)
		}
		return findings, err
	}
}

// Build renders the site and writes it, unless anything but drift was found:
// then the last good site stays.
func (p *Project) Build(ctx context.Context, args []string) (Built, error) {
	if err := outdir.Check(p.Dir, p.Config.Content, p.Config.Out); err != nil {
		return Built{}, err
	}
	built, err := p.Render(ctx, args, false)
	if err != nil || built.Failed {
		return built, err
	}
	return built, outdir.Publish(p.Path(p.Config.Out), built.Files)
}
