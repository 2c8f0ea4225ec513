package snapshot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"tfrun/internal/trace"
)

// Format is the version of the snapshots that this package writes.
const Format = 1

const header = `# What the steps of this page did. "tfrun update" writes this file; "tfrun check" compares with it.
# ">" is sent and "<" is answered. "as NAME" repeats the nearest value of that name above.
`

const notRun = "not run"

var severities = []string{"error", "warning", "tolerated", "invalid"}

// Encode returns the snapshot of a page's trace.
func Encode(tr *trace.Page) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "%sformat: %d\nengine: %s\n", header, Format, tr.Engine)
	for i := range tr.Steps {
		s := Behaviour(&tr.Steps[i])
		var root node
		n := root.add("step", quote(s.Name))
		n.addWords("scenario", s.Scenario)
		n.addStep(s, &shown{})
		b.WriteString("\n" + strings.Join(root.lines(), "\n") + "\n")
	}
	return []byte(b.String())
}

// Record returns the lines of a step's Behaviour with every value in full and
// without its names. Two steps behave alike if their records are equal.
func Record(s *trace.Step) []string {
	var n node
	n.addStep(s, nil)
	return n.lines()
}

func commandLine(s *trace.Step) string {
	if len(s.Args) == 0 {
		return s.Command
	}
	return s.Command + " " + shellquote.Join(s.Args...)
}

func result(s *trace.Step) string {
	switch {
	case s.Skipped != "":
		return notRun
	case s.OK:
		return "ok"
	}
	return "failed"
}

func (n *node) addStep(s *trace.Step, values *shown) {
	n.addWords("command", commandLine(s))
	n.add("result", result(s))
	n.addWords("fault", s.Fault)
	if len(s.Actions) > 0 {
		actions := n.add("actions", "")
		for _, address := range sortedKeys(s.Actions) {
			actions.add(address, quote(s.Actions[address]))
		}
	}
	n.addDiagnostics(slices.Concat(s.Diagnostics, s.Tolerated))
	if s.Output != "" {
		n.add("printed", "").addText(s.Output)
	}
	n.addRequests(s.Requests, values)

	var phase *node
	var last string
	for i := range s.Calls {
		c := &s.Calls[i]
		where := fmt.Sprintf("process %d of %s, walk %d", c.Process, c.Provider, c.Walk)
		if c.Phase+where != last {
			phase, last = n.add(cmp.Or(c.Phase, "unknown")+" phase", quote(where)), c.Phase+where
		}
		phase.addCall(c, values)
	}

	addSection(n, "state", s.State)
	addSection(n, "stored", StoredObjects(s))
	outputs := map[string]trace.Value{}
	for k, v := range s.Outputs {
		outputs[trace.UnescapeKey(k)] = v
	}
	addSection(n, "outputs", outputs)
	if len(s.SensitiveOutputs) > 0 {
		n.addValue("sensitive outputs", listOf(s.SensitiveOutputs))
	}
	addSection(n, "api", s.Remote)
}

func addSection[V any](n *node, name string, values map[string]V) {
	if len(values) == 0 {
		return
	}
	n = n.add(name, "")
	for _, key := range sortedKeys(values) {
		n.addValue(key, values[key])
	}
}

// StoredObjects returns what the state file keeps beside attributes, as values.
func StoredObjects(s *trace.Step) map[string]trace.Object {
	objects := map[string]trace.Object{}
	for address, stored := range s.Stored {
		o := trace.Object{}
		if stored.Tainted {
			o["tainted"] = true
		}
		if stored.SchemaVersion != 0 {
			o["schema_version"] = json.Number(strconv.Itoa(stored.SchemaVersion))
		}
		if stored.Private != nil {
			o["private"] = stored.Private
		}
		if stored.Identity != nil {
			o["identity"] = stored.Identity
		}
		if len(stored.Sensitive) > 0 {
			o["sensitive"] = listOf(stored.Sensitive)
		}
		if len(o) > 0 {
			objects[address] = o
		}
	}
	return objects
}

func listOf(words []string) []trace.Value {
	list := make([]trace.Value, len(words))
	for i, w := range words {
		list[i] = w
	}
	return list
}

func (n *node) addCall(c *trace.Call, values *shown) {
	values.nextCall()
	key := c.RPC
	if op := c.Operation(); op != "" {
		key += " (" + op + ")"
	}
	n = n.add(key, quote(c.Subject()))
	if c.Address != "" {
		n.addWords("type", c.Type)
	}
	for _, field := range sortedKeys(c.Request) {
		values.add(n, "> ", field, c.Request[field])
	}
	for _, m := range c.Methods {
		n.add(methodKey(m), quote(m.Description)).addRequests(m.Requests, values)
	}
	n.addRequests(c.Requests, values)
	for _, field := range sortedKeys(c.Response) {
		values.add(n, "< ", field, c.Response[field])
	}
	n.addDiagnostics(c.Diagnostics)
	n.addWords("failed", c.Error)
}

func methodKey(m trace.Method) string {
	key := m.Name + "(" + m.Path + ")"
	if m.Field != "" {
		key += " in " + m.Field
	}
	if m.Inferred {
		key += ", inferred"
	}
	return key
}

const noAnswer = "no answer"

func status(r trace.Request) string {
	if r.Status == 0 {
		return noAnswer
	}
	return strconv.Itoa(r.Status)
}

func (n *node) addRequests(requests []trace.Request, values *shown) {
	for _, r := range requests {
		line := n.add(r.String(), status(r))
		if r.Body != nil {
			values.add(line, "> ", "body", r.Body)
		}
		if r.Response != nil {
			values.add(line, "< ", "answer", r.Response)
		}
	}
}

func (n *node) addDiagnostics(list []trace.Diagnostic) {
	for _, d := range list {
		line := n.add(d.Severity, quote(d.Summary))
		line.addWords("address", d.Address)
		line.addWords("path", d.Path)
		line.addText(d.Detail)
	}
}
