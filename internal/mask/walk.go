package mask

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// role says how a field of the trace is rewritten.
type role int

const (
	// open is any field that roles does not list, so that a new one is searched.
	// Its strings are text, and its values follow no schema.
	open role = iota
	// fixed is a word of tfrun's or of a provider's source, never a value.
	fixed
	// addressed is an address, or a map keyed by address.
	addressed
	// typed is a value that follows a schema.
	typed
	// states is a map of typed values by address.
	states
)

var roles = map[string]role{
	"Step.Name": fixed, "Step.Scenario": fixed, "Step.Command": fixed, "Step.SensitiveOutputs": fixed,
	"Call.Phase": fixed, "Call.Provider": fixed, "Call.RPC": fixed, "Call.Type": fixed,
	"Method.Name": fixed, "Method.Field": fixed, "Method.Source": fixed, "Request.Method": fixed,
	"Diagnostic.Severity": fixed, "Diagnostic.File": fixed,
	"Explanation.Kind": fixed, "Explanation.Method": fixed, "Explanation.Cause": fixed,

	"Step.Actions": addressed, "Step.Stored": addressed, "Call.Address": addressed,
	"Diagnostic.Address": addressed, "Explanation.Address": addressed,

	"Step.PriorState": states, "Step.State": states,
	"Step.Outputs": typed, "Call.Request": typed, "Call.Response": typed,
	"Explanation.Was": typed, "Explanation.Now": typed,
}

// rewriter changes the strings and values of a trace. A nil function keeps them.
type rewriter struct {
	// text is for prose, instance for the string keys in an address, and key for
	// the keys of maps.
	text, instance, key func(string) string
	// leaf gets a string, number or bool with the key that it lies under. It is
	// loose where no schema describes it: in API bodies and private state.
	leaf func(key string, v trace.Value, loose bool) trace.Value
	// list may rearrange a list, whose elements are done.
	list func(elements []trace.Value, loose bool)
}

// rewrite returns a deep copy of a step with everything in it rewritten.
func rewrite(step *trace.Step, r rewriter) *trace.Step {
	out, _ := reflect.TypeAssert[*trace.Step](r.field(reflect.ValueOf(step), open))
	for i, c := range step.Calls {
		// A schema is the provider's source, and holds no value.
		if c.RPC == "GetProviderSchema" {
			out.Calls[i].Response, _ = rewriter{}.value("", c.Response, false).(trace.Object)
		}
	}
	return out
}

func (r rewriter) field(v reflect.Value, as role) reflect.Value {
	out := reflect.New(v.Type()).Elem()
	if v.IsZero() {
		return out
	}
	switch v.Kind() {
	case reflect.Interface:
		if value := r.value("", v.Interface(), as != typed && as != states); value != nil {
			out.Set(reflect.ValueOf(value))
		}
	case reflect.String:
		switch as {
		case fixed:
			out.Set(v)
		case addressed:
			out.SetString(r.address(v.String()))
		default:
			out.SetString(apply(r.text, v.String()))
		}
	case reflect.Pointer:
		out.Set(r.field(v.Elem(), as).Addr())
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); out.Field(i).CanSet() && !field.IsZero() {
				out.Field(i).Set(r.field(field, roles[v.Type().Name()+"."+v.Type().Field(i).Name]))
			}
		}
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			out.SetBytes([]byte(apply(r.text, string(v.Bytes()))))
			break
		}
		out.Set(reflect.MakeSlice(v.Type(), v.Len(), v.Len()))
		for i := range v.Len() {
			out.Index(i).Set(r.field(v.Index(i), as))
		}
	case reflect.Map:
		if object, ok := reflect.TypeAssert[trace.Object](v); ok {
			out.Set(reflect.ValueOf(r.value("", object, as != typed && as != states)))
		} else {
			out.Set(r.keyed(v, as))
		}
	default:
		out.Set(v)
	}
	return out
}

func (r rewriter) address(address string) string {
	if r.instance == nil || !strings.Contains(address, `["`) {
		return address
	}
	return instanceKey.ReplaceAllStringFunc(address, func(key string) string {
		if key[1] != '"' {
			return key
		}
		return r.instance(key)
	})
}

func (r rewriter) keyed(v reflect.Value, as role) reflect.Value {
	rename := r.text
	if as == addressed || as == states {
		rename = r.address
	}
	out := reflect.MakeMapWithSize(v.Type(), v.Len())
	entries := map[string]reflect.Value{}
	for key, e := range v.Seq2() {
		if key.Kind() == reflect.String {
			entries[key.String()] = r.field(e, as)
		} else {
			out.SetMapIndex(key, r.field(e, as))
		}
	}
	for key, e := range renamed(entries, rename) {
		out.SetMapIndex(reflect.ValueOf(key).Convert(v.Type().Key()), e)
	}
	return out
}

func (r rewriter) value(key string, v trace.Value, loose bool) trace.Value {
	switch v := v.(type) {
	case nil:
		return nil
	case string, json.Number, bool:
		if r.leaf == nil {
			return v
		}
		return r.leaf(key, v, loose)
	case []trace.Value:
		out := slices.Clone(v)
		for i, e := range v {
			out[i] = r.value(key, e, loose)
		}
		if r.list != nil {
			r.list(out, loose)
		}
		return out
	case trace.Object:
		out := maps.Clone(v)
		if _, ok := trace.AsObject(v); !ok {
			return out
		}
		for k, e := range v {
			out[k] = r.value(trace.UnescapeKey(k), e, loose || isPrivate(k))
		}
		return renamed(out, r.key)
	}
	// No other type belongs in a value, but one that strays in must not pass unseen.
	data, err := json.Marshal(v)
	if err != nil {
		return trace.Sensitive()
	}
	return r.value(key, trace.FromText(data), loose)
}

// isPrivate reports whether a field of an RPC holds private state.
func isPrivate(field string) bool { return field == "private" || strings.HasSuffix(field, "_private") }

// renamed returns m with its keys rewritten. Keys that become equal are numbered
// in the order of their values, which unlike the old keys is the same on every run.
func renamed[V any](m map[string]V, rename func(string) string) map[string]V {
	if rename == nil || m == nil {
		return m
	}
	out := make(map[string]V, len(m))
	changed := map[string][]V{}
	for key, v := range m {
		if name := rename(key); name != key {
			changed[name] = append(changed[name], v)
		} else {
			out[key] = v
		}
	}
	for _, name := range sortedKeys(changed) {
		values := changed[name]
		slices.SortFunc(values, func(a, b V) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for n, key := 1, name; len(values) > 0; n, key = n+1, fmt.Sprintf("%s (%d)", name, n+1) {
			if _, taken := out[key]; !taken {
				out[key], values = values[0], values[1:]
			}
		}
	}
	return out
}

func apply(change func(string) string, text string) string {
	if change == nil {
		return text
	}
	return change(text)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
