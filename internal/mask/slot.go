package mask

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/trace"
)

// slot is a place in a step that holds the attributes of one object, or a part
// of them.
type slot struct {
	// kind is a trace.RPC.Kind, or "output".
	kind, typeName string
	// address is empty where the trace does not tell it.
	address string
	// field is the protocol's name for the value, or one of the constants below.
	field  string
	schema *trace.Attribute
	call   *trace.Call
	// base is where in the object value lies. Only explanations hold a part.
	base  trace.Path
	value trace.Value
	set   func(trace.Value)
}

// The fields of slots that lie outside calls.
const (
	fieldPriorState = "prior_state"
	fieldState      = "state"
	fieldWas        = "was"
	fieldNow        = "now"
)

// prior reports whether the slot holds what was stored before the step, or what
// a Read made of that.
func (s *slot) prior() bool {
	if s.call != nil && s.call.RPC != "PlanResourceChange" && s.call.RPC != "ApplyResourceChange" {
		return s.field != "config"
	}
	return s.field == fieldPriorState || s.field == fieldWas
}

// slots lists a step's slots, in the order in which their values arose.
func slots(step *trace.Step, schemas trace.Schemas) []*slot {
	var all []*slot
	object := func(address, field string, v trace.Value, set func(trace.Value)) *slot {
		kind, typeName := addrs.Type(address)
		all = append(all, &slot{
			kind: kind, typeName: typeName, address: trimDeposed(address), field: field,
			schema: schemas[trace.SchemaKey(kind, typeName)], value: v, set: set,
		})
		return all[len(all)-1]
	}
	state := func(field string, objects map[string]trace.Object) {
		for _, address := range sortedKeys(objects) {
			object(address, field, objects[address], func(v trace.Value) { objects[address], _ = v.(trace.Object) })
		}
	}

	state(fieldPriorState, step.PriorState)
	for i := range step.Calls {
		c := &step.Calls[i]
		all = messageSlots(messageSlots(all, c, c.Request, schemas), c, c.Response, schemas)
	}
	state(fieldState, step.State)
	all = append(all, &slot{
		kind: "output", address: "output", field: fieldState, value: step.Outputs,
		set: func(v trace.Value) { step.Outputs, _ = v.(trace.Object) },
	})
	for i := range step.Explanations {
		e := &step.Explanations[i]
		path, _ := trace.ParsePath(e.Path) // Without a path the value counts as the whole object.
		object(e.Address, fieldWas, e.Was, func(v trace.Value) { e.Was = v }).base = path
		object(e.Address, fieldNow, e.Now, func(v trace.Value) { e.Now = v }).base = path
	}
	return all
}

// messageSlots takes each object in a message for one of the call's type. To do
// so with an object of another sort is harmless, since no path leads into it.
func messageSlots(all []*slot, c *trace.Call, message trace.Object, schemas trace.Schemas) []*slot {
	rpc, _ := trace.LookupRPC(c.RPC)
	for _, field := range sortedKeys(message) {
		s := &slot{
			kind: rpc.Kind, typeName: c.Type, address: c.Address, field: field, call: c,
			value: message[field], set: func(v trace.Value) { message[field] = v },
		}
		switch {
		case rpc.Kind == "provider":
			s.typeName, s.address = c.Provider, ""
		case field == "resource_object":
			s.kind = "resource"
		case field == "source_state":
			s.typeName, _ = message["source_type_name"].(string)
		case field == "state" && message["type_name"] != nil:
			s.typeName, _ = message["type_name"].(string)
		}
		s.schema = schemas[trace.SchemaKey(s.kind, s.typeName)]

		_, isObject := trace.AsObject(s.value)
		switch messages, _ := s.value.([]trace.Value); {
		case isPrivate(field), strings.HasSuffix(field, "capabilities"), strings.HasSuffix(field, "schemas"):
		case isObject || rpc.Kind == "function" && field != "error":
			all = append(all, s)
		default:
			for _, m := range messages {
				if inner, ok := trace.AsObject(m); ok {
					all = messageSlots(all, c, inner, schemas)
				}
			}
		}
	}
	return all
}

// looseSlots lists the private states and API bodies of a step.
func looseSlots(step *trace.Step) []*slot {
	var all []*slot
	add := func(place string, v trace.Value) {
		// A pattern has a path, so only the parts of v change, and those in place.
		all = append(all, &slot{address: place, value: v, set: func(trace.Value) {}})
	}
	for _, r := range requests(step) {
		add(inHTTP, r.Body)
		add(inHTTP, r.Response)
	}
	for _, c := range step.Calls {
		for _, message := range []trace.Object{c.Request, c.Response} {
			for _, field := range slices.DeleteFunc(sortedKeys(message), func(field string) bool { return !isPrivate(field) }) {
				add(inPrivate, message[field])
			}
		}
	}
	for _, address := range sortedKeys(step.Stored) {
		add(inPrivate, step.Stored[address].Private)
	}
	for _, path := range sortedKeys(step.Remote) {
		add(inHTTP, step.Remote[path])
	}
	return all
}

func requests(step *trace.Step) []trace.Request {
	all := slices.Clone(step.Requests)
	for _, c := range step.Calls {
		for _, m := range c.Methods {
			all = append(all, m.Requests...)
		}
		all = append(all, c.Requests...)
	}
	return all
}

var (
	instanceKey  = regexp.MustCompile(`\[(\d+|"(?:[^"\\]|\\.)*")\]`)
	modulePrefix = regexp.MustCompile(`^(?:module\.[^.]+\.)*`)
)

func trimDeposed(address string) string { return strings.TrimSuffix(address, " (deposed)") }

// primitives calls visit for each string, number and bool in v, with its text.
func primitives(v trace.Value, visit func(path trace.Path, text string)) {
	trace.Leaves(v, func(path trace.Path, leaf trace.Value) {
		if text, ok := textOf(leaf); ok {
			visit(path, text)
		}
	})
}

func textOf(v trace.Value) (string, bool) {
	switch v := v.(type) {
	case string:
		return v, true
	case json.Number:
		return v.String(), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", false
}

// lastKey returns the name that the end of a path lies under.
func lastKey(path trace.Path) string {
	for _, step := range slices.Backward(path) {
		if key, ok := step.(string); ok {
			return key
		}
	}
	return ""
}

// argument returns the first step of a path.
func argument(path trace.Path) string {
	if len(path) == 0 {
		return ""
	}
	return fmt.Sprint(path[0])
}

// children replaces each part of a collection, in place and in order.
func children(v trace.Value, change func(step any, part trace.Value) trace.Value) {
	if list, ok := v.([]trace.Value); ok {
		for i, e := range list {
			list[i] = change(i, e)
		}
	} else if object, ok := trace.AsObject(v); ok {
		for _, key := range sortedKeys(object) {
			object[key] = change(trace.UnescapeKey(key), object[key])
		}
	}
}
