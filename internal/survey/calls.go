package survey

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// Callee is a method or an RPC, with every call in which it ran.
type Callee struct {
	Name      string
	IsRPC     bool
	Sightings []Sighting
}

// Callees returns the methods that occur in runs, the main ones first, and the
// RPCs in the protocol's order.
func Callees(runs []*Run) (methods, rpcs []*Callee) {
	byMethod, byRPC := map[string]*Callee{}, map[string]*Callee{}
	see := func(all map[string]*Callee, name string, isRPC bool, s Sighting) {
		c := all[name]
		if c == nil {
			c = &Callee{Name: name, IsRPC: isRPC}
			all[name] = c
		}
		if n := len(c.Sightings); n == 0 || c.Sightings[n-1] != s {
			c.Sightings = append(c.Sightings, s)
		}
	}
	for _, r := range runs {
		for i := range r.Step.Calls {
			c := &r.Step.Calls[i]
			see(byRPC, c.RPC, true, Sighting{r, i})
			for _, m := range c.Methods {
				see(byMethod, m.Name, false, Sighting{r, i})
			}
		}
	}
	protocol := make([]string, len(trace.RPCs))
	for i, rpc := range trace.RPCs {
		protocol[i] = rpc.Name
	}
	return ranked(byMethod, mainMethods), ranked(byRPC, protocol)
}

func ranked(all map[string]*Callee, first []string) []*Callee {
	return slices.SortedFunc(maps.Values(all), func(a, b *Callee) int {
		return cmp.Or(cmp.Compare(rank(first, a.Name), rank(first, b.Name)), cmp.Compare(a.Name, b.Name))
	})
}

// rank is the place of name in order. What order lacks comes last.
func rank(order []string, name string) int {
	if i := slices.Index(order, name); i >= 0 {
		return i
	}
	return len(order)
}

// ByRun splits the sightings by their runs.
func (c *Callee) ByRun() [][]Sighting {
	var runs [][]Sighting
	start := 0
	for i, s := range c.Sightings {
		if i+1 == len(c.Sightings) || c.Sightings[i+1].Run != s.Run {
			runs, start = append(runs, c.Sightings[start:i+1]), i+1
		}
	}
	return runs
}

// Occasion is one kind of moment at which a callee runs.
type Occasion struct {
	Phase, RPC string
	// Operation is that of trace.Call.
	Operation string
	Commands  []string
	Calls     int
	Example   Sighting
}

var phases = []string{trace.PhaseSchema, trace.PhaseValidate, trace.PhaseImport, trace.PhasePlan, trace.PhaseApply}

// Occasions groups the sightings by phase, RPC and operation, in the order of the phases.
func (c *Callee) Occasions() []*Occasion {
	var all []*Occasion
	for _, s := range c.Sightings {
		call := s.Call()
		phase, rpc, operation := call.Phase, call.RPC, call.Operation()
		i := slices.IndexFunc(all, func(o *Occasion) bool { return o.Phase == phase && o.RPC == rpc && o.Operation == operation })
		if i < 0 {
			i, all = len(all), append(all, &Occasion{Phase: phase, RPC: rpc, Operation: operation, Example: s})
		}
		all[i].Calls++
		all[i].Commands = add(all[i].Commands, s.Run.Step.Command)
	}
	slices.SortStableFunc(all, func(a, b *Occasion) int { return cmp.Compare(rank(phases, a.Phase), rank(phases, b.Phase)) })
	return all
}

// Phases returns the phases in which the callee ran, in their order.
func (c *Callee) Phases() (names []string) {
	for _, s := range c.Sightings {
		names = add(names, s.Call().Phase)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(phases, a), rank(phases, b)) })
	return names
}

// Relatives returns the methods that an RPC ran, or the RPCs that ran a method.
func (c *Callee) Relatives() (names []string) {
	for _, s := range c.Sightings {
		if !c.IsRPC {
			names = add(names, s.Call().RPC)
			continue
		}
		for _, m := range s.Call().Methods {
			names = add(names, m.Name)
		}
	}
	return names
}

// Verbs returns the HTTP methods of the API requests that the callee made.
func (c *Callee) Verbs() (verbs []string) {
	see := func(requests []trace.Request) {
		for _, r := range requests {
			verbs = add(verbs, r.Method)
		}
	}
	for _, s := range c.Sightings {
		if c.IsRPC {
			see(s.Call().Requests)
		}
		for _, m := range s.Call().Methods {
			if c.IsRPC || m.Name == c.Name {
				see(m.Requests)
			}
		}
	}
	return verbs
}

// Field is what was seen of one field of an RPC's request or response.
type Field struct {
	Name string
	// Set counts the calls in which it was not null, and Unknown those in which
	// some part of it was unknown.
	Set, Unknown int
	// Example is its value in the call Where, the first in which it was set.
	Example trace.Value
	Where   Sighting
}

// Message is what was seen of the requests and responses of one RPC.
type Message struct {
	RPC               string
	Calls             int
	Request, Response []*Field
}

// Messages describes the callee's RPC or, for a method, the request of each RPC
// that ran it: the response is not the work of one method.
func (c *Callee) Messages() []*Message {
	var all []*Message
	for _, s := range c.Sightings {
		call := s.Call()
		i := slices.IndexFunc(all, func(m *Message) bool { return m.RPC == call.RPC })
		if i < 0 {
			i, all = len(all), append(all, &Message{RPC: call.RPC})
		}
		m := all[i]
		m.Calls++
		if m.Request = seeFields(m.Request, call.Request, s); c.IsRPC {
			m.Response = seeFields(m.Response, call.Response, s)
		}
	}
	return all
}

func seeFields(fields []*Field, message trace.Object, s Sighting) []*Field {
	for name, value := range message {
		i, found := slices.BinarySearchFunc(fields, name, func(f *Field, name string) int { return strings.Compare(f.Name, name) })
		if !found {
			fields = slices.Insert(fields, i, &Field{Name: name, Where: s})
		}
		f := fields[i]
		if value == nil {
			continue
		}
		if f.Set++; f.Set == 1 {
			f.Example, f.Where = value, s
		}
		if trace.HasUnknown(value) {
			f.Unknown++
		}
	}
	return fields
}
