package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Value is a Terraform value in the shape of JSON: nil (null), bool, string,
// json.Number, []Value (list, set or tuple) or Object (map or object).
//
// Unknown and sensitive values are the objects {"$unknown": true} and
// {"$sensitive": true}. So that no real map reads as one, a key that starts
// with "$" is stored with one more.
type Value = any

// Object is a map or an object.
type Object = map[string]any

const (
	unknownKey   = "$unknown"
	sensitiveKey = "$sensitive"
)

// Unknown returns the value that is known only after apply.
func Unknown() Value { return Object{unknownKey: true} }

// Sensitive returns what stands in place of a masked value.
func Sensitive() Value { return Object{sensitiveKey: true} }

// IsUnknown reports whether v is Unknown.
func IsUnknown(v Value) bool { return marked(v, unknownKey) }

// HasUnknown reports whether v or any part of it is Unknown.
func HasUnknown(v Value) bool {
	found := false
	Leaves(v, func(_ Path, leaf Value) { found = found || IsUnknown(leaf) })
	return found
}

// IsSensitive reports whether v is Sensitive.
func IsSensitive(v Value) bool { return marked(v, sensitiveKey) }

func marked(v Value, key string) bool {
	o, ok := v.(Object)
	return ok && o[key] == true
}

// AsObject returns v if it is a real map or object, not a marker.
func AsObject(v Value) (Object, bool) {
	o, ok := v.(Object)
	if !ok || IsUnknown(v) || IsSensitive(v) {
		return nil, false
	}
	return o, true
}

// EscapeKey returns the key under which an Object stores name.
func EscapeKey(name string) string {
	if strings.HasPrefix(name, "$") {
		return "$" + name
	}
	return name
}

// UnescapeKey undoes EscapeKey.
func UnescapeKey(key string) string { return strings.TrimPrefix(key, "$") }

// FromJSON decodes JSON that comes from outside tfrun, escaping its keys.
func FromJSON(data []byte) (Value, error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var v any
	if err := dec.Decode(&v); err != nil {
		return nil, err
	}
	if _, err := dec.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("text after the JSON value")
	}
	return escapeKeys(v), nil
}

// FromText decodes data if it is JSON and otherwise keeps it as a string.
// No data is null.
func FromText(data []byte) Value {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	if v, err := FromJSON(data); err == nil {
		return v
	}
	return strings.ToValidUTF8(string(data), "\uFFFD")
}

func escapeKeys(v Value) Value {
	switch v := v.(type) {
	case Object:
		out := make(Object, len(v))
		for k, e := range v {
			out[EscapeKey(k)] = escapeKeys(e)
		}
		return out
	case []Value:
		for i, e := range v {
			v[i] = escapeKeys(e)
		}
	}
	return v
}

// Show writes v on one line, much as HCL would: {id = (unknown), tags = []}.
// Different values give different text.
func Show(v Value) string {
	var b strings.Builder
	show(&b, v)
	return b.String()
}

func show(b *strings.Builder, v Value) {
	switch v := v.(type) {
	case nil:
		b.WriteString("null")
	case string:
		fmt.Fprintf(b, "%q", v)
	case []Value:
		b.WriteByte('[')
		for i, e := range v {
			if i > 0 {
				b.WriteString(", ")
			}
			show(b, e)
		}
		b.WriteByte(']')
	case Object:
		showObject(b, v)
	default:
		fmt.Fprint(b, v)
	}
}

func showObject(b *strings.Builder, o Object) {
	switch {
	case IsUnknown(o):
		b.WriteString("(unknown)")
		return
	case IsSensitive(o):
		b.WriteString("(sensitive)")
		return
	}
	b.WriteByte('{')
	for i, k := range slices.Sorted(maps.Keys(o)) {
		if i > 0 {
			b.WriteString(", ")
		}
		if name := UnescapeKey(k); identifier.MatchString(name) {
			b.WriteString(name)
		} else {
			fmt.Fprintf(b, "%q", name)
		}
		b.WriteString(" = ")
		show(b, o[k])
	}
	b.WriteByte('}')
}
