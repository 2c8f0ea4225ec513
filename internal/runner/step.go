package runner

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"strings"
	"time"

	"tfrun/internal/engine"
	"tfrun/internal/host"
	"tfrun/internal/page"
	"tfrun/internal/printed"
	"tfrun/internal/recorder"
	"tfrun/internal/statefile"
	"tfrun/internal/trace"
)

// step runs one step and fills in its record.
func (r *run) step(ctx context.Context, step *page.Step, record *trace.Step) error {
	timeout := cmp.Or(step.Timeout, r.Timeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()

	created := len(r.api.Created())
	var err error
	if step.Command == "api" {
		r.api.send(limited, step.Requests, record)
	} else {
		err = r.terraform(limited, step, record)
	}
	if limited.Err() != nil && ctx.Err() == nil {
		record.Fault = fmt.Sprintf("timed out after %s%s", timeout, unfinished(record))
	}

	// Even after a Ctrl-C the state is needed, to destroy what it holds.
	state, stateErr := r.readState(context.WithoutCancel(ctx), step)
	if err := cmp.Or(stateErr, err); state == nil {
		return err
	}
	r.ledger.note(step, record, state)
	state.Fill(record, r.schemas)
	record.Remote = r.api.objects()
	return cmp.Or(err, r.distinctNames(step, record, r.api.Created()[created:]), r.settle(record))
}

// unfinished names the call that a step was stuck in.
func unfinished(record *trace.Step) string {
	for _, c := range record.Calls {
		if c.Error != "" {
			return strings.TrimSuffix(" in "+c.RPC+" of "+c.Subject(), " of ")
		}
	}
	return ""
}

func (r *run) terraform(ctx context.Context, step *page.Step, record *trace.Step) error {
	prepared, err := r.prepare(ctx, step.Release, step.FileTexts())
	if err != nil {
		return err
	}
	if !prepared.OK {
		output := printed.Parse(prepared.Stdout, prepared.Stderr, nil)
		record.Diagnostics = output.Diagnostics
		return nil
	}

	rec, err := recorder.Start(recorder.Options{Providers: r.providers(step.Release), LogPath: r.space.logPath(), MaxCalls: maxCalls})
	if err != nil {
		return err
	}
	command := r.command(step.Command, step.Args)
	command.Reattach, command.LogPath = rec.Reattach(), r.space.logPath()

	// Ending the context is a Ctrl-C to Terraform.
	running, interrupt := context.WithCancel(ctx)
	defer interrupt()
	if step.Interrupt != "" {
		defer r.api.withhold(step.Interrupt, interrupt)()
		command.Grace = max(command.Grace, cmp.Or(step.Timeout, r.Timeout))
	}
	result, err := r.Engine.Run(running, command)
	if err != nil {
		rec.Discard()
		return err
	}
	record.OK = result.OK
	if err := rec.Finish(record, r.scrub(result.Stdout), r.scrub(result.Stderr), r.schemas); err != nil {
		return err
	}
	if step.Interrupt != "" && running.Err() == nil && record.Fault == "" {
		record.Fault = fmt.Sprintf("was not interrupted, because %s was never sent", step.Interrupt)
	}
	r.carryActions(step, record)
	return nil
}

// carryActions gives the apply of a saved plan the actions that the plan printed.
func (r *run) carryActions(step *page.Step, record *trace.Step) {
	for _, arg := range step.Args {
		if name, ok := strings.CutPrefix(arg, "-out="); ok {
			r.plans[path.Clean(name)] = record.Actions
		} else if saved := r.plans[path.Clean(arg)]; step.Command == "apply" && saved != nil && (record.OK || len(record.Calls) > 0 && record.Calls[len(record.Calls)-1].Walk > 0) {
			record.Actions = maps.Clone(saved)
		}
	}
}

func (r *run) providers(release int) []host.Provider {
	providers := host.Builtin(release, r.api.url)
	for _, program := range r.Programs {
		providers = append(providers, program.Provider(r.space.dir, engine.Environ(r.space.providerEnv)))
	}
	return providers
}

func (r *run) command(name string, args []string) engine.Command {
	// A real provider needs time to report what it has made before it is killed.
	grace := 3 * time.Second
	if len(r.Programs) > 0 {
		grace = time.Minute
	}
	return engine.Command{
		Dir: r.space.dir, Name: name, Args: args, Env: r.space.engineEnv, Grace: grace,
		MayFork: r.Allow.Provisioners || r.Allow.RemoteModules,
	}
}

// unrecorded runs a command of tfrun's own, whose calls belong in no trace.
func (r *run) unrecorded(ctx context.Context, release int, name string, args ...string) (engine.Result, error) {
	rec, err := recorder.Start(recorder.Options{Providers: r.providers(release), LogPath: r.space.logPath()})
	if err != nil {
		return engine.Result{}, err
	}
	defer rec.Discard()
	command := r.command(name, args)
	command.Reattach = rec.Reattach()
	return r.Engine.Run(ctx, command)
}

func (r *run) readState(ctx context.Context, step *page.Step) (*statefile.File, error) {
	if !r.space.hasBackend {
		return r.space.readState()
	}
	result, err := r.unrecorded(ctx, step.Release, "state pull")
	if err == nil && !result.OK {
		result.Stdout = "" // The step has failed in the same way, and says why.
	}
	if err != nil {
		return nil, err
	}
	return statefile.Parse([]byte(result.Stdout))
}
