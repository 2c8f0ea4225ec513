package snapshot

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/trace"
)

var (
	phaseValue = regexp.MustCompile(`(?s)^process (\d+) of (.*), walk (\d+)$`)
	callKey    = regexp.MustCompile(`^(\w+)(?: \(\w+\))?$`)
	requestKey = regexp.MustCompile(`(?s)^([A-Z-]+) (.*)$`)
	methodLine = regexp.MustCompile(`(?s)^([^(]*)\((.*)\)(?: in (\w+))?(, inferred)?$`)
)

func (d *decoder) phase(n *node, phase, where string) (calls []trace.Call) {
	m := phaseValue.FindStringSubmatch(where)
	if m == nil {
		d.unexpected(n)
		return nil
	}
	at := trace.Call{Phase: phase, Provider: m[2]}
	at.Process, _ = strconv.Atoi(m[1])
	at.Walk, _ = strconv.Atoi(m[3])
	for _, c := range n.children {
		calls = append(calls, d.call(c, at))
	}
	return calls
}

func (d *decoder) call(n *node, call trace.Call) trace.Call {
	key, subject := n.split()
	m := callKey.FindStringSubmatch(key)
	if m == nil {
		d.unexpected(n)
		return call
	}
	call.RPC, call.Request, call.Response = m[1], trace.Object{}, trace.Object{}
	// An address has a dot, and a type has none.
	if subject, call.Deposed = strings.CutSuffix(unquote(subject), " (deposed)"); strings.Contains(subject, ".") {
		call.Address = subject
	} else {
		call.Type = subject
	}
	for _, c := range n.children {
		key, value := c.split()
		switch value = unquote(value); {
		case strings.HasPrefix(key, "> "):
			call.Request[key[2:]] = d.value(c, key[2:])
		case strings.HasPrefix(key, "< "):
			call.Response[key[2:]] = d.value(c, key[2:])
		case key == "type":
			call.Type = value
		case key == "failed":
			call.Error = value
		case slices.Contains(severities, key):
			call.Diagnostics = append(call.Diagnostics, d.diagnostic(c))
		case requestKey.MatchString(key):
			call.Requests = append(call.Requests, d.request(c))
		default:
			call.Methods = append(call.Methods, d.method(c, key, value))
		}
	}
	return call
}

func (d *decoder) value(n *node, name string) trace.Value {
	v, err := d.values.read(n, name)
	d.check(err)
	return v
}

func (d *decoder) method(n *node, key, description string) trace.Method {
	m := methodLine.FindStringSubmatch(key)
	if m == nil {
		d.unexpected(n)
		return trace.Method{}
	}
	method := trace.Method{Name: m[1], Path: m[2], Field: m[3], Inferred: m[4] != "", Description: description}
	for _, c := range n.children {
		method.Requests = append(method.Requests, d.request(c))
	}
	return method
}

func (d *decoder) request(n *node) trace.Request {
	key, value := n.split()
	m := requestKey.FindStringSubmatch(key)
	code, err := strconv.Atoi(value)
	if m == nil || err != nil && value != noAnswer {
		d.unexpected(n)
		return trace.Request{}
	}
	r := trace.Request{Method: m[1], Path: m[2], Status: code}
	for _, c := range n.children {
		switch key, _ := c.split(); key {
		case "> body":
			r.Body = d.value(c, "body")
		case "< answer":
			r.Response = d.value(c, "answer")
		default:
			d.unexpected(c)
		}
	}
	return r
}
