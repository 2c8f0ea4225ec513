package compare

import (
	"cmp"
	"fmt"
	"slices"

	"tfrun/internal/snapshot"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// outcome reports whether the step fails on only one engine, and says so.
func outcome(base, other *run, say *sentences) bool {
	switch {
	case base.OK && !other.OK:
		say.add("fails%s", withErrors(other))
	case other.OK && !base.OK:
		say.add("succeeds where %s fails%s", base.engine.Title(), withErrors(base))
	}
	return base.OK != other.OK
}

func withErrors(r *run) string {
	var summaries []string
	for _, d := range r.Diagnostics {
		if d.Severity == "error" {
			summaries = append(summaries, fmt.Sprintf("%q", d.Summary))
		}
	}
	if len(summaries) == 0 {
		return ""
	}
	slices.Sort(summaries)
	return " with " + words.And(slices.Compact(summaries))
}

func actions(base, other *run, say *sentences) {
	plan := func(action, object string) string {
		switch action {
		case "":
			return "nothing for " + object
		case "no-op":
			return "no change to " + object
		}
		return "to " + action + " " + object
	}
	for _, address := range union(base.Actions, other.Actions) {
		if a, b := base.Actions[address], other.Actions[address]; a != b {
			say.add("plans %s, where %s plans %s", plan(b, address), base.engine.Title(), plan(a, "it"))
		}
	}
}

func diagnostics(base, other *run, say *sentences) {
	byName := func(r *run) map[string][]trace.Diagnostic {
		all := map[string][]trace.Diagnostic{}
		for _, d := range slices.Concat(r.Diagnostics, r.Tolerated) {
			name := fmt.Sprintf("the %s %q", d.Severity, d.Summary)
			if d.Severity == "tolerated" {
				name = fmt.Sprintf("%q in its log", d.Summary)
			}
			all[name] = append(all[name], d)
		}
		return all
	}
	was, now := byName(base), byName(other)
	var missing, extra []string
	for _, name := range union(was, now) {
		switch a, b := was[name], now[name]; {
		case len(b) == 0:
			missing = append(missing, name)
		case len(a) == 0:
			extra = append(extra, name)
		case len(a) != len(b):
			say.add("gives %s %s, not %s", name, words.Times(len(b)), words.Times(len(a)))
		case !slices.Equal(a, b):
			say.add("words %s differently", name)
		}
	}
	switch {
	case len(extra) > 0 && len(missing) > 0:
		say.add("gives %s in place of %s", words.And(extra), words.And(missing))
	case len(extra) > 0:
		say.add("gives %s", words.And(extra))
	case len(missing) > 0:
		say.add("does not give %s", words.And(missing))
	}
}

// mismatch words the first place where two objects differ: size = "a", not "b".
func mismatch(was, now trace.Object) (string, bool) {
	all := snapshot.Mismatches(was, now)
	if len(all) == 0 {
		return "", false
	}
	m := all[0]
	a, b := snapshot.Around(m.Was, m.Now, 80)
	switch {
	case m.Now == snapshot.Absent:
		return fmt.Sprintf("no field %s", m.Path), true
	case m.Was == snapshot.Absent:
		return fmt.Sprintf("%s = %s in addition", m.Path, b), true
	}
	return fmt.Sprintf("%s = %s, not %s", m.Path, b, a), true
}

// results says how what the step leaves behind differs.
func results(base, other *run, say *sentences) {
	objects := func(place string, was, now map[string]trace.Object) {
		for _, key := range union(was, now) {
			switch m, differs := mismatch(was[key], now[key]); {
			case now[key] == nil:
				say.add("leaves no %s in %s", key, place)
			case was[key] == nil:
				say.add("leaves %s in %s", key, place)
			case differs:
				say.add("leaves %s in %s with %s", key, place, m)
			}
		}
	}
	objects("the state", base.State, other.State)
	objects("the API", base.Remote, other.Remote)
	was, now := snapshot.StoredObjects(base.Step), snapshot.StoredObjects(other.Step)
	for _, address := range union(was, now) {
		if m, differs := mismatch(was[address], now[address]); differs {
			say.add("stores %s with %s", address, m)
		}
	}
	if m, differs := mismatch(base.Outputs, other.Outputs); differs {
		say.add("leaves the outputs with %s", m)
	}
}

func output(base, other *run, say *sentences) {
	switch was, now := snapshot.ChangedLine(base.Output, other.Output); {
	case base.Output == other.Output:
	case cmp.Or(was, now) == "":
		say.add("spaces its output differently")
	case now == "":
		say.add("does not print `%s`", was)
	case was == "":
		say.add("also prints `%s`", now)
	default:
		say.add("prints `%s` where %s prints `%s`", now, base.engine.Title(), was)
	}
}
