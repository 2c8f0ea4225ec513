package diagrams

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/trace"
	"tfrun/internal/words"
)

const (
	// labelWidth is the most characters on a line above an arrow.
	labelWidth = 36
	// A folded phase with more calls than crowd draws like calls as one arrow.
	crowd = 8
	// A folded call shows no more API requests than fewRequests.
	fewRequests = 3
)

// Folded returns the sequence diagram of a step with its routine calls counted
// but not drawn. Its links are indexes into the step's calls.
func Folded(step *trace.Step) Diagram { return newSequence(step, true).diagram() }

// Full returns the sequence diagram of every call and method of a step. Its
// links are indexes into the step's calls.
func Full(step *trace.Step) Diagram { return newSequence(step, false).diagram() }

type sequence struct {
	step   *trace.Step
	folded bool
	order  trace.Order
	// shown says of each call whether it is drawn.
	shown     []bool
	providers []string
	api       bool
	// subjects is set when the calls are about more than one object.
	subjects bool

	text   strings.Builder
	arrows []arrow
}

func newSequence(step *trace.Step, folded bool) *sequence {
	s := &sequence{step: step, folded: folded, order: step.Order(), shown: make([]bool, len(step.Calls))}
	addresses, types := map[string]bool{}, map[string]bool{}
	for i := range step.Calls {
		c := &step.Calls[i]
		s.shown[i] = !folded || !Routine(c) || step.Command == "validate" && validates(c)
		s.api = s.api || len(requests(c)) > 0
		if !slices.Contains(s.providers, c.Provider) {
			s.providers = append(s.providers, c.Provider)
		}
		if c.Address != "" {
			addresses[c.Subject()] = true
		}
		if c.Type != "" {
			types[c.Type] = true
		}
	}
	s.subjects = len(addresses) > 1 || len(types) > 1
	return s
}

func (s *sequence) line(format string, args ...any) { fmt.Fprintf(&s.text, format+"\n", args...) }

func (s *sequence) message(from, line, to, label string, a arrow) {
	s.line("  %s%s%s: %s", from, line, to, label)
	s.arrows = append(s.arrows, a)
}

func (s *sequence) diagram() Diagram {
	title := "Sequence diagram of " + s.step.Command
	switch {
	case len(s.step.Calls) > 0:
		s.calls()
		if !s.folded {
			title += ", with every call"
		}
	case len(s.step.Requests) > 0:
		s.line("sequenceDiagram\nparticipant U as Outside Terraform\nparticipant A as API")
		s.requests("U", s.step.Requests, noLink)
		title = "Sequence diagram of the requests to the API"
	}
	return Diagram{Text: s.text.String(), Title: title, arrows: append([]arrow{}, s.arrows...)}
}

func (s *sequence) calls() {
	s.line("sequenceDiagram\nparticipant T as Terraform")
	var last string
	for _, name := range s.providers {
		last = s.participant(name)
		s.line("participant %s as %s", last, escape(shorten(name, 20)+" provider"))
	}
	if s.api {
		last = "A"
		s.line("participant A as API")
	}
	calls := s.step.Calls
	for start, end := 0, 0; start < len(calls); start = end {
		for end < len(calls) && calls[end].Walk == calls[start].Walk && calls[end].Phase == calls[start].Phase {
			end++
		}
		s.phase(start, end, last)
	}
}

func (s *sequence) participant(provider string) string {
	if len(s.providers) == 1 {
		return "P"
	}
	return "P" + strconv.Itoa(slices.Index(s.providers, provider)+1)
}

// phase draws the calls of one graph walk under a band that names the walk and
// the provider processes that serve it.
func (s *sequence) phase(start, end int, last string) {
	var shown, processes []int
	for i := start; i < end; i++ {
		processes = append(processes, s.step.Calls[i].Process)
		if s.shown[i] {
			shown = append(shown, i)
		}
	}
	slices.Sort(processes)
	processes = slices.Compact(processes)
	parts := []string{escape(s.step.Calls[start].Phase), processLabel(processes)}
	if n := end - start - len(shown); n > 0 {
		parts = append(parts, words.Count(n, "routine call"))
	}
	s.line("Note over T,%s: %s", last, strings.Join(parts, " · "))

	if s.folded && len(shown) > crowd {
		s.grouped(shown)
		return
	}
	for _, st := range stretches(shown, s.order) {
		free := len(st.lanes) > 1 || !st.exact
		for n, lane := range st.lanes {
			switch {
			case n > 0:
				s.line("and")
			case free && st.exact:
				s.line("par in any order")
			case free:
				s.line("par order partly free")
			}
			for _, i := range lane {
				s.call(i, s.detail(i, len(processes) > 1), 1)
			}
		}
		if free {
			s.line("end")
		}
	}
}

// grouped draws one arrow for all calls that do the same to objects of one type.
func (s *sequence) grouped(calls []int) {
	type likeness struct{ provider, rpc, typ, operation, answer string }
	var groups [][]int
	index := map[likeness]int{}
	for _, i := range calls {
		c := &s.step.Calls[i]
		text, _ := answer(c)
		like := likeness{c.Provider, c.RPC, c.Type, c.Operation(), text}
		if _, ok := index[like]; !ok {
			index[like], groups = len(groups), append(groups, nil)
		}
		groups[index[like]] = append(groups[index[like]], i)
	}
	s.line("par like calls grouped")
	for _, group := range groups {
		detail := s.detail(group[0], false)
		if len(group) > 1 {
			detail = []string{s.step.Calls[group[0]].Type}
		}
		s.call(group[0], detail, len(group))
	}
	s.line("end")
}

// detail returns what tells a call from its neighbours, beside its RPC.
func (s *sequence) detail(i int, process bool) []string {
	c := &s.step.Calls[i]
	var detail []string
	if s.subjects && c.Subject() != "" {
		detail = append(detail, c.Subject())
	}
	if process && !s.folded {
		detail = append(detail, "process "+strconv.Itoa(c.Process))
	}
	return detail
}

// call draws call i, which stands for so many like it. The first line of its
// label is small print; the others name the provider's methods.
func (s *sequence) call(i int, detail []string, times int) {
	c := &s.step.Calls[i]
	methods := allMethods(c)
	if s.folded {
		methods = mainMethods(c)
	}
	head, small := strings.Join(methods, ", "), append([]string{c.RPC}, detail...)
	if head == "" {
		head, small = c.RPC, detail
	}
	if op := c.Operation(); op != "" && (c.RPC == "PlanResourceChange" || len(methods) == 0) {
		head += map[string]string{"create": " (new)", "update": " (existing)", "delete": " (destroy)"}[op]
	}
	if times > 1 {
		head += fmt.Sprintf(", %d times", times)
	}
	label := wrap(head, labelWidth, 8)
	kind := "rpc"
	switch {
	case c.RPC == "ApplyResourceChange":
		kind = "change"
	case Routine(c):
		kind = "routine"
	}
	if len(small) > 0 {
		for n, text := range small {
			small[n] = escape(shorten(text, labelWidth))
		}
		label, kind = strings.Join(small, " · ")+"<br/>"+label, kind+" captioned"
	}
	reply, replyKind := answer(c)
	if replyKind == "failed" {
		kind += " failed"
	}

	provider := s.participant(c.Provider)
	s.message("T", "->>", provider, label, arrow{Link: i, Kind: kind, Stop: true})
	s.requests(provider, requests(c), i)
	switch replyKind {
	case "failed":
		s.message(provider, "--x", "T", wrap(reply, labelWidth, 3), arrow{Link: i, Kind: "answer failed"})
	case "answer":
		s.message(provider, "-->>", "T", wrap(reply, labelWidth, 3), arrow{Link: i, Kind: "answer"})
	}
}

func (s *sequence) requests(from string, all []trace.Request, link int) {
	for n, r := range all {
		if s.folded && n == fewRequests-1 && len(all) > fewRequests {
			s.message(from, "->>", "A", words.Count(len(all)-n, "more request"), arrow{Link: link, Kind: "request"})
			return
		}
		label, line, kind := escape(shorten(r.String(), labelWidth)), "->>", "request"
		switch {
		case r.Status == 0:
			label, line, kind = label+" (no answer)", "-x", "request failed"
		case r.Status >= 400:
			label, line, kind = fmt.Sprintf("%s (%d)", label, r.Status), "-x", "request failed"
		}
		s.message(from, line, "A", label, arrow{Link: link, Kind: kind})
	}
}

func processLabel(numbers []int) string {
	first, last := numbers[0], numbers[len(numbers)-1]
	switch {
	case len(numbers) == 1:
		return fmt.Sprintf("process %d", first)
	case len(numbers) == 2:
		return fmt.Sprintf("processes %d and %d", first, last)
	case last-first == len(numbers)-1:
		return fmt.Sprintf("processes %d to %d", first, last)
	}
	return fmt.Sprintf("%d processes", len(numbers))
}
