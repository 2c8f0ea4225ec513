package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tfrun/internal/atomicfile"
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
	orphans, err := p.orphanedDifferences(s)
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
			errs = append(errs, c.remove(p, file))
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
	if pinned := engine.Parse(p.Config.Engine); update && p.Config.Engine != "" && base.Engine != pinned {
		return base, nil, problem.Usage("differences are recorded from %s, which tfrun.yaml pins, but %s is %s", pinned.Title(), base.Path, base.Title())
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
	baseTraces, differences := map[*page.Page]*trace.Page{}, map[*page.Page][]trace.Difference{}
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
				differences[pg] = append(differences[pg], compare.Page(pg, baseTraces[pg], traces[i])...)
				failed = compare.Faults(pg, traces[i])
			}
			if c.Findings, errs = append(c.Findings, failed...), append(errs, err); len(failed) == 0 && err == nil {
				sound = append(sound, pg)
			}
		}
		pages = sound
	}
	for _, pg := range pages {
		c.Differences = append(c.Differences, PageDifferences{pg, differences[pg]})
	}
	return errors.Join(errs...)
}

// settle checks one page's differences against its file, or writes that.
func (c *Comparison) settle(p *Project, d PageDifferences, update bool) error {
	file := compare.Path(d.Page)
	stored, err := os.ReadFile(p.Path(file))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	findings, err := compare.Check(d.Page, c.Engine, d.List, stored)
	if err != nil || !update {
		c.Findings = append(c.Findings, findings...)
		return err
	}
	data := compare.Encode(d.Page, c.Engine, d.List)
	if bytes.Equal(data, bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n"))) {
		return nil
	}
	if err := atomicfile.Write(p.Path(file), data, 0o644); err != nil {
		return fmt.Errorf("%s is unchanged: %w", file, err)
	}
	c.Written = append(c.Written, file)
	return nil
}

// remove deletes a file of differences only if tfrun wrote it.
func (c *Comparison) remove(p *Project, file string) error {
	data, err := os.ReadFile(p.Path(file))
	if err != nil {
		return err
	}
	if !compare.Written(data) {
		return problem.At(file, 0, "belongs to no step, but is left alone because it does not read as recorded differences; remove or rename it")
	}
	if err := os.Remove(p.Path(file)); err != nil {
		return err
	}
	c.Removed = append(c.Removed, file)
	return nil
}

// orphanedDifferences returns the chosen files of differences that belong to no page with steps.
func (p *Project) orphanedDifferences(s Selection) (orphans []string, err error) {
	content := p.Path(p.Config.Content)
	err = fs.WalkDir(os.DirFS(content), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != compare.Extension:
			return nil
		}
		relative, err := filepath.Rel(p.Dir, filepath.Join(content, name))
		file := filepath.ToSlash(relative)
		if s.Covers(file) && !slices.ContainsFunc(s.All, func(pg *page.Page) bool { return len(pg.Steps) > 0 && compare.Path(pg) == file }) {
			orphans = append(orphans, file)
		}
		return err
	})
	return orphans, err
}
