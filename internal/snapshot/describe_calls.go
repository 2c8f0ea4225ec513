package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// The levels of what runs in a step, in the order in which a change is news.
const (
	levelAction  = iota // the methods that a provider's author thinks of first
	levelRequest        // requests to the API
	levelMethod         // validators, plan modifiers and the rest
	levelRPC
)

var actionMethods = []string{"Create", "Read", "Update", "Delete", "ImportState", "Open", "Renew", "Close", "Invoke", "List"}

// event is one RPC, method or API request.
type event struct {
	level               int
	name, subject, clue string
}

func events(s *trace.Step) (all []event) {
	requests := func(list []trace.Request) {
		for _, r := range list {
			all = append(all, event{level: levelRequest, name: r.String(), clue: r.String()})
		}
	}
	requests(s.Requests)
	for i := range s.Calls {
		c := &s.Calls[i]
		all = append(all, event{levelRPC, c.RPC, c.Subject(), c.RPC})
		for _, m := range c.Methods {
			e := event{levelMethod, m.Name, c.Subject(), methodKey(m)}
			if m.Path != "" {
				e.name += " on " + m.Path
			}
			if m.Description != "" {
				e.name += fmt.Sprintf(" (%q)", clip(m.Description, 120))
			}
			if slices.Contains(actionMethods, m.Name) {
				e.level = levelAction
			}
			all = append(all, e)
			requests(m.Requests)
		}
		requests(c.Requests)
	}
	return all
}

// callChanges words what runs no longer, anew, more often or in another order.
// What follows from that on a lower level is left to the diff. That a lesser
// method runs more or less often mostly follows from something else too, such
// as a value that makes Terraform plan twice, so those changes are minor.
func callChanges(was, now *trace.Step) (changes, minor []change) {
	a, b := events(was), events(now)
	subjects := map[string]bool{}
	for _, c := range slices.Concat(was.Calls, now.Calls) {
		if c.Address != "" {
			subjects[c.Address] = true
		}
	}
	several := len(subjects) > 1
	at := func(level int) []change { return slices.Concat(tally(a, b, level, several)) }
	methods, minor := tally(a, b, levelMethod, several)
	if changes = slices.Concat(at(levelAction), at(levelRequest), methods); len(changes) > 0 {
		return changes, nil
	}
	rpcs, recounted := tally(a, b, levelRPC, several)
	if minor = slices.Concat(recounted, minor); len(rpcs)+len(minor) > 0 {
		return rpcs, minor
	}
	if changes = orderChange(a, b); len(changes) > 0 {
		return changes, nil
	}
	return processChange(was, now), nil
}

// tally compares how often each event of a level occurs. Where the step is
// about several objects, each sentence names one.
func tally(was, now []event, level int, several bool) (changes, recounted []change) {
	var subjects []string
	var order []event
	counts := map[event][2]int{}
	for side, list := range [][]event{was, now} {
		for _, e := range list {
			if e.level != level {
				continue
			}
			if !several {
				e.subject = ""
			}
			n, seen := counts[e]
			if !seen {
				order = append(order, e)
			}
			n[side]++
			counts[e] = n
		}
	}
	order = slices.DeleteFunc(order, func(e event) bool { return counts[e][0] == counts[e][1] })
	for _, e := range order {
		if !slices.Contains(subjects, e.subject) {
			subjects = append(subjects, e.subject)
		}
	}
	for _, subject := range subjects {
		verb := "called"
		if level == levelRequest {
			verb = "sent"
		}
		if subject != "" {
			verb += " for " + subject
		}
		var gone, come, clues []string
		for _, e := range order {
			switch n := counts[e]; {
			case e.subject != subject:
			case n[1] == 0:
				gone, clues = append(gone, e.name), append(clues, e.clue)
			case n[0] == 0:
				come, clues = append(come, e.name), append(clues, e.clue)
			default:
				sentence := fmt.Sprintf("%s is now %s %s, not %s", e.name, verb, words.Times(n[1]), words.Times(n[0]))
				recounted = append(recounted, change{sentence, e.clue})
			}
		}
		if len(clues) > 0 {
			changes = append(changes, change{goneAndCome(gone, come, verb), clues[0]})
		}
	}
	return changes, recounted
}

func goneAndCome(gone, come []string, verb string) string {
	if len(gone) == 0 {
		return fmt.Sprintf("%s %s now %s", words.And(come), isAre(come), verb)
	}
	sentence := fmt.Sprintf("%s %s no longer %s", words.And(gone), isAre(gone), verb)
	if len(come) > 0 {
		sentence += fmt.Sprintf("; %s %s", words.And(come), isAre(come))
	}
	return sentence
}

// orderChange names the first two events that have changed places, on the
// highest level that has any.
func orderChange(was, now []event) []change {
	for top := levelAction; top <= levelRPC; top++ {
		below := func(e event) bool { return e.level > top }
		a, b := slices.DeleteFunc(slices.Clone(was), below), slices.DeleteFunc(slices.Clone(now), below)
		for i := range min(len(a), len(b)) {
			if a[i] == b[i] {
				continue
			}
			first, second := b[i].name, a[i].name
			if a[i].subject != b[i].subject {
				first, second = about(first, b[i].subject), about(second, a[i].subject)
			}
			return []change{{fmt.Sprintf("%s now comes before %s", first, second), b[i].clue}}
		}
	}
	return nil
}

func about(name, subject string) string {
	if subject == "" {
		return name
	}
	return name + " for " + subject
}

// processChange names the first call that has moved to another phase or process.
func processChange(was, now *trace.Step) []change {
	for i := range min(len(was.Calls), len(now.Calls)) {
		a, b := &was.Calls[i], &now.Calls[i]
		if a.Phase != b.Phase || a.Process != b.Process {
			sentence := fmt.Sprintf("%s is now called in process %d during %s, not in process %d during %s",
				about(b.RPC, b.Subject()), b.Process, b.Phase, a.Process, a.Phase)
			return []change{{sentence, " phase: "}}
		}
	}
	return nil
}

// callName names a call by the provider's main method in it, if there is one.
func callName(c *trace.Call) string {
	name := c.RPC
	for _, m := range c.Methods {
		if slices.Contains(actionMethods, m.Name) && !strings.Contains(name, "(") {
			name += " (" + m.Name + ")"
		}
	}
	return about(name, c.Subject())
}
