package snapshot

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"

	"tfrun/internal/trace"
)

// FormatError is the error of a file that a later tfrun wrote.
type FormatError struct{ Format, Known int }

func (e *FormatError) Error() string {
	return fmt.Sprintf("this file has format %d, and this tfrun reads formats up to %d; install a newer tfrun", e.Format, e.Known)
}

var (
	conflictLine = regexp.MustCompile(`^(<{7}|={7}|>{7}|\|{7})( |$)`)
	formatLine   = regexp.MustCompile(`^format: ([1-9]\d{0,8})$`)
)

// Lines splits a committed file of tfrun's into lines, whatever a checkout or
// an editor did to their ends, and makes sure that its format is at most known.
// The error is a *DamageError or a *FormatError.
func Lines(data []byte, known int) ([]string, error) {
	lines := strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \t\r")
	}
	if i := slices.IndexFunc(lines, conflictLine.MatchString); i >= 0 {
		return nil, &DamageError{i + 1, "it holds the markers of a merge conflict"}
	}
	i := slices.IndexFunc(lines, func(line string) bool { return line != "" && line[0] != '#' })
	if i < 0 {
		return nil, &DamageError{1, "it is empty"}
	}
	m := formatLine.FindStringSubmatch(lines[i])
	if m == nil {
		return nil, &DamageError{i + 1, `it does not start with a "format:" line`}
	}
	if format, _ := strconv.Atoi(m[1]); format > known {
		return nil, &FormatError{format, known}
	}
	return lines, nil
}

// Decode reads a snapshot into the Behaviour of its steps. The error is a
// *DamageError or a *FormatError.
func Decode(data []byte) (*trace.Page, error) {
	lines, err := Lines(data, Format)
	if err != nil {
		return nil, err
	}
	root, err := parseOutline(lines)
	if err != nil {
		return nil, err
	}
	tr := &trace.Page{Format: trace.Format}
	var d decoder
	for _, n := range root.children[1:] {
		switch key, value := n.split(); key {
		case "engine":
			tr.Engine.Name, tr.Engine.Version, _ = strings.Cut(value, "@")
		case "step":
			tr.Steps = append(tr.Steps, d.step(n, unquote(value)))
		default:
			d.unexpected(n)
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	return tr, nil
}

// decoder keeps the first error, so that its methods read like the encoder's.
type decoder struct {
	values shown
	err    error
}

func (d *decoder) check(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *decoder) unexpected(n *node) {
	d.check(damaged(n, "%q does not belong here", clip(n.text, 40)))
}

func (d *decoder) step(n *node, name string) trace.Step {
	d.values = shown{}
	s := trace.Step{Name: name}
	var outcome string
	for _, c := range n.children {
		key, value := c.split()
		switch value = unquote(value); key {
		case "scenario":
			s.Scenario = value
		case "command":
			d.command(c, &s, value)
		case "result":
			outcome = value
		case "fault":
			s.Fault = value
		case "actions":
			s.Actions = map[string]string{}
			for _, a := range c.children {
				address, action := a.split()
				s.Actions[address] = unquote(action)
			}
		case "error", "warning", "invalid":
			s.Diagnostics = append(s.Diagnostics, d.diagnostic(c))
		case "tolerated":
			s.Tolerated = append(s.Tolerated, d.diagnostic(c))
		case "printed":
			s.Output = d.diagnostic(c).Detail
		case "state":
			s.State = d.objects(c)
		case "stored":
			s.Stored = d.stored(c)
		case "outputs":
			s.Outputs = d.object(c)
		case "sensitive outputs":
			v, err := c.value()
			d.check(err)
			s.SensitiveOutputs = wordsOf(v)
		case "api":
			s.Remote = d.objects(c)
		default:
			if phase, ok := strings.CutSuffix(key, " phase"); ok && !requestKey.MatchString(key) {
				s.Calls = append(s.Calls, d.phase(c, phase, value)...)
			} else {
				s.Requests = append(s.Requests, d.request(c))
			}
		}
	}
	if s.OK = outcome == "ok"; outcome == notRun {
		s.Skipped = notRun
	}
	if result(&s) != outcome {
		d.check(damaged(n, "this step has no result"))
	}
	return s
}

func (d *decoder) command(n *node, s *trace.Step, line string) {
	words, err := shellquote.Split(line)
	if err != nil || len(words) == 0 {
		d.unexpected(n)
		return
	}
	k := 1
	if words[0] == "state" && len(words) > 1 {
		k = 2
	}
	s.Command, s.Args = strings.Join(words[:k], " "), words[k:]
}

func (d *decoder) diagnostic(n *node) trace.Diagnostic {
	severity, summary := n.split()
	diag := trace.Diagnostic{Severity: severity, Summary: unquote(summary)}
	var detail []string
	for _, c := range n.children {
		line, isText := c.textLine()
		switch key, value := c.split(); {
		case isText:
			detail = append(detail, line)
		case key == "address":
			diag.Address = unquote(value)
		case key == "path":
			diag.Path = unquote(value)
		default:
			d.unexpected(c)
		}
	}
	diag.Detail = strings.Join(detail, "\n")
	return diag
}

func (d *decoder) object(n *node) trace.Object {
	v, err := n.value()
	d.check(err)
	o, ok := v.(trace.Object)
	if !ok {
		d.unexpected(n)
	}
	return o
}

func (d *decoder) objects(n *node) map[string]trace.Object {
	objects := map[string]trace.Object{}
	for _, c := range n.children {
		key, _ := c.split()
		objects[key] = d.object(c)
	}
	return objects
}

func (d *decoder) stored(n *node) map[string]trace.Stored {
	all := map[string]trace.Stored{}
	for address, o := range d.objects(n) {
		number, _ := o["schema_version"].(json.Number)
		version, _ := strconv.Atoi(string(number))
		all[address] = trace.Stored{
			Tainted: o["tainted"] == true, SchemaVersion: version,
			Private: o["private"], Identity: o["identity"], Sensitive: wordsOf(o["sensitive"]),
		}
	}
	return all
}

func wordsOf(v trace.Value) (words []string) {
	list, _ := v.([]trace.Value)
	for _, e := range list {
		words = append(words, fmt.Sprint(e))
	}
	return words
}
