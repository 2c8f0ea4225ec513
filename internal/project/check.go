package project

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"tfrun/internal/engine"
	"tfrun/internal/expect"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/snapshot"
	"tfrun/internal/trace"
)

// Outcome is what a command found. It is valid beside an error too, for the
// pages that the error does not concern.
type Outcome struct {
	Engine trace.Engine
	// Pages counts the pages with steps that were judged, and Steps their steps.
	Pages, Steps int
	Findings     []report.Finding
	// Written and Removed list the snapshots that an update changed.
	Written, Removed []string
}

// verdict is one page's trace, held against its expects and its snapshot.
type verdict struct {
	failed, drift []report.Finding
	stored        []byte
	err           error
}

// matcher is snapshot.Check, or something that answers as it would.
type matcher func(pg *page.Page, tr *trace.Page, stored []byte) ([]report.Finding, error)

func (p *Project) judge(pg *page.Page, tr *trace.Page, match matcher) verdict {
	var v verdict
	if len(pg.Steps) == 0 {
		return v
	}
	failed, expectErr := expect.Check(pg, tr)
	stored, err := p.readRecord(pg.SnapshotPath())
	if err == nil {
		v.drift, err = match(pg, tr, stored)
	}
	v.failed, v.stored, v.err = failed, stored, errors.Join(expectErr, err)
	return v
}

func (o *Outcome) count(pg *page.Page) {
	if len(pg.Steps) > 0 {
		o.Pages, o.Steps = o.Pages+1, o.Steps+len(pg.Steps)
	}
}

// Check runs the pages afresh and compares them with their expects and
// snapshots. It writes nothing in the project.
func (p *Project) Check(ctx context.Context, args []string, shard Shard) (Outcome, error) {
	var outcome Outcome
	s, err := p.Select(args)
	if err != nil {
		return outcome, err
	}
	if !slices.ContainsFunc(s.Pages, func(pg *page.Page) bool { return len(pg.Steps) > 0 }) {
		return outcome, problem.Usage("found no tf-run block in %d pages below %s, so nothing was checked", len(s.Pages), p.Config.Content)
	}
	e, err := p.Engine(ctx)
	if err != nil {
		return outcome, err
	}

	pages := shard.of(s.Pages)
	traces, err := p.Run(ctx, e, pages)
	outcome.Engine = e.Engine
	errs := []error{err}
	for i, pg := range pages {
		if traces[i] == nil || ctx.Err() != nil {
			continue
		}
		v := p.judge(pg, traces[i], snapshot.Check)
		if len(v.failed) == 0 && v.stored != nil && len(v.drift) > 0 {
			unstable, err := p.unstable(ctx, e, pg, traces[i])
			v.drift, errs = append(v.drift, unstable...), append(errs, err)
		}
		outcome.count(pg)
		outcome.Findings, errs = slices.Concat(outcome.Findings, v.failed, v.drift), append(errs, v.err)
	}
	if shard.Index <= 1 {
		orphans, err := p.orphans(snapshots, s)
		for _, orphan := range orphans {
			outcome.Findings = append(outcome.Findings, snapshot.Orphan(orphan))
		}
		errs = append(errs, err)
	}
	return outcome, errors.Join(errs...)
}

var impure = regexp.MustCompile(`\b(timestamp|plantimestamp|uuid|bcrypt)\s*\(`)

// mayVary reports whether a page has a source of chance: an own provider, or one
// of Terraform's functions that never repeat themselves.
func (p *Project) mayVary(pg *page.Page) bool {
	return len(p.ownNames(pg.Steps)) > 0 || slices.ContainsFunc(pg.Steps, func(s *page.Step) bool {
		return slices.ContainsFunc(s.Files, func(f page.File) bool { return impure.MatchString(f.Text) })
	})
}

// unstable runs a page that may vary once more, to tell a value that changed
// from one that differs on every run. It excuses nothing.
func (p *Project) unstable(ctx context.Context, e engine.Engine, pg *page.Page, first *trace.Page) ([]report.Finding, error) {
	if !p.mayVary(pg) {
		return nil, nil
	}
	second, err := p.Run(ctx, e, []*page.Page{pg})
	if err != nil {
		return nil, err
	}
	return snapshot.Unstable(pg, first, second[0]), nil
}

// Update runs the pages afresh and accepts their behaviour into their
// snapshots, except for a page whose expect fails or whose runs differ.
func (p *Project) Update(ctx context.Context, args []string) (Outcome, error) {
	var outcome Outcome
	s, err := p.Select(args)
	if err != nil {
		return outcome, err
	}
	e, err := p.Engine(ctx)
	if err != nil {
		return outcome, err
	}
	if err := p.recordingEngine(e); err != nil {
		return outcome, err
	}

	traces, err := p.Run(ctx, e, s.Pages)
	outcome.Engine = e.Engine
	errs := []error{err}
	for i, pg := range s.Pages {
		if traces[i] != nil && ctx.Err() == nil {
			outcome.count(pg)
			errs = append(errs, p.accept(ctx, e, pg, traces[i], &outcome))
		}
	}
	if ctx.Err() == nil {
		orphans, err := p.orphans(snapshots, s)
		for _, orphan := range orphans {
			errs = append(errs, p.removeRecord(snapshots, orphan, &outcome))
		}
		errs = append(errs, err)
	}
	return outcome, errors.Join(errs...)
}

func (p *Project) accept(ctx context.Context, e engine.Engine, pg *page.Page, tr *trace.Page, outcome *Outcome) error {
	v := p.judge(pg, tr, snapshot.Check)
	outcome.Findings = append(outcome.Findings, v.failed...)
	data := snapshot.Encode(tr)
	if v.err != nil || len(v.failed) > 0 || len(pg.Steps) == 0 || sameRecord(data, v.stored) {
		return v.err
	}
	if unstable, err := p.unstable(ctx, e, pg, tr); err != nil || len(unstable) > 0 {
		outcome.Findings = append(outcome.Findings, unstable...)
		return err
	}
	return p.writeRecord(pg.SnapshotPath(), data, outcome)
}
