package survey

import (
	"cmp"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// Stage is a place in the lifecycle of a managed resource. The zero Stage is
// the start of a command.
type Stage struct {
	Phase, RPC string
	// Operation is that of trace.Call.
	Operation string
	// Deposed is set for calls about the old object of a create_before_destroy.
	Deposed bool
}

// Unchanged is where a resource ends whose plan is to do nothing.
var Unchanged = Stage{Phase: trace.PhasePlan}

// Edge says that for some object one stage directly followed another.
type Edge struct {
	From, To Stage
	// Condition is why, where the trace shows it.
	Condition string
	// Example is the call of To in the first run that took the edge. For
	// Unchanged it is the call of From.
	Example Sighting
	Runs    int

	last *Run
}

// Flow is all paths that managed resources took.
type Flow struct {
	// Edges are in the order of their phases, and then of their first runs.
	Edges []*Edge
	// Methods names the provider's methods that a stage ran.
	Methods map[Stage][]string
}

// Complete reports whether a run went from planning to its end, so that what
// follows a call in it is all that follows.
func Complete(r *Run) bool {
	return r.Step.OK && slices.ContainsFunc(r.Step.Calls, func(c trace.Call) bool { return c.Phase == trace.PhasePlan })
}

// Paths follows each managed resource through each run.
func Paths(runs []*Run) *Flow {
	f := &Flow{Methods: map[Stage][]string{}}
	for _, r := range runs {
		for _, path := range paths(r.Step) {
			f.follow(r, path)
		}
	}
	slices.SortStableFunc(f.Edges, func(a, b *Edge) int {
		return cmp.Or(cmp.Compare(phaseRank(a.From), phaseRank(b.From)), cmp.Compare(phaseRank(a.To), phaseRank(b.To)))
	})
	return f
}

func phaseRank(s Stage) int { return slices.Index(phases, s.Phase) }

// paths returns the calls of each object. A path opens with the validation of
// its type and the configuration of its provider, which name no object.
func paths(step *trace.Step) [][]int {
	var all [][]int
	byAddress := map[string]int{}
	validated, configured := map[string]int{}, map[string]int{}
	for i := range step.Calls {
		c := &step.Calls[i]
		switch {
		case c.RPC == "ValidateResourceConfig" && c.Phase == trace.PhaseValidate:
			validated[c.Type] = i
		case c.RPC == "ConfigureProvider":
			configured[c.Provider] = i
		case c.Address != "" && slices.Contains(stageRPCs, c.RPC):
			n, ok := byAddress[c.Address]
			if !ok {
				n, all = len(all), append(all, nil)
				byAddress[c.Address] = n
				if at, ok := validated[c.Type]; ok {
					all[n] = append(all[n], at)
				}
				if at, ok := configured[c.Provider]; ok {
					all[n] = append(all[n], at)
				}
			}
			all[n] = append(all[n], i)
		}
	}
	// An object that was deposed before the step is a second one at its address,
	// and its calls lie among those of the current object in no telling order.
	for n, path := range all {
		if slices.ContainsFunc(path, func(i int) bool { return step.Calls[i].Deposed && step.Calls[i].Phase != trace.PhaseApply }) {
			all[n] = nil
		}
	}
	return all
}

var stageRPCs = []string{"ImportResourceState", "ReadResource", "PlanResourceChange", "ApplyResourceChange"}

func (f *Flow) follow(r *Run, path []int) {
	var from Stage
	var before *trace.Call
	for n, i := range path {
		c := &r.Step.Calls[i]
		to := Stage{Phase: c.Phase, RPC: c.RPC, Operation: c.Operation(), Deposed: c.Deposed}
		for _, m := range c.Methods {
			if m.Path == "" && slices.Contains(mainMethods, m.Name) {
				f.Methods[to] = add(f.Methods[to], m.Name)
			}
		}
		f.see(from, to, condition(r, before, c), Sighting{r, i})
		from, before = to, c
		if n == len(path)-1 && c.RPC == "PlanResourceChange" && c.Operation() == "update" && r.Step.Actions[c.Address] == "no-op" {
			f.see(from, Unchanged, "plan equals state", Sighting{r, i})
		}
	}
}

func (f *Flow) see(from, to Stage, condition string, s Sighting) {
	i := slices.IndexFunc(f.Edges, func(e *Edge) bool { return e.From == from && e.To == to && e.Condition == condition })
	if i < 0 {
		i, f.Edges = len(f.Edges), append(f.Edges, &Edge{From: from, To: to, Condition: condition, Example: s})
	}
	if e := f.Edges[i]; e.last != s.Run {
		e.Runs, e.last = e.Runs+1, s.Run
	}
}

// condition says why c came after before, which is nil at the start. It reads
// the answer from the run, and gives none where the run does not hold it.
func condition(r *Run, before, c *trace.Call) string {
	if before == nil {
		if c.RPC == "ConfigureProvider" && c.Phase == trace.PhaseApply {
			return "saved plan"
		} else if c.RPC == "ConfigureProvider" {
			return "no block to validate"
		}
		return ""
	}
	_, inState := r.Step.PriorState[c.Address]
	switch operation := c.Operation(); {
	case c.RPC == "ImportResourceState":
		return "import"
	case before.RPC == "ConfigureProvider" && c.RPC == "ReadResource":
		return "in state"
	case before.RPC == "ConfigureProvider" && operation == "create" && !inState:
		return "not in state"
	case before.RPC == "ConfigureProvider" && hasFlag(r.Step, "-refresh=false"):
		return "-refresh=false"
	case r.Step.Actions[c.Address] == "delete" && c.RPC == "ApplyResourceChange" && before.Phase == trace.PhasePlan && before.Operation() != "delete":
		// Only a provider that asks for it has its destroys planned, and SDKv2 does not.
		return "delete without a plan call"
	case before.RPC == "ReadResource":
		return afterRead(r, before, c)
	case before.Operation() == "update" && c.Phase == trace.PhasePlan:
		return afterPlan(r, before, c)
	case before.Phase == trace.PhasePlan && c.Phase == trace.PhaseApply:
		return intoApply(r, c)
	case before.Operation() == "create" && operation == "delete":
		return "create_before_destroy"
	case before.Operation() == "delete" && operation == "create":
		return "replace"
	}
	return ""
}

func afterRead(r *Run, read, c *trace.Call) string {
	switch operation := c.Operation(); {
	case read.Response["new_state"] == nil:
		return "object is gone"
	case operation == "create" && r.Before != nil && r.Before.Stored[c.Address].Tainted:
		return "tainted"
	case operation == "update":
		return "object exists"
	case operation == "delete" && !destroys(r.Step):
		return "not in configuration"
	}
	return ""
}

func afterPlan(r *Run, plan, c *trace.Call) string {
	paths, _ := plan.Response["requires_replace"].([]trace.Value)
	switch operation := c.Operation(); {
	case operation == "delete" && destroys(r.Step):
		return "terraform destroy"
	case operation == "create" && len(paths) > 0:
		return "requires replace"
	case operation == "create" && hasFlag(r.Step, "-replace"):
		return "-replace"
	case operation == "create":
		return "replace for another reason"
	}
	return ""
}

func intoApply(r *Run, c *trace.Call) string {
	switch action := r.Step.Actions[c.Address]; {
	case action == "replace" && c.Operation() == "create":
		return "create_before_destroy"
	case action == "update":
		return "plan differs from state"
	default:
		return action
	}
}

func destroys(step *trace.Step) bool { return step.Command == "destroy" || hasFlag(step, "-destroy") }

func hasFlag(step *trace.Step, flag string) bool {
	return slices.ContainsFunc(step.Args, func(arg string) bool {
		arg = "-" + strings.TrimLeft(arg, "-")
		return arg == flag || strings.HasPrefix(arg, flag+"=")
	})
}
