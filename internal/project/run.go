package project

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"tfrun/internal/cache"
	"tfrun/internal/engine"
	"tfrun/internal/expect"
	"tfrun/internal/page"
	"tfrun/internal/runner"
	"tfrun/internal/trace"
)

// reuse says when a scenario's trace may come from the cache.
type reuse int

const (
	never    reuse = iota // run it
	ifCached              // run it only if the cache lacks it
	only                  // leave it out if the cache lacks it
)

// job is one scenario on its way to a trace.
type job struct {
	scenario *page.Scenario
	own      []*ownProvider
	key      string
	steps    []trace.Step
	// hash is that of the steps as the cache holds them.
	hash string
	err  error
}

// Run runs every scenario of the pages afresh, and returns each page's trace. A
// trace is nil where a scenario could not be run; the error then says why.
func (p *Project) Run(ctx context.Context, e engine.Engine, pages []*page.Page) ([]*trace.Page, error) {
	traces, _, err := p.run(ctx, e, pages, func(*page.Page) reuse { return never })
	return traces, err
}

// run also returns a hash of each trace, for whoever caches what is made of it.
func (p *Project) run(ctx context.Context, e engine.Engine, pages []*page.Page, policy func(*page.Page) reuse) ([]*trace.Page, []string, error) {
	traces, hashes := make([]*trace.Page, len(pages)), make([]string, len(pages))
	var all []*job
	byPage := map[*page.Page][]*job{}
	for _, pg := range pages {
		for _, scenario := range pg.Scenarios() {
			j := &job{scenario: scenario}
			all, byPage[pg] = append(all, j), append(byPage[pg], j)
		}
	}
	if err := p.assignKeys(ctx, e, all); err != nil {
		return traces, hashes, err
	}

	store := p.store("traces")
	parallel(p.options.Jobs, len(all), func(i int) {
		if j := all[i]; policy(j.scenario.Page) != never {
			data, _ := store.Get(j.key)
			j.load(p.options.Memo, data)
		}
	})
	pending := slices.DeleteFunc(slices.Clone(all), func(j *job) bool { return j.steps != nil || policy(j.scenario.Page) == only })
	if err := p.probe(pending); err != nil {
		return traces, hashes, err
	}
	if slices.ContainsFunc(pending, func(j *job) bool { return len(j.own) > 0 }) {
		defer context.AfterFunc(ctx, func() { p.notify("stopping, and destroying what your providers have made; please wait") })()
	}
	finished := p.tracker(pending)
	parallel(p.options.Jobs, len(pending), func(i int) {
		if j := pending[i]; ctx.Err() == nil {
			p.runJob(ctx, e, j, store)
			finished(j)
		}
	})

	errs := []error{ctx.Err()}
	for _, j := range pending {
		errs = append(errs, j.err)
	}
	for i, pg := range pages {
		parts := []string{e.String()}
		for _, j := range byPage[pg] {
			parts = append(parts, j.hash)
		}
		for _, step := range pg.Steps {
			parts = append(parts, step.Name, step.Scenario)
		}
		traces[i], hashes[i] = assemble(e, pg, byPage[pg]), cache.Key(parts...)
	}
	return traces, hashes, errors.Join(errs...)
}

// parallel calls do for 0 to n-1, at most limit at a time.
func parallel(limit, n int, do func(i int)) {
	var group errgroup.Group
	group.SetLimit(limit)
	for i := range n {
		group.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = group.Wait() // Each call keeps its own error.
}

func (p *Project) runJob(ctx context.Context, e engine.Engine, j *job, store cache.Store) {
	options := runner.Options{
		Engine: e, Env: p.passedEnv(), Volatile: p.Config.Volatile, Allow: p.Config.Allow, Timeout: p.Config.Timeout,
	}
	for _, own := range j.own {
		options.Programs = append(options.Programs, &own.Program)
	}
	if p.options.Keep {
		options.Keep = func(steps []trace.Step, dir string) bool { return p.keep(e, j.scenario, steps, dir) }
	}
	steps, err := runner.Run(ctx, j.scenario, options)
	if j.err = err; err != nil {
		return
	}
	// A fresh trace takes the same way as a cached one, so the two cannot differ.
	data, err := json.Marshal(trace.Page{Format: trace.Format, Steps: steps})
	j.err = err
	j.load(p.options.Memo, data)
	if !slices.ContainsFunc(steps, func(s trace.Step) bool { return s.Fault != "" }) {
		store.Put(j.key, data)
	}
}

func (j *job) load(memo *cache.Memo, data []byte) {
	hash := cache.Key(string(data))
	cached, err := cache.Remember(memo, hash, func() (*trace.Page, error) { return trace.Parse(data) })
	if err == nil && len(cached.Steps) == len(j.scenario.Steps) {
		j.steps, j.hash = cached.Steps, hash
	}
}

// keep reports whether a scenario has a failed step, and says where it ran if so.
func (p *Project) keep(e engine.Engine, scenario *page.Scenario, steps []trace.Step, dir string) bool {
	alone := *scenario.Page
	alone.Steps = scenario.Steps[:len(steps)]
	findings, _ := expect.Check(&alone, &trace.Page{Engine: e.Engine, Steps: steps}) // Judging the page reports its problems.
	if len(findings) > 0 {
		p.notify(fmt.Sprintf("%s: kept the directory of scenario %q, whose state may hold secrets: %s", alone.Path, scenario.Name, dir))
	}
	return len(findings) > 0
}

// assemble puts the steps of a page's scenarios in the page's order.
func assemble(e engine.Engine, pg *page.Page, jobs []*job) *trace.Page {
	records := map[*page.Step]trace.Step{}
	for _, j := range jobs {
		if j.steps == nil {
			return nil
		}
		for i, step := range j.scenario.Steps {
			records[step] = j.steps[i]
		}
	}
	tr := &trace.Page{Format: trace.Format, Engine: e.Engine}
	for _, step := range pg.Steps {
		record := records[step]
		record.Name, record.Scenario = step.Name, step.Scenario
		tr.Steps = append(tr.Steps, record)
	}
	return tr
}

// tracker returns the function that reports the end of each job.
func (p *Project) tracker(jobs []*job) func(*job) {
	var mu sync.Mutex
	var progress Progress
	left := map[*page.Page]int{}
	for _, j := range jobs {
		progress.Total += len(j.scenario.Steps)
		left[j.scenario.Page]++
	}
	report := p.options.Progress
	if report == nil || len(jobs) == 0 {
		return func(*job) {}
	}
	report(progress)
	return func(j *job) {
		mu.Lock()
		defer mu.Unlock()
		progress.Done, progress.Page = progress.Done+len(j.scenario.Steps), ""
		if left[j.scenario.Page]--; left[j.scenario.Page] == 0 {
			progress.Page = j.scenario.Page.Path
		}
		report(progress)
	}
}

func (p *Project) passedEnv() map[string]string {
	env := map[string]string{}
	for _, name := range p.Config.Env {
		if value, ok := os.LookupEnv(name); ok {
			env[name] = value
		}
	}
	return env
}

// assignKeys gives each job its own providers and its key in the cache.
func (p *Project) assignKeys(ctx context.Context, e engine.Engine, jobs []*job) error {
	tool, err := cache.Tool()
	binary, stampErr := cache.Stamp(e.Path)
	if err := cmp.Or(err, stampErr, p.assignProviders(ctx, jobs)); err != nil {
		return err
	}
	env := p.passedEnv()
	for _, j := range jobs {
		j.key = scenarioKey(keyInputs{tool, e.String() + " " + binary, j.scenario.Steps, j.own, env, p.Config})
	}
	return nil
}
