// Package runner runs one scenario: its steps in order, with the real CLI, in a
// temporary directory and an environment built from nothing. What it returns is
// masked, and the same on every machine.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"tfrun/internal/config"
	"tfrun/internal/engine"
	"tfrun/internal/explain"
	"tfrun/internal/host"
	"tfrun/internal/mask"
	"tfrun/internal/page"
	"tfrun/internal/trace"
)

// Options is what a scenario runs with.
type Options struct {
	Engine engine.Engine
	// Programs are the user's own providers that the scenario uses, probed.
	Programs []*host.Program
	// Env holds the caller's variables that may reach Terraform and providers.
	Env      map[string]string
	Volatile []string
	Allow    config.Allow
	// Timeout limits a step that has no limit of its own.
	Timeout time.Duration
	// Keep, if set, is asked once the steps have run whether to leave the
	// directory in place, and is told where it is.
	Keep func(steps []trace.Step, dir string) bool
}

// run is a scenario in progress.
type run struct {
	Options
	scenario *page.Scenario
	space    *workspace
	api      *demoAPI
	schemas  trace.Schemas
	ledger   ledger
	// plans holds the actions of each saved plan, which its apply does not print.
	plans map[string]map[string]string
}

// Run returns one record for each step. A step that fails is part of the
// record; the error is for a scenario that could not be run or cleaned up.
func Run(ctx context.Context, scenario *page.Scenario, options Options) ([]trace.Step, error) {
	space, err := newWorkspace(options.Env)
	if err != nil {
		return nil, err
	}
	api, err := startAPI()
	if err != nil {
		return nil, errors.Join(err, space.remove())
	}
	defer api.stop()
	r := &run{
		Options: options, scenario: scenario, space: space, api: api,
		schemas: trace.Schemas{}, plans: map[string]map[string]string{},
	}

	steps, err := r.steps(ctx)
	secrets := r.secrets(steps)
	left := r.cleanUp(context.WithoutCancel(ctx), func(text string) string { return mask.Text(secrets, text) })
	err = mask.Error(secrets, err)
	err = errors.Join(cmp.Or(err, mask.Scenario(secrets)), left)
	if left == nil && (ctx.Err() != nil || r.Keep == nil || !r.Keep(steps, space.dir)) {
		err = errors.Join(err, space.remove())
	}
	return steps, err
}

func (r *run) steps(ctx context.Context) ([]trace.Step, error) {
	steps := make([]trace.Step, 0, len(r.scenario.Steps))
	previous := &trace.Step{}
	skipped := ""
	for _, step := range r.scenario.Steps {
		steps = append(steps, trace.Step{Name: step.Name, Scenario: step.Scenario, Command: step.Command, Args: step.Args})
		record := &steps[len(steps)-1]
		if skipped == "" && !step.Requires.Allows(r.Engine.Name, r.Engine.Version) {
			skipped = fmt.Sprintf("requires %s", step.Requires)
		}
		if record.Skipped = skipped; skipped != "" {
			continue
		}

		record.PriorState = previous.State
		if err := cmp.Or(r.step(ctx, step, record), ctx.Err()); err != nil {
			return steps, err
		}
		if record.Fault != "" {
			record.OK, skipped = false, "an earlier step of the scenario broke off"
		}
		explain.Step(record, r.schemas)
		previous = record
	}
	return steps, nil
}

func (r *run) secrets(steps []trace.Step) mask.Input {
	// Terraform's one resource of its own has a random id.
	in := mask.Input{Schemas: r.schemas, Env: r.Env, Volatile: append([]string{"terraform_data.*.id"}, r.Volatile...)}
	for i := range steps {
		step := r.scenario.Steps[i]
		in.Steps = append(in.Steps, mask.Step{
			Trace: &steps[i], Files: step.FileTexts(), Args: step.Args, Reveal: step.Reveal,
			Page: r.scenario.Page.Path, Line: step.Line,
		})
	}
	return in
}
