// Package recorder turns one Terraform command into a trace.Step. It joins the
// four things that a command leaves behind: the messages that crossed the
// proxy, each provider's log, Terraform's log, and the printed output.
package recorder

import (
	"fmt"
	"os"
	"sync/atomic"

	"github.com/hashicorp/terraform-exec/tfexec"

	"tfrun/internal/corelog"
	"tfrun/internal/host"
	"tfrun/internal/order"
	"tfrun/internal/printed"
	"tfrun/internal/proxy"
	"tfrun/internal/trace"
)

// Options configures a Recorder.
type Options struct {
	Providers []host.Provider
	// LogPath is where Terraform is to write its trace log. The recorder makes
	// the file, which holds secrets, private, and removes it.
	LogPath string
	// MaxCalls refuses further calls once there are so many; 0 is no limit.
	MaxCalls int
}

// Recorder records one command.
type Recorder struct {
	options Options
	proxy   *proxy.Proxy
	log     *os.File
	tooMany atomic.Bool
}

// Start gets ready for a command that runs with Reattach and Options.LogPath.
func Start(options Options) (*Recorder, error) {
	log, err := os.OpenFile(options.LogPath, os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	r := &Recorder{options: options, log: log}
	r.proxy, err = proxy.Start(proxy.Options{Providers: options.Providers, Clock: r.logSize, Admit: r.admit})
	if err != nil {
		r.removeLog()
		return nil, err
	}
	return r, nil
}

// Reattach returns the value of TF_REATTACH_PROVIDERS.
func (r *Recorder) Reattach() tfexec.ReattachInfo { return r.proxy.Reattach }

// logSize places a call among the lines of Terraform's log, which is unbuffered.
func (r *Recorder) logSize() int64 {
	info, err := r.log.Stat()
	if err != nil {
		return 0
	}
	return info.Size()
}

func (r *Recorder) admit(calls int) error {
	if r.options.MaxCalls > 0 && calls >= r.options.MaxCalls {
		r.tooMany.Store(true)
		return fmt.Errorf("the step makes more than %d calls", r.options.MaxCalls)
	}
	return nil
}

func (r *Recorder) removeLog() {
	_ = r.log.Close()
	_ = os.Remove(r.options.LogPath) // Its directory is removed as well.
}

// Discard stops the providers and records nothing.
func (r *Recorder) Discard() {
	r.proxy.Stop()
	r.removeLog()
}

// Finish stops the providers and fills in the step's calls, output, diagnostics
// and actions, and its Fault if a provider crashed. It adds the schemas that
// the calls used to schemas. Nothing is masked yet.
func (r *Recorder) Finish(step *trace.Step, stdout, stderr string, schemas trace.Schemas) error {
	items, log, err := r.collect(step, stdout, schemas)
	if err != nil || r.tooMany.Load() {
		return err
	}
	sorted, ranks := order.Sort(items, log.Walks)
	for _, it := range sorted {
		step.Calls = append(step.Calls, it.Call)
	}
	step.Tolerated = log.Tolerated

	output := printed.Parse(stdout, stderr, step.Calls)
	step.Diagnostics, step.Actions = output.Diagnostics, output.Actions
	step.Output = output.Text(func(w printed.Work) int { return rank(ranks, log, w) })
	addUnchanged(step)
	return nil
}

// collect returns the calls in order of arrival.
func (r *Recorder) collect(step *trace.Step, stdout string, schemas trace.Schemas) ([]*order.Item, *corelog.Log, error) {
	exchanges := r.proxy.Stop()
	defer r.removeLog()
	if r.tooMany.Load() {
		step.Fault = r.admit(r.options.MaxCalls).Error()
		return nil, nil, nil
	}
	data, err := os.ReadFile(r.options.LogPath)
	if err != nil {
		return nil, nil, err
	}
	log := corelog.Parse(data)

	items, err := decode(exchanges, schemas)
	if err != nil {
		return nil, nil, err
	}
	addMethods(items, exchanges)
	locate(items, exchanges, log, step.Command, printed.Invocations(stdout))
	step.Fault, step.Stack = crash(items, exchanges)
	return items, log, nil
}

func rank(ranks order.Ranks, log *corelog.Log, w printed.Work) int {
	if w.Trigger != "" {
		return ranks.OfAction(w.Address, w.Trigger, w.Applied)
	}
	phase := trace.PhaseApply
	for _, walk := range log.Walks {
		if !w.Applying && (walk.Phase == trace.PhasePlan || walk.Phase == trace.PhaseImport) {
			phase = walk.Phase
		}
	}
	operation := map[string]string{"Destroying": "delete", "Closing": "close", "Renewing": "close"}[w.Verb]
	return ranks.Of(phase, corelog.Object{Address: w.Address, DeposedKey: w.DeposedKey}, operation)
}

// addUnchanged adds the resources that were planned but are not in the printed
// plan, because nothing is to be done about them.
func addUnchanged(step *trace.Step) {
	failed := false
	for _, d := range step.Diagnostics {
		failed = failed || d.Severity == "error"
	}
	var planned []string
	for _, c := range step.Calls {
		failed = failed && c.Phase != trace.PhaseApply
		if c.RPC == "PlanResourceChange" && c.Phase == trace.PhasePlan && c.Address != "" && c.Operation() == "update" {
			planned = append(planned, c.Address)
		}
	}
	for _, address := range planned {
		// A plan that failed leaves out more than the unchanged.
		if step.Actions[address] == "" && !failed {
			step.Actions[address] = "no-op"
		}
	}
}
