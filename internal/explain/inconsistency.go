package explain

import (
	"slices"
	"strings"

	"tfrun/internal/trace"
)

func (x *explainer) inconsistency(kind string, c complaint) {
	e := trace.Explanation{Kind: kind, Address: c.address, Path: c.path.String(), Call: -1}
	var words string
	switch c.breach {
	case changedResult, unknownResult:
		words = x.result(&e, c)
	case changedPlan, changedAction:
		words = x.finalPlan(&e, c)
	case invalidPlan:
		words = x.invalidPlan(&e, c)
	case keptWriteOnly:
		words = x.writeOnly(&e, c)
	}
	if words == "" {
		return
	}
	if kind == kindTolerated {
		words += " Terraform tolerates this from SDKv2."
	}
	x.add(e, words)
}

func (x *explainer) result(e *trace.Explanation, c complaint) string {
	e.Call = pick(x.calls(c.address, "ApplyResourceChange"), func(i int) bool {
		planned, returned := x.request(i, "planned_state", c.path), x.response(i, "new_state", c.path)
		if len(c.path) == 0 {
			return (planned == nil) != (returned == nil)
		}
		return x.step.Calls[i].Operation() != "delete"
	})
	if e.Call < 0 {
		return ""
	}
	e.Method = applier(&x.step.Calls[e.Call])
	e.Was, e.Now = x.request(e.Call, "planned_state", c.path), x.response(e.Call, "new_state", c.path)
	switch about := subject(c.address, c.path); {
	case c.breach == unknownResult:
		return e.Method + " left " + about + " unknown. After apply, every value must be known or null."
	case len(c.path) == 0 && e.Now == nil:
		return e.Method + " returned no object for " + about + ", but the plan promised one."
	case len(c.path) == 0 && e.Was == nil:
		return e.Method + " returned an object for " + about + ", but the plan promised none."
	case e.Kind == kindTolerated && e.Was == nil && isZero(e.Now):
		return e.Method + " returned " + now + " for " + about + ", but the plan promised " + was + ": d.Set cannot store null."
	default:
		return e.Method + " returned " + now + " for " + about + ", but the plan promised " + was + "."
	}
}

// finalPlan compares the plan made during apply with the one before it. For a
// saved plan that one is in no call of this step.
func (x *explainer) finalPlan(e *trace.Explanation, c complaint) string {
	first := -1
	for _, i := range x.calls(c.address, "PlanResourceChange") {
		switch call := &x.step.Calls[i]; {
		case call.Operation() == "delete":
		case call.Phase == trace.PhaseApply:
			e.Call = i
		default:
			first = i
		}
	}
	if e.Call < 0 {
		return ""
	}
	method, who := planner(x.planners(e.Call, c.path))
	e.Method = method
	if c.breach == changedAction {
		actions := strings.NewReplacer("DeleteThenCreate", "replace", "CreateThenDelete", "replace", "NoOp", "no-op").Replace(c.reason)
		return who + " changed the action for " + c.address + " " + strings.ToLower(actions) + " when Terraform planned again during apply."
	}

	about := subject(c.address, c.path)
	e.Now = x.response(e.Call, "planned_state", c.path)
	promised := first >= 0
	if promised {
		e.Was = x.response(first, "planned_state", c.path)
	} else {
		e.Was, promised = quotedValue(c.reason)
	}
	configured := x.request(e.Call, "config", c.path)
	passedOn := configured != nil && equal(configured, e.Now)
	if first >= 0 {
		passedOn = !equal(configured, x.request(first, "config", c.path))
	}

	tail := ", but the plan promised " + was + "."
	if !promised {
		tail = ", but the saved plan promised another value."
	}
	if !passedOn && configured == nil && trace.IsUnknown(e.Now) {
		// The framework does this itself, so no method that ran need have done it.
		e.Method = ""
		return "Planning made " + about + " unknown during apply" + tail
	}
	if !passedOn {
		return who + " planned " + now + " for " + about + " during apply" + tail
	}
	e.Method = ""
	head := "The configuration of " + about + " became " + now + " during apply" + tail
	if call, path := x.upstream(e.Call, e.Was, e.Now, promised); call >= 0 {
		e.Call, e.Method = call, applier(&x.step.Calls[call])
		return head + " The cause is upstream: " + e.Method + " of " + x.step.Calls[call].Address + " changed " + path.String() + " from what it had planned."
	}
	return head + " A value that it is made from changed after the plan, so this provider is not at fault."
}

// upstream finds the apply, before a call, that broke a promise in a way that
// accounts for a configured value going from old to current.
func (x *explainer) upstream(call int, old, current trace.Value, promised bool) (int, trace.Path) {
	order := x.step.Order()
	type suspect struct {
		call int
		path trace.Path
	}
	var all, matching []suspect
	for i := range call {
		c := &x.step.Calls[i]
		if c.RPC != "ApplyResourceChange" || c.Address == x.step.Calls[call].Address || !order.Precedes(i, call) {
			continue
		}
		// Only what Terraform itself found to be a broken promise counts.
		for _, d := range x.step.Tolerated {
			for _, broken := range readTolerated(d) {
				if broken.address != c.Address || broken.breach != changedResult || c.Operation() == "delete" {
					continue
				}
				all = append(all, suspect{i, broken.path})
				planned, returned := x.request(i, "planned_state", broken.path), x.response(i, "new_state", broken.path)
				if holds(current, returned) && (!promised || holds(old, planned)) {
					matching = append(matching, suspect{i, broken.path})
				}
			}
		}
	}
	switch {
	case len(matching) > 0:
		return matching[0].call, matching[0].path
	case len(all) == 1:
		return all[0].call, all[0].path
	}
	return -1, nil
}

// holds reports whether a value is or contains another.
func holds(whole, part trace.Value) bool {
	return strings.Contains(trace.Show(whole), strings.Trim(trace.Show(part), `"`))
}

func (x *explainer) invalidPlan(e *trace.Explanation, c complaint) string {
	e.Call = pick(x.calls(c.address, "PlanResourceChange"), func(i int) bool {
		planned := x.response(i, "planned_state", c.path)
		if len(c.path) == 0 {
			return (planned == nil) != (x.step.Calls[i].Operation() == "delete")
		}
		return x.step.Calls[i].Operation() != "delete" && !equal(planned, x.request(i, "config", c.path))
	})
	if e.Call < 0 {
		return ""
	}
	call := &x.step.Calls[e.Call]
	e.Was, e.Now = x.request(e.Call, "config", c.path), x.response(e.Call, "planned_state", c.path)
	method, who := planner(x.planners(e.Call, c.path))
	e.Method = method

	switch about := subject(c.address, c.path); {
	case e.Kind == kindTolerated && x.routine(e, c):
		return ""
	case strings.Contains(c.reason, "non-existent attribute path"):
		e.Was, e.Now = nil, nil
		return who + " asked to replace " + about + " because of an attribute that does not exist."
	case len(c.path) == 0 && e.Now == nil:
		return who + " planned no object for " + about + ", but it is configured."
	case len(c.path) == 0 && call.Operation() == "delete":
		return who + " planned an object for " + about + ", but it is to be destroyed."
	case strings.Contains(c.reason, "non-computed"):
		return who + " planned " + now + " for " + about + ", which is not configured and not Computed."
	default:
		return who + " planned " + now + " for " + about + ", but the configuration says " + was + "."
	}
}

// routine reports whether SDKv2 makes such a plan whatever the provider does. It
// plans a computed block as unknown, and likewise all of an argument that has an
// unknown part. And it cannot tell null from a zero value that state holds already.
func (x *explainer) routine(e *trace.Explanation, c complaint) bool {
	configured, planned := e.Was, e.Now
	described := attribute(x.schemas.For(&x.step.Calls[e.Call]), c.path)
	return strings.Contains(c.reason, "nested block must not be unknown") ||
		described != nil && !described.Computed && trace.IsUnknown(planned) && trace.HasUnknown(configured) ||
		configured == nil && isZero(planned) && equal(planned, x.request(e.Call, "prior_state", c.path))
}

func isZero(v trace.Value) bool {
	return slices.Contains([]string{`""`, "0", "false", "[]", "{}"}, trace.Show(v))
}

func (x *explainer) writeOnly(e *trace.Explanation, c complaint) string {
	for _, i := range x.byAddress[c.address] {
		call := &x.step.Calls[i]
		for _, field := range []string{"upgraded_state", "planned_state", "new_state"} {
			if e.Now = x.response(i, field, c.path); e.Now == nil {
				continue
			}
			who := call.RPC
			switch call.RPC {
			case "ApplyResourceChange":
				e.Method, who = applier(call), applier(call)
			case "ReadResource":
				e.Method, who = "Read", "Read"
			case "PlanResourceChange":
				e.Method, who = planner(x.planners(i, c.path))
			}
			e.Call = i
			return who + " returned a value for " + subject(c.address, c.path) + ", which is write-only and must be null."
		}
	}
	return ""
}
