package site

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tfrun/diagrams"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// callList is the calls of a step, grouped where phase or process changes.
type callList struct {
	Groups             []callGroup
	Routine, Processes int
	// Unordered is set when Terraform could have run some calls in another order.
	Unordered bool
}

type callGroup struct {
	Phase, Provider string
	Process, First  int
	Calls           []callView
}

// callView is what the template "call" shows.
type callView struct {
	*trace.Call
	ID              string
	Number          int
	Routine, Failed bool
	// Ran lists the main methods, or failing those the attributes' methods.
	Ran string
	// Unordered names the calls that may come before or after this one.
	Unordered string
	// NoAddress is set where the call is about one object, and it is not known which.
	NoAddress bool
	Runs      []methodView
	// Exchanges are all API requests of the call.
	Exchanges []exchange
	Table     *valueTable
	// Sent and Returned are the fields that Table does not hold.
	Sent, Returned []field
	Reasons        []trace.Explanation
}

type methodView struct {
	trace.Method
	// Linked is set when the page holds the method's source.
	Linked bool
}

// exchange is an API request and the method that made it, if that is known.
type exchange struct {
	trace.Request
	By string
}

// newCallList also returns the Go declarations that the list links to.
func (b *builder) newCallList(s *trace.Step) (list callList, sources []string, err error) {
	order := s.Order()
	explained := map[int][]trace.Explanation{}
	for _, e := range s.Explanations {
		explained[e.Call] = append(explained[e.Call], e)
	}
	several := slices.ContainsFunc(s.Calls, func(c trace.Call) bool { return c.Provider != s.Calls[0].Provider })
	for i := range s.Calls {
		c := &s.Calls[i]
		v := newCallView(c)
		v.ID, v.Number, v.Unordered, v.Reasons = callAnchor(s.Name, i), i+1, unorderedWith(s, order, i), explained[i]
		for _, m := range c.Methods {
			var source *goSource
			if m.Source != "" {
				if source, err = b.source(m.Source); b.note(err) != nil {
					return list, nil, err
				}
			}
			if source != nil && !slices.Contains(sources, m.Source) {
				sources = append(sources, m.Source)
			}
			v.Runs = append(v.Runs, methodView{Method: m, Linked: source != nil})
		}
		if i == 0 || c.Process != s.Calls[i-1].Process || c.Walk != s.Calls[i-1].Walk {
			group := callGroup{Phase: c.Phase, Process: c.Process, First: i + 1}
			if several {
				group.Provider = c.Provider
			}
			list.Groups = append(list.Groups, group)
		}
		group := &list.Groups[len(list.Groups)-1]
		group.Calls = append(group.Calls, v)
		list.Processes, list.Unordered = max(list.Processes, c.Process), list.Unordered || v.Unordered != ""
		if v.Routine {
			list.Routine++
		}
	}
	return list, sources, nil
}

func newCallView(c *trace.Call) callView {
	v := callView{Call: c, Routine: diagrams.Routine(c), Failed: failed(c), Ran: ran(c), Exchanges: exchanges(c)}
	rpc, _ := trace.LookupRPC(c.RPC)
	v.NoAddress = c.Address == "" && c.Type != "" && rpc.Kind != "function"
	v.Table, v.Sent, v.Returned = callValues(c)
	return v
}

// SeveralAttributes reports whether methods ran on more than one attribute.
func (v callView) SeveralAttributes() bool {
	first := ""
	return slices.ContainsFunc(v.Methods, func(m trace.Method) bool {
		first = cmp.Or(first, m.Path)
		return m.Path != "" && m.Path != first
	})
}

func ran(c *trace.Call) string {
	names := mainNames(c)
	if len(names) == 0 {
		for _, m := range c.Methods {
			if m.Path != "" && !slices.Contains(names, m.Name) {
				names = append(names, m.Name)
			}
		}
	}
	if names = slices.Compact(names); len(names) > 3 {
		return words.Count(len(c.Methods), "method")
	}
	return strings.Join(names, ", ")
}

func exchanges(c *trace.Call) []exchange {
	var all []exchange
	for _, m := range c.Methods {
		for _, r := range m.Requests {
			all = append(all, exchange{r, m.Name})
		}
	}
	for _, r := range c.Requests {
		all = append(all, exchange{Request: r})
	}
	return all
}

// Exchanges returns the requests of an api step.
func (v *stepView) Exchanges() []exchange {
	return exchanges(&trace.Call{Requests: v.Step.Requests})
}

// unorderedWith names the calls that call i has no fixed order with: calls 5–8
// and 11. It looks only so far each way, to keep a large step's cost linear.
func unorderedWith(s *trace.Step, order trace.Order, i int) string {
	const reach, mostRanges = 60, 6
	from, to := max(0, i-reach), min(len(s.Calls), i+reach+1)
	var ranges []string
	total, more := 0, false
	for j := from; j < to; j++ {
		if !order.Unordered(i, j) {
			continue
		}
		first := j
		for j+1 < to && order.Unordered(i, j+1) {
			j++
		}
		total += j - first + 1
		more = more || first == from && from > 0 || j == to-1 && to < len(s.Calls)
		switch {
		case len(ranges) == mostRanges:
			more = true
		case first == j:
			ranges = append(ranges, fmt.Sprint(j+1))
		default:
			ranges = append(ranges, fmt.Sprintf("%d–%d", first+1, j+1))
		}
	}
	switch {
	case total == 0:
		return ""
	case more:
		return "calls " + strings.Join(ranges, ", ") + ", among others"
	case total == 1:
		return "call " + ranges[0]
	}
	return "calls " + strings.Join(ranges, ", ")
}
