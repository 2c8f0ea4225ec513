package page

import "tfrun/internal/yamldoc"

// Expect is what a step's expect option asserts. This package checks its shape;
// package expect checks the names in it, and whether it holds.
type Expect struct {
	// Line is that of the option's first entry, or 0 if there is none.
	Line int

	Actions []Action
	// NoChangesLine is the line of "actions: {}", or 0.
	NoChangesLine int

	// Calls occur in this order; Never and Count occur as often as their Times.
	Calls, Never, Count []Call
	Processes           *Number

	// State is keyed by address, Outputs by name and Remote by API path, each
	// with an optional path into the value.
	State, Outputs, Remote []Value
	// Tainted is nil unless given. It lists all tainted objects.
	Tainted     []Text
	TaintedLine int

	// Error and Warning are texts that some diagnostic of that severity contains.
	// Tolerated and Printed are the like for what Terraform only logged, and
	// for the rest of its output.
	Error, Warning, Tolerated, Printed []Text
	// NoWarningsLine and NoToleratedLine are the lines of an empty list, or 0.
	NoWarningsLine, NoToleratedLine int
}

// Text is a piece of text and the line of the page that holds it.
type Text struct {
	Text string
	Line int
}

// Number is a number and the line of the page that holds it.
type Number struct{ N, Line int }

// Action is what is planned for an address.
type Action struct {
	Address, Action string
	Line            int
}

// Call selects RPCs, methods or API requests. Zero fields select everything.
type Call struct {
	// Name is ReadResource, Read or "GET /servers/web-1".
	Name string
	Line int

	Address, Type, Provider, Phase, Operation string
	Process                                   int
	Deposed                                   *bool
	// Request and Response are values in the RPC, and Error is text in its errors.
	Request, Response []Value
	Error             string

	// Path and Description are those of a validator or plan modifier.
	Path, Description string
	// Body and Status are those of an API request.
	Body   []Value
	Status int

	// Times is how often a call under count occurs.
	Times int
}

func readExpect(n yamldoc.Node) Expect {
	e := Expect{Line: n.Line()}
	if n.IsNull() {
		n.Errorf("expect is empty; indent what it asserts below it")
	}
	n.Fields("key of expect", e.fields())
	return e
}

func (e *Expect) fields() yamldoc.Fields {
	fields := yamldoc.Fields{
		"actions":   e.readActions,
		"calls":     func(n yamldoc.Node) { e.Calls = readCalls(n) },
		"never":     func(n yamldoc.Node) { e.Never = readCalls(n) },
		"count":     e.readCount,
		"processes": func(n yamldoc.Node) { e.Processes = &Number{n.AtLeast(0), n.Line()} },
		"state":     func(n yamldoc.Node) { e.State = readValues(n) },
		"outputs":   func(n yamldoc.Node) { e.Outputs = readValues(n) },
		"remote":    func(n yamldoc.Node) { e.Remote = readValues(n) },
		"tainted":   func(n yamldoc.Node) { e.Tainted, e.TaintedLine = readTexts(n), n.Line() },
		"error":     func(n yamldoc.Node) { e.Error = readTexts(filled(n)) },
		"printed":   func(n yamldoc.Node) { e.Printed = readTexts(filled(n)) },
		"warning":   func(n yamldoc.Node) { e.Warning, e.NoWarningsLine = readTexts(n), emptyAt(n) },
		"tolerated": func(n yamldoc.Node) { e.Tolerated, e.NoToleratedLine = readTexts(n), emptyAt(n) },
	}
	for key, read := range fields {
		fields[key] = func(n yamldoc.Node) {
			if n.IsNull() {
				n.Errorf("%s has no value, so it asserts nothing", n.Name)
				return
			}
			read(n)
		}
	}
	return fields
}

// filled refuses an empty list.
func filled(n yamldoc.Node) yamldoc.Node {
	if len(n.Items()) == 0 {
		n.Errorf("%s is empty, so it asserts nothing", n.Name)
	}
	return n
}

func emptyAt(n yamldoc.Node) int {
	if len(n.Items()) > 0 {
		return 0
	}
	return n.Line()
}

func readTexts(n yamldoc.Node) []Text {
	texts := []Text{}
	for _, item := range n.Items() {
		texts = append(texts, Text{item.Text(), item.Line()})
	}
	return texts
}

func (e *Expect) readActions(n yamldoc.Node) {
	n.Pairs(func(key, value yamldoc.Node) {
		action := value.OneOf("action", "create", "update", "replace", "delete", "forget", "read", "no-op")
		e.Actions = append(e.Actions, Action{key.Text(), action, key.Line()})
	})
	if len(e.Actions) == 0 {
		e.NoChangesLine = n.Line()
	}
}

func readCalls(n yamldoc.Node) []Call {
	var calls []Call
	for _, item := range filled(n).Items() {
		calls = append(calls, readCall(item, false))
	}
	return calls
}

// readCount reads {Read: 2}, or a list of such mappings and of narrowed calls
// with times.
func (e *Expect) readCount(n yamldoc.Node) {
	for _, item := range filled(n).Items() {
		if item.Has("call") {
			e.Count = append(e.Count, readCall(item, true))
			continue
		}
		item.Pairs(func(key, value yamldoc.Node) {
			e.Count = append(e.Count, Call{Name: key.Text(), Line: key.Line(), Times: value.AtLeast(0)})
		})
	}
}

func readCall(n yamldoc.Node, counted bool) Call {
	c := Call{Line: n.Line()}
	if !n.IsMap() {
		c.Name = n.Text()
		return c
	}
	fields := yamldoc.Fields{
		"call":        func(n yamldoc.Node) { c.Name = n.Text() },
		"address":     func(n yamldoc.Node) { c.Address = n.Text() },
		"type":        func(n yamldoc.Node) { c.Type = n.Text() },
		"provider":    func(n yamldoc.Node) { c.Provider = n.Text() },
		"phase":       func(n yamldoc.Node) { c.Phase = n.OneOf("phase", "schema", "validate", "plan", "apply", "import") },
		"operation":   func(n yamldoc.Node) { c.Operation = n.OneOf("operation", "create", "update", "delete") },
		"process":     func(n yamldoc.Node) { c.Process = n.AtLeast(1) },
		"deposed":     func(n yamldoc.Node) { c.Deposed = new(n.Bool()) },
		"request":     func(n yamldoc.Node) { c.Request = readValues(n) },
		"response":    func(n yamldoc.Node) { c.Response = readValues(n) },
		"error":       func(n yamldoc.Node) { c.Error = n.Text() },
		"path":        func(n yamldoc.Node) { c.Path = n.Text() },
		"description": func(n yamldoc.Node) { c.Description = n.Text() },
		"body":        func(n yamldoc.Node) { c.Body = readValues(n) },
		"status":      func(n yamldoc.Node) { c.Status = n.AtLeast(100) },
	}
	if counted {
		fields["times"] = func(n yamldoc.Node) { c.Times = n.AtLeast(0) }
		if !n.Has("times") {
			n.Errorf("a call under count needs times, as in {call: Read, phase: plan, times: 1}")
		}
	}
	n.Fields("key of a call", fields)
	if !n.Has("call") {
		n.Errorf("a narrowed call needs the key call, as in {call: Read, phase: plan}")
	}
	return c
}
