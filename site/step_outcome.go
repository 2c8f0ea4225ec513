package site

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tfrun/diagrams"
	"tfrun/internal/trace"
)

// outcome is the one line that says what became of an object, or of several
// that fared alike.
type outcome struct {
	Subject string
	// Others counts the further objects.
	Others int
	// Action is as in trace.Step.Actions, and Words says it plainly.
	Action, Words string
	Chain         []chainLink
}

// chainLink is a method, and the first call in a row that ran it, or the one
// in which it failed.
type chainLink struct {
	Name, Href string
	Failed     bool
}

var actionWords = map[string]string{
	"create": "create", "update": "update in place", "replace": "replace", "delete": "destroy",
	"forget": "forget", "read": "read", "no-op": "no change",
}

func (o outcome) String() string {
	text := o.Subject
	if o.Others > 0 {
		text += fmt.Sprintf(" and %d more", o.Others)
	}
	return text + ": " + o.story()
}

// story is the outcome without its subject: update in place: Read → Update.
func (o outcome) story() string {
	names := make([]string, len(o.Chain))
	for i, l := range o.Chain {
		if names[i] = l.Name; l.Failed {
			names[i] += " (failed)"
		}
	}
	chain := strings.Join(names, " → ")
	if o.Words == "" || chain == "" {
		return o.Words + chain
	}
	return o.Words + ": " + chain
}

func outcomes(s *trace.Step) []outcome {
	chains := map[string][]chainLink{}
	var subjects []string
	for i := range s.Calls {
		c := &s.Calls[i]
		if diagrams.Routine(c) {
			continue
		}
		subject := c.Address
		if subject == "" {
			subject = callSubject(c)
		}
		chain, known := chains[subject]
		if !known {
			subjects = append(subjects, subject)
		}
		for _, name := range mainNames(c) {
			if n := len(chain); n == 0 || chain[n-1].Name != name || chain[n-1].Failed {
				chain = append(chain, chainLink{Name: name, Href: relative("", "", callAnchor(s.Name, i))})
			}
		}
		if failed(c) && len(chain) > 0 {
			last := &chain[len(chain)-1]
			last.Failed, last.Href = true, relative("", "", callAnchor(s.Name, i))
		}
		chains[subject] = chain
	}
	for _, address := range slices.Sorted(maps.Keys(s.Actions)) {
		if _, known := chains[address]; !known {
			subjects = append(subjects, address)
		}
	}

	// A few objects are each named; of many, those that fare alike share a line.
	const named = 5
	var all []outcome
	alike := map[string]int{}
	for _, subject := range subjects {
		o := outcome{Subject: subject, Action: s.Actions[subject], Chain: chains[subject]}
		if o.Words = actionWords[o.Action]; s.Command == "plan" && o.Words != "" && o.Action != "no-op" {
			o.Words = "will " + o.Words
		}
		if i, ok := alike[o.story()]; ok && len(subjects) > named {
			all[i].Others++
			continue
		}
		alike[o.story()] = len(all)
		all = append(all, o)
	}
	return all
}

// mainNames returns the methods that a provider's author would say a call ran,
// or the RPC if none is known. Planning without ModifyPlan gives nothing.
func mainNames(c *trace.Call) []string {
	var names []string
	for _, m := range c.Methods {
		if m.Path == "" && m.Name != "Configure" && !strings.HasSuffix(m.Name, "SemanticEquals") {
			names = append(names, m.Name)
		}
	}
	if len(names) == 0 && (c.RPC != "PlanResourceChange" || failed(c)) {
		return []string{c.RPC}
	}
	return names
}

func failed(c *trace.Call) bool {
	return c.Error != "" || slices.ContainsFunc(c.Diagnostics, func(d trace.Diagnostic) bool { return d.Severity == "error" })
}

// callSubject names what a call is about, down to the provider itself.
func callSubject(c *trace.Call) string {
	if subject := c.Subject(); subject != "" {
		return subject
	}
	return "provider " + c.Provider
}

// reason is an explanation and the link to its call.
type reason struct {
	trace.Explanation
	Href string
	// Number counts calls from 1.
	Number int
}

func reasons(s *trace.Step) []reason {
	all := make([]reason, len(s.Explanations))
	for i, e := range s.Explanations {
		all[i].Explanation = e
		if e.Call >= 0 && e.Call < len(s.Calls) {
			all[i].Href, all[i].Number = relative("", "", callAnchor(s.Name, e.Call)), e.Call+1
		}
	}
	return all
}

// FirstReasons and MoreReasons keep a step with many changes short.
func (v *stepView) FirstReasons() []reason {
	if len(v.Reasons) > 5 {
		return v.Reasons[:4]
	}
	return v.Reasons
}

func (v *stepView) MoreReasons() []reason { return v.Reasons[len(v.FirstReasons()):] }
