// Package survey answers questions about many runs at once: which calls occur
// and when, which paths resources take, and which errors arise. It is the
// computation behind the generated views, and knows nothing of HTML.
package survey

import (
	"slices"

	"tfrun/internal/trace"
)

// Run is a step that was run, and where a site shows it.
type Run struct {
	// Slug and PageTitle are those of the page.
	Slug, PageTitle string
	// Title is the step's title, or else its name.
	Title string
	Step  *trace.Step
	// Before is the step before it in its scenario, or nil.
	Before *trace.Step
	// Differences are how the step behaves on other engines.
	Differences []trace.Difference
}

// Sighting is one call of one run.
type Sighting struct {
	Run   *Run
	Index int
}

// Call returns the call that was sighted.
func (s Sighting) Call() *trace.Call { return &s.Run.Step.Calls[s.Index] }

// Count returns how often a method or RPC ran in a step, and the first call in
// which it did.
func Count(step *trace.Step, name string) (n, first int) {
	rpc, isRPC := trace.LookupRPC(name)
	for i := range step.Calls {
		c := &step.Calls[i]
		if n == 0 {
			first = i
		}
		if isRPC {
			if c.RPC == rpc.Name {
				n++
			}
			continue
		}
		for _, m := range c.Methods {
			if m.Name == name || m.Field == name {
				n++
			}
		}
	}
	return n, first
}

// The main methods and RPCs, in the order in which a resource meets them.
var (
	mainMethods = []string{
		"ValidateConfig", "provider.Configure", "ImportState", "StateContext", "StateMover", "StateUpgrader", "Upgrade",
		"Open", "Read", "ModifyPlan", "CustomizeDiff", "Create", "Update", "Delete", "Invoke", "List", "Run", "Close",
	}
	mainRPCs = []string{
		"ValidateResourceConfig", "ConfigureProvider", "ImportResourceState", "MoveResourceState",
		"ReadDataSource", "ReadResource", "PlanResourceChange", "ApplyResourceChange",
	}
)

// Columns returns the main methods that occur in runs or, where none was
// recorded, the main RPCs.
func Columns(runs []*Run) []string {
	occurring := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			return !slices.ContainsFunc(runs, func(r *Run) bool {
				n, _ := Count(r.Step, name)
				return n > 0
			})
		})
	}
	if methods := occurring(mainMethods); len(methods) > 0 {
		return methods
	}
	return occurring(mainRPCs)
}

// add appends item to list unless it is there.
func add[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
