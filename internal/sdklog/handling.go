package sdklog

import (
	"cmp"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// handling gathers the lines of one RPC.
type handling struct {
	rpc string
	Handled
	// depth counts the methods that have started and not ended. Those inside
	// another are the provider's own doing, such as a Get that validates.
	depth int
	// running is set while the last of Methods has not ended.
	running bool
	sent    []sent
}

// sent is an HTTP request and the index of the method that made it, or -1.
type sent struct {
	trace.Request
	transaction string
	method      int
}

func (h *handling) read(l *line) {
	switch {
	case strings.HasPrefix(l.Message, calling):
		if h.depth++; h.depth == 1 {
			if m, ok := method(h.rpc, l); ok {
				h.Methods, h.running = append(h.Methods, m), true
			}
		}
	case strings.HasPrefix(l.Message, called):
		h.depth = max(0, h.depth-1)
		h.running = h.running && h.depth > 0
	case strings.HasPrefix(l.Message, defaulted):
		if path, _, ok := strings.Cut(l.Message[len(defaulted):], " to default value: "); ok {
			h.Methods = append(h.Methods, trace.Method{Name: "Default", Path: path})
		}
	case l.Message == httpRequest:
		s := sent{trace.Request{Method: l.HTTPMethod, Path: l.URI, Body: trace.FromText([]byte(l.RequestBody))}, l.Transaction, -1}
		// List returns an iterator, which makes its requests afterwards.
		if last := len(h.Methods) - 1; h.running || last >= 0 && h.Methods[last].Name == "List" {
			s.method = last
		}
		h.sent = append(h.sent, s)
	case l.Message == httpResponse:
		for i := range h.sent {
			if s := &h.sent[i]; s.transaction == l.Transaction {
				s.Status, s.Response = l.Status, trace.FromText([]byte(l.ResponseBody))
			}
		}
	}
}

func (h *handling) finish() Handled {
	for _, s := range h.sent {
		if s.method < 0 {
			h.Requests = append(h.Requests, s.Request)
		} else {
			h.Methods[s.method].Requests = append(h.Methods[s.method].Requests, s.Request)
		}
	}
	sortByPath(h.Methods)
	return h.Handled
}

// sortByPath orders each run of per-attribute methods, which the SDKs call in
// the order of a Go map. Those of one attribute keep their order, and all
// defaults are set before any plan modifier runs.
func sortByPath(methods []trace.Method) {
	stage := func(m trace.Method) string {
		switch {
		case m.Name == "Default" || m.Name == "Schema":
			return m.Name
		case m.Path != "":
			return "attribute"
		}
		return ""
	}
	for start := 0; start < len(methods); {
		end := start + 1
		for end < len(methods) && stage(methods[end]) != "" && stage(methods[end]) == stage(methods[start]) {
			end++
		}
		slices.SortStableFunc(methods[start:end], func(a, b trace.Method) int {
			if a.Name == "Schema" {
				return cmp.Compare(a.Description, b.Description)
			}
			return cmp.Compare(a.Path, b.Path)
		})
		start = end
	}
}
