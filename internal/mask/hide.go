package mask

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/mask/flow"
	"tfrun/internal/trace"
)

// hide masks a step's secrets by position, in place.
func (p *positions) hide(step *trace.Step, shown revealed) {
	// The marks of one slot can depend on another, so all come before any change.
	all := slots(step, p.schemas)
	marks := make([]flow.Marks, len(all))
	for i, s := range all {
		marks[i] = p.marks(s)
	}
	for i, s := range all {
		if s.field == "config" {
			hideComplaints(step, s, marks[i], shown)
		}
	}
	for i, s := range all {
		s.set(hide(s.value, marks[i], shown))
	}
	for address, stored := range step.Stored {
		kind, typeName := addrs.Type(address)
		identity := &slot{kind: kind, address: trimDeposed(address), schema: p.schemas[trace.SchemaKey(kind, typeName)]}
		stored.Identity = hide(stored.Identity, p.marks(identity), shown)
		step.Stored[address] = stored
	}
	p.hideKeys(step, shown)
	hideFlags(step.Args, p.Constants, shown)
}

func hide(v trace.Value, marks flow.Marks, shown revealed) trace.Value {
	if len(marks) == 0 || v == nil || trace.IsUnknown(v) {
		return v
	}
	if marks.Whole() && shown.all(v) {
		return v
	}
	// An unknown part is behaviour, and is kept at the price of showing the shape.
	unknown := false
	trace.Leaves(v, func(_ trace.Path, leaf trace.Value) { unknown = unknown || trace.IsUnknown(leaf) })
	if marks.Whole() && !unknown {
		return trace.Sensitive()
	}
	children(v, func(step any, part trace.Value) trace.Value { return hide(part, marks.At(step), shown) })
	return v
}

// hideComplaints masks a secret of any length in a diagnostic that is about its
// attribute, as a validator's "got: 7" is.
func hideComplaints(step *trace.Step, config *slot, marks flow.Marks, shown revealed) {
	for i := range config.call.Diagnostics {
		d := &config.call.Diagnostics[i]
		about, _ := trace.ParsePath(d.Path) // The path into a set cannot be read, and then it is about all.
		var words replacer
		marked(config.value, marks, nil, func(at trace.Path, part trace.Value, _ flow.Marks) {
			primitives(part, func(_ trace.Path, text string) {
				if argument(at) == argument(about) && !shown[text] {
					for _, lead := range []string{" ", `"`, "'", "`", "(", "="} {
						words.add(needle{lead: lead, text: text, with: hidden, token: true})
					}
				}
			})
		})
		for j := range step.Diagnostics {
			if printed := &step.Diagnostics[j]; printed.Summary == d.Summary && slices.Equal(strings.Fields(printed.Detail), strings.Fields(d.Detail)) {
				printed.Detail = words.replace(printed.Detail, nil)
			}
		}
		d.Detail = words.replace(d.Detail, nil)
	}
}

// hideKeys ends an explanation's path where a secret starts, since the keys of a
// secret map are part of the secret.
func (p *positions) hideKeys(step *trace.Step, shown revealed) {
	for i := range step.Explanations {
		e := &step.Explanations[i]
		path, _ := trace.ParsePath(e.Path) // An empty path has no key to hide.
		kind, typeName := addrs.Type(e.Address)
		marks := p.marks(&slot{kind: kind, address: e.Address, field: fieldWas, schema: p.schemas[trace.SchemaKey(kind, typeName)]})
		for n := 0; n < len(path) && !shown.all(e.Now); n++ {
			if n > 0 && marks.Whole() {
				e.Wording = strings.ReplaceAll(e.Wording, e.Path, path[:n].String())
				e.Path, e.Was, e.Now = path[:n].String(), trace.Sensitive(), trace.Sensitive()
				break
			}
			marks = marks.At(path[n])
		}
	}
	step.Explanations = slices.CompactFunc(step.Explanations, func(a, b trace.Explanation) bool {
		return a.Wording != "" && a.Kind == b.Kind && a.Wording == b.Wording && trace.IsSensitive(a.Now) && trace.IsSensitive(b.Now)
	})
}

var varFlag = regexp.MustCompile(`^(--?var=)?\s*([\w-]+)\s*=`)

// hideFlags masks the value in each -var flag for a secret variable. It may be
// too short to be found by value, or be written in another way.
func hideFlags(args []string, secrets []flow.Constant, shown revealed) {
	for i, arg := range args {
		m := varFlag.FindStringSubmatch(arg)
		if m == nil || m[1] == "" && (i == 0 || args[i-1] != "-var" && args[i-1] != "--var") {
			continue
		}
		if slices.ContainsFunc(secrets, func(c flow.Constant) bool { return c.Name == "var."+m[2] && !shown.all(c.Value) }) {
			args[i] = fmt.Sprintf("%s%s=%s", m[1], m[2], hidden)
		}
	}
}
