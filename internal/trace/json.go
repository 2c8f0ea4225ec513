package trace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// JSON returns the page as trace.json. The collections that the format
// promises are empty rather than null.
func (p *Page) JSON() ([]byte, error) {
	out := Page{Format: Format, Engine: p.Engine, Steps: append([]Step{}, p.Steps...)}
	for i := range out.Steps {
		s := &out.Steps[i]
		s.Actions, s.State, s.Outputs = orEmpty(s.Actions), orEmpty(s.State), orEmpty(s.Outputs)
		s.Diagnostics = append([]Diagnostic{}, s.Diagnostics...)
		s.Calls = append([]Call{}, s.Calls...)
		for j := range s.Calls {
			c := &s.Calls[j]
			c.Request, c.Response = orEmpty(c.Request), orEmpty(c.Response)
			c.Methods = append([]Method{}, c.Methods...)
		}
	}
	data, err := json.MarshalIndent(out, "", " ")
	return slices.Concat(data, []byte("\n")), err
}

func orEmpty[V any](m map[string]V) map[string]V {
	if m == nil {
		return map[string]V{}
	}
	return m
}

// Parse reads a trace.json.
func Parse(data []byte) (*Page, error) {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	var p Page
	if err := dec.Decode(&p); err != nil {
		return nil, fmt.Errorf("not a trace: %w", err)
	}
	if p.Format < 1 || p.Format > Format {
		return nil, fmt.Errorf("the trace has format %d, and this tfrun reads formats up to %d", p.Format, Format)
	}
	return &p, nil
}
