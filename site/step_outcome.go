package site

import (
	"cmp"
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
	// Causes says why the object is changed.
	Causes reasonList
}

// chainLink is a method, and the first call in a row that ran it, or the one
// in which it failed.
type chainLink struct {
	Name, Href string
	// Fault is "failed", or "rejected" if Terraform refused the answer.
	Fault string
}

var actionWords = map[string]string{
	"create": "create", "update": "update in place", "replace": "replace", "delete": "destroy",
	"forget": "forget", "read": "read", "no-op": "no change",
}

// appliedActions are those that end in ApplyResourceChange.
var appliedActions = []string{"create", "update", "replace", "delete"}

// arrivalWords names the calls that bring an object to its address, which no
// action does.
var arrivalWords = map[string]string{"ImportResourceState": "import", "MoveResourceState": "move"}

func inWords(command, action, arrival string) string {
	words := actionWords[action]
	switch {
	case arrival == "" && (action == "" || action == "no-op"):
		return words
	case action == "" || action == "no-op":
		words = arrival
	case arrival != "":
		words = arrival + " and " + words
	}
	if command == "plan" {
		return "will " + words
	}
	return words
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
		if names[i] = l.Name; l.Fault != "" {
			names[i] += " (" + l.Fault + ")"
		}
	}
	chain := strings.Join(names, " → ")
	if o.Words == "" || chain == "" {
		return o.Words + chain
	}
	return o.Words + ": " + chain
}

// Failed reports whether a call for the object went wrong.
func (o outcome) Failed() bool {
	return slices.ContainsFunc(o.Chain, func(l chainLink) bool { return l.Fault != "" })
}

// callChains returns the methods that ran for each subject, and the subjects in
// the order of their first calls.
func callChains(s *trace.Step) (chains map[string][]chainLink, subjects []string) {
	faults := map[int]string{}
	for _, e := range s.Explanations {
		if e.Kind != "inconsistent" {
			continue
		}
		// The cause may lie upstream, but the call that Terraform refused is this object's last.
		refused := e.Call
		for i := e.Call; i >= 0 && i < len(s.Calls) && s.Calls[e.Call].Address != e.Address; i++ {
			if s.Calls[i].Address == e.Address {
				refused = i
			}
		}
		faults[refused] = "rejected"
	}
	chains = map[string][]chainLink{}
	for i := range s.Calls {
		c := &s.Calls[i]
		if diagrams.Routine(c) && (s.Command != "validate" || c.Type == "") {
			continue
		}
		subject, link := cmp.Or(c.Address, callSubject(c)), relative("", "", callAnchor(s.Name, i))
		chain, known := chains[subject]
		if !known {
			subjects = append(subjects, subject)
		}
		names := mainNames(c)
		if len(names) == 0 {
			names = []string{strings.Replace(c.RPC, "PlanResourceChange", "plan", 1)}
		}
		for _, name := range names {
			if n := len(chain); n == 0 || chain[n-1].Name != name || chain[n-1].Fault != "" {
				chain = append(chain, chainLink{Name: name, Href: link})
			}
		}
		if failed(c) {
			faults[i] = "failed"
		}
		if last := &chain[len(chain)-1]; faults[i] != "" {
			last.Fault, last.Href = faults[i], link
		}
		chains[subject] = chain
	}
	return chains, subjects
}

func outcomes(s *trace.Step) []outcome {
	chains, subjects := callChains(s)
	for _, address := range slices.Sorted(maps.Keys(s.Actions)) {
		if _, known := chains[address]; !known {
			subjects = append(subjects, address)
		}
	}

	// A few objects are each named; of many, those that fare alike share a line.
	const named = 5
	causes := map[string][]reason{}
	for _, r := range reasons(s) {
		if !r.blames() {
			causes[r.Address] = append(causes[r.Address], r)
		}
	}
	arrivals, applied := map[string]string{}, map[string]bool{}
	for _, c := range s.Calls {
		if word := arrivalWords[c.RPC]; word != "" && (s.OK || s.Actions[c.Subject()] != "") {
			arrivals[c.Subject()] = word
		}
		if c.RPC == "ApplyResourceChange" {
			applied[c.Address] = true
		}
	}
	var all []outcome
	alike := map[string]int{}
	for _, subject := range subjects {
		o := outcome{Subject: subject, Action: s.Actions[subject], Chain: chains[subject], Causes: causes[subject]}
		o.Words = inWords(s.Command, o.Action, arrivals[subject])
		if !s.OK && s.Command != "plan" && !applied[subject] && !o.Failed() && slices.Contains(appliedActions, o.Action) {
			o.Action, o.Words = "", o.Words+", not carried out"
		}
		if i, ok := alike[o.story()]; ok && len(subjects) > named {
			all[i].Others++
			all[i].Causes = append(all[i].Causes, o.Causes...)
			continue
		}
		alike[o.story()] = len(all)
		all = append(all, o)
	}
	return all
}

// mainNames returns the methods that a provider's author would say a call ran.
func mainNames(c *trace.Call) []string {
	var names []string
	for _, m := range c.Methods {
		if m.Path == "" && m.Name != "Configure" && !strings.HasSuffix(m.Name, "SemanticEquals") {
			names = append(names, m.Name)
		}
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
