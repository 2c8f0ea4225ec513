package project

import (
	"context"
	"errors"
	"slices"

	"tfrun/internal/compare"
	"tfrun/internal/config"
	"tfrun/internal/engine"
	"tfrun/internal/expect"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// Comparison is what Compare found. Its Engine is the one that the others were compared with.
type Comparison struct {
	Outcome
	// Differences holds those of each page that ran soundly on every engine.
	Differences []PageDifferences
}

// PageDifferences is how one page behaves on the other engines.
type PageDifferences struct {
	Page *page.Page
	List []trace.Difference
}

// Compare runs the pages afresh on the project's engine and on each under
// compare. It checks the differences against those that are recorded, or with
// update records them. Expects are judged on the project's engine only.
func (p *Project) Compare(ctx context.Context, args []string, update bool) (Comparison, error) {
	var c Comparison
	if len(p.Config.Compare) == 0 {
		return c, problem.At(config.FileName, 0, "lists no engine to compare with; add a line such as: compare: [terraform@1.11.2, opentofu@1.11.5]")
	}
	s, err := p.Select(args)
	if err != nil {
		return c, err
	}
	pages := slices.DeleteFunc(slices.Clone(s.Pages), func(pg *page.Page) bool { return len(pg.Steps) == 0 })
	orphans, err := p.orphans(differences, s)
	if err != nil {
		return c, err
	}
	if len(pages) == 0 && len(orphans) == 0 {
		return c, problem.Usage("found no tf-run block in %d pages below %s, so nothing was compared", len(s.Pages), p.Config.Content)
	}
	base, others, err := p.comparedEngines(ctx, update)
	if err != nil {
		return c, err
	}

	c.Engine = base.Engine
	errs := []error{c.run(ctx, p, pages, base, others)}
	if ctx.Err() != nil {
		return Comparison{}, ctx.Err()
	}
	for _, d := range c.Differences {
		c.count(d.Page)
		errs = append(errs, c.settle(p, d, update))
	}
	for _, file := range orphans {
		if update {
			errs = append(errs, p.removeRecord(differences, file, &c.Outcome))
		} else {
			c.Findings = append(c.Findings, compare.Orphan(file))
		}
	}
	return c, errors.Join(errs...)
}

// comparedEngines finds every engine before any is run, so that one which cannot
// be had costs no time.
func (p *Project) comparedEngines(ctx context.Context, update bool) (base engine.Engine, others []engine.Engine, err error) {
	if base, err = p.Engine(ctx); err != nil {
		return base, nil, err
	}
	if err := p.recordingEngine(base); update && err != nil {
		return base, nil, err
	}
	var errs []error
	for _, spec := range p.Config.Compare {
		e, err := p.Finder().Pinned(ctx, engine.Parse(spec))
		others, errs = append(others, e), append(errs, err)
	}
	return base, others, errors.Join(errs...)
}

// run fills in the differences. A page drops out, with a finding or an error,
// on the first engine that gives no sound trace of it.
func (c *Comparison) run(ctx context.Context, p *Project, pages []*page.Page, base engine.Engine, others []engine.Engine) error {
	var errs []error
	baseTraces, found := map[*page.Page]*trace.Page{}, map[*page.Page][]trace.Difference{}
	for round, e := range slices.Insert(others, 0, base) {
		if len(pages) == 0 || ctx.Err() != nil {
			break
		}
		p.notify("running on " + e.Title())
		traces, err := p.Run(ctx, e, pages)
		errs = append(errs, err)
		var sound []*page.Page
		for i, pg := range pages {
			if traces[i] == nil {
				continue
			}
			var failed []report.Finding
			var err error
			if round == 0 {
				baseTraces[pg] = traces[i]
				failed, err = expect.Check(pg, traces[i])
			} else {
				found[pg] = append(found[pg], compare.Page(pg, baseTraces[pg], traces[i])...)
				failed = compare.Faults(pg, traces[i])
			}
			if c.Findings, errs = append(c.Findings, failed...), append(errs, err); len(failed) == 0 && err == nil {
				sound = append(sound, pg)
			}
		}
		pages = sound
	}
	for _, pg := range pages {
		c.Differences = append(c.Differences, PageDifferences{pg, found[pg]})
	}
	return errors.Join(errs...)
}

// settle checks one page's differences against its file, or writes that.
func (c *Comparison) settle(p *Project, d PageDifferences, update bool) error {
	file := compare.Path(d.Page)
	stored, err := p.readRecord(file)
	if err != nil {
		return err
	}
	findings, err := compare.Check(d.Page, c.Engine, d.List, stored)
	if err != nil || !update {
		c.Findings = append(c.Findings, findings...)
		return err
	}
	if data := compare.Encode(d.Page, c.Engine, d.List); !sameRecord(data, stored) {
		return p.writeRecord(file, data, &c.Outcome)
	}
	return nil
}
