package explain

import (
	"maps"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// What brought an update or a replacement about.
const (
	byConfiguration = "configuration"
	byRead          = "read"
	byPlanning      = "planning"
	byTaint         = "taint"
	byRequest       = "request"
)

// change explains the update or replacement of one resource.
func (x *explainer) change(action, address string) {
	plans := x.calls(address, "PlanResourceChange")
	call := -1
	if i := slices.IndexFunc(plans, func(i int) bool { return x.step.Calls[i].Operation() == "update" }); i >= 0 {
		call = plans[i]
	}
	shown := x.printed[address]
	if shown == nil {
		shown = &printed{}
	}
	before := len(x.step.Explanations)
	e := trace.Explanation{Kind: action, Address: address, Call: -1}
	say := func(cause string, words ...string) {
		e.Cause = cause
		x.add(e, words...)
	}

	if action == kindReplace {
		// Terraform plans a tainted object as if there were none.
		planned := slices.ContainsFunc(plans, func(i int) bool { return x.step.Calls[i].Phase == trace.PhasePlan })
		switch {
		case shown.tainted || planned && call < 0:
			say(byTaint, address, " is replaced because it is tainted.")
		case shown.triggered:
			say(byConfiguration, address, " is replaced because something in its replace_triggered_by changes.")
		case shown.requested || slices.Contains(x.step.Args, "-replace="+address):
			say(byRequest, address, " is replaced because -replace asks for it.")
		}
	}
	if call < 0 {
		return
	}
	for _, path := range x.causes(action, call, len(x.step.Explanations) > before) {
		x.attributeChange(action, call, path)
	}
	if len(x.step.Explanations) > before || action == kindReplace {
		return
	}

	const alone = ". The value is the same, so Update is not called."
	sensitivity := func(names []string, how string) {
		for _, name := range names {
			e.Path, e.Was = name, x.request(call, "prior_state", trace.Path{name})
			e.Now = e.Was
			say(byConfiguration, address, " is updated because ", name, how, alone)
		}
	}
	sensitivity(shown.marked, " becomes sensitive")
	sensitivity(shown.unmarked, " is no longer sensitive")
	if len(x.step.Explanations) == before {
		say(byConfiguration, address, " is updated because the sensitivity of an attribute changes", alone)
	}
}

// causes returns the paths that account for an action. A computed attribute that
// turns unknown follows from the others, and counts only where there are none.
func (x *explainer) causes(action string, call int, explained bool) []trace.Path {
	c := &x.step.Calls[call]
	changed := differences(x.schemas.For(c), nil, c.Request["prior_state"], c.Response["planned_state"])
	if action == kindReplace {
		var forcing []trace.Path
		listed, _ := c.Response["requires_replace"].([]trace.Value)
		for _, v := range listed {
			text, _ := v.(string)
			if path, err := trace.ParsePath(text); err == nil {
				forcing = append(forcing, path)
			}
		}
		// SDKv2 lists id whenever it lists anything.
		if len(forcing) > 1 {
			forcing = slices.DeleteFunc(forcing, func(p trace.Path) bool { return p.String() == "id" && x.request(call, "config", p) == nil })
		}
		changed = slices.DeleteFunc(changed, func(p trace.Path) bool {
			return !slices.ContainsFunc(forcing, func(f trace.Path) bool { return overlap(f, p) })
		})
		if len(changed) == 0 && !explained {
			return forcing
		}
	}
	causes := slices.DeleteFunc(slices.Clone(changed), func(p trace.Path) bool {
		return trace.IsUnknown(x.response(call, "planned_state", p)) && x.request(call, "config", p) == nil ||
			x.onlyUnknowns(call, p)
	})
	if len(causes) > 0 || explained {
		return causes
	}
	// Of several, one that no user can set follows from one that a user can.
	arguments := slices.DeleteFunc(slices.Clone(changed), func(p trace.Path) bool {
		described := attribute(x.schemas.For(c), p)
		return described != nil && described.Computed && !described.Optional || p.String() == "id"
	})
	if len(arguments) > 0 {
		return arguments
	}
	return changed
}

// onlyUnknowns reports whether a set differs only by what planning made unknown
// in its elements.
func (x *explainer) onlyUnknowns(call int, path trace.Path) bool {
	prior, planned := x.request(call, "prior_state", path), x.response(call, "planned_state", path)
	_, isList := planned.([]trace.Value)
	return isList && equal(prior, x.request(call, "proposed_new_state", path)) && trace.HasUnknown(planned)
}

// differences returns the paths at which two values differ. It goes into objects,
// maps and lists of one length, but not into sets, whose elements have no path.
func differences(schema *trace.Attribute, path trace.Path, a, b trace.Value) []trace.Path {
	if equal(a, b) {
		return nil
	}
	described := attribute(schema, path)
	if described != nil && len(path) > 0 && (described.Sensitive || strings.HasPrefix(described.Type, "set")) {
		return []trace.Path{path}
	}
	var all []trace.Path
	x, isObject := trace.AsObject(a)
	if y, ok := trace.AsObject(b); ok && isObject {
		keys := maps.Clone(x)
		maps.Copy(keys, y)
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			all = append(all, differences(schema, path.With(trace.UnescapeKey(key)), x[key], y[key])...)
		}
	}
	p, isList := a.([]trace.Value)
	if q, ok := b.([]trace.Value); ok && isList && len(p) == len(q) {
		for i := range p {
			all = append(all, differences(schema, path.With(i), p[i], q[i])...)
		}
	}
	if len(all) == 0 {
		return []trace.Path{path}
	}
	return all
}

// attributeChange says who changed one attribute, by following it from the stored
// state through Read and Terraform's proposal to the plan.
func (x *explainer) attributeChange(action string, call int, path trace.Path) {
	c := &x.step.Calls[call]
	prior, planned := x.request(call, "prior_state", path), x.response(call, "planned_state", path)
	configured, proposed := x.request(call, "config", path), x.request(call, "proposed_new_state", path)
	e := trace.Explanation{Kind: action, Address: c.Address, Path: path.String(), Call: call, Cause: byConfiguration, Was: prior, Now: planned}

	read := pick(x.calls(c.Address, "ReadResource"), func(int) bool { return true })
	stored := x.request(read, "current_state", path)
	drifted := read >= 0 && !equal(stored, prior)
	imported := read >= 0 && len(x.calls(c.Address, "ImportResourceState")) > 0

	name, words := path.String(), ""
	switch {
	case equal(prior, planned):
		e.Cause, words = byPlanning, "planning says that "+name+" requires it."
	case imported && !equal(proposed, prior) && !trace.HasUnknown(configured):
		e.Cause, e.Call, e.Method = byRead, read, "Read"
		words = "Read returned " + was + " for " + name + " after the import, and the configuration asks for " + now + "."
	case drifted && (equal(stored, planned) || configured != nil && equal(stored, configured)):
		e.Cause, e.Call, e.Method = byRead, read, "Read"
		words = "Read changed " + name + " to " + was + ", and the plan puts it back to " + now + "."
	case trace.HasUnknown(configured):
		words = "the configuration makes " + name + " depend on a value that is known only after apply."
	case equal(proposed, prior) || configured == nil && planned != nil:
		names, who := x.planners(call, path), "planning"
		if trace.IsUnknown(planned) {
			// The framework does this itself, so no method that ran need have done it.
			e.Cause, words = byPlanning, "planning made "+name+" unknown, and the configuration gives it no new value."
			break
		}
		if len(names) > 0 {
			who += " (" + strings.Join(names, " or ") + ")"
		}
		e.Method, _ = planner(names)
		e.Cause, words = byPlanning, who+" changed "+name+" from "+was+" to "+now+"."
	case configured == nil:
		words = "the configuration does not set " + name + ", which is " + was + " in state."
	case drifted:
		words = "the configuration changed " + name + " to " + now + ", and Read changed it to " + was + "."
	case !equal(configured, planned):
		words = "the configuration changes " + name + ": the plan has " + now + ", and state has " + was + "."
	default:
		words = "the configuration asks for " + name + " = " + now + ", and state has " + was + "."
	}
	x.add(e, c.Address, map[string]string{kindUpdate: " is updated", kindReplace: " is replaced"}[action], " because ", words)
}
