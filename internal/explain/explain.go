// Package explain ties what came of a step to the call and attribute that caused
// it: Terraform's consistency errors, those that it only logs for SDKv2, and each
// planned update and replacement.
//
// It checks nothing itself. Terraform's message or plan says what is wrong or
// what changes, and the calls say who did it and with which values.
package explain

import (
	"maps"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// The kinds of explanation.
const (
	kindInconsistent = "inconsistent"
	kindTolerated    = "tolerated"
	kindUpdate       = "update"
	kindReplace      = "replace"
)

// Shorter names for the places of the values in a wording.
const (
	was = trace.WasSlot
	now = trace.NowSlot
)

// Step sets a step's Explanations. It needs the values as they were, so the step
// is masked afterwards, which also takes secrets out of the sentences.
func Step(step *trace.Step, schemas trace.Schemas) {
	x := &explainer{step: step, schemas: schemas, byAddress: map[string][]int{}, printed: readPlan(step.Output)}
	for i, c := range step.Calls {
		if c.Address != "" {
			x.byAddress[c.Address] = append(x.byAddress[c.Address], i)
		}
	}
	step.Explanations = nil
	for _, d := range step.Diagnostics {
		if c, ok := x.readError(d); ok {
			x.inconsistency(kindInconsistent, c)
		}
	}
	for _, d := range step.Tolerated {
		for _, c := range readTolerated(d) {
			x.inconsistency(kindTolerated, c)
		}
	}
	for _, address := range slices.Sorted(maps.Keys(step.Actions)) {
		if action := step.Actions[address]; action == kindUpdate || action == kindReplace {
			x.change(action, address)
		}
	}
}

type explainer struct {
	step    *trace.Step
	schemas trace.Schemas
	// byAddress indexes the calls.
	byAddress map[string][]int
	printed   map[string]*printed
	said      map[[2]string]bool
}

// add appends an explanation, unless it repeats one: Terraform plans twice in an
// apply, and complains twice.
func (x *explainer) add(e trace.Explanation, words ...string) {
	e.Wording = strings.Join(words, "")
	e.Say()
	if x.said == nil {
		x.said = map[[2]string]bool{}
	}
	if key := [2]string{e.Kind, e.Sentence}; !x.said[key] {
		x.said[key] = true
		x.step.Explanations = append(x.step.Explanations, e)
	}
}

// calls returns the calls of one RPC for the current object at an address.
func (x *explainer) calls(address, rpc string) []int {
	return slices.DeleteFunc(slices.Clone(x.byAddress[address]), func(i int) bool {
		return x.step.Calls[i].RPC != rpc || x.step.Calls[i].Deposed
	})
}

// request and response return a part of a call's value, or null.
func (x *explainer) request(call int, field string, path trace.Path) trace.Value {
	if call < 0 {
		return nil
	}
	return at(x.step.Calls[call].Request[field], path)
}

func (x *explainer) response(call int, field string, path trace.Path) trace.Value {
	if call < 0 {
		return nil
	}
	return at(x.step.Calls[call].Response[field], path)
}

func at(v trace.Value, path trace.Path) trace.Value {
	part, _ := path.Lookup(v)
	return part
}

func equal(a, b trace.Value) bool { return trace.Show(a) == trace.Show(b) }

// pick returns the first call that fits, else the first, else -1.
func pick(calls []int, fits func(int) bool) int {
	if i := slices.IndexFunc(calls, fits); i >= 0 {
		return calls[i]
	}
	if len(calls) > 0 {
		return calls[0]
	}
	return -1
}

// subject names an attribute as a reference to it would.
func subject(address string, path trace.Path) string {
	if text := path.String(); text == "" || text[0] == '[' {
		return address + text
	}
	return address + "." + path.String()
}
