// Package sdklog reads, from the log of one provider process, which of the
// provider's methods ran inside each RPC and which HTTP requests they made.
//
// The messages are internal to the SDKs and no API. All of them stand in this
// package, and tests on real providers pin them.
package sdklog

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hashicorp/go-hclog"

	"tfrun/internal/trace"
)

const (
	received     = "Received request"
	served       = "Served request"
	calling      = "Calling provider defined "
	called       = "Called provider defined "
	defaulted    = "setting attribute "
	httpRequest  = "Sending HTTP Request"
	httpResponse = "Received HTTP Response"
	// announced follows calling and called in the lines that Announce writes.
	announced = "function"
)

// Reads reports whether Parse has a use for a line with this message.
func Reads(message string) bool {
	switch message {
	case received, served, httpRequest, httpResponse:
		return true
	}
	return strings.HasPrefix(message, calling) || strings.HasPrefix(message, called) || strings.HasPrefix(message, defaulted)
}

// Announce logs the start of a method that its SDK does not report, and
// returns the function that logs its end.
func Announce(logger hclog.Logger, m trace.Method) func() {
	logger.Trace(calling+announced, "tfrun_method", m)
	return func() { logger.Trace(called + announced) }
}

type line struct {
	Message     string        `json:"@message"`
	RequestID   string        `json:"tf_req_id"`
	RPC         string        `json:"tf_rpc"`
	Type        string        `json:"tf_resource_type"`
	Path        string        `json:"tf_attribute_path"`
	Description string        `json:"description"`
	ValueType   string        `json:"tf_value_type"`
	Method      *trace.Method `json:"tfrun_method"`

	Transaction  string `json:"tf_http_trans_id"`
	HTTPMethod   string `json:"tf_http_req_method"`
	URI          string `json:"tf_http_req_uri"`
	RequestBody  string `json:"tf_http_req_body"`
	Status       int    `json:"tf_http_res_status_code"`
	ResponseBody string `json:"tf_http_res_body"`
}

// Handled is what a provider did inside one RPC.
type Handled struct {
	Methods []trace.Method
	// Requests are those made outside any method.
	Requests []trace.Request
}

// Parse returns, for each RPC name, what the provider did in each call of it,
// in the order in which it received them.
func Parse(log []byte) map[string][]Handled {
	var all, open []*handling
	byID := map[string]*handling{}
	for text := range bytes.Lines(log) {
		var l line
		if text[0] != '{' || json.Unmarshal(text, &l) != nil {
			continue
		}
		h := byID[l.RequestID]
		switch {
		case l.Message == received:
			rpc, _ := trace.LookupRPC(l.RPC)
			h = &handling{rpc: rpc.Name}
			byID[l.RequestID], all, open = h, append(all, h), append(open, h)
		case l.Message == served && h != nil:
			open = slices.DeleteFunc(open, func(o *handling) bool { return o == h })
		case h != nil && slices.Contains(open, h):
			h.read(&l)
		case len(open) > 0:
			// The line has no request's context, or a stale one. The recorder
			// lets RPCs in one at a time, so it belongs to the one in progress.
			open[0].read(&l)
		}
	}
	byRPC := map[string][]Handled{}
	for _, h := range all {
		byRPC[h.rpc] = append(byRPC[h.rpc], h.finish())
	}
	return byRPC
}

// Crash returns the Go panic that ends a log, if one does.
func Crash(log []byte) string {
	for _, start := range []string{"panic: ", "fatal error: "} {
		if i := bytes.Index(append([]byte("\n"), log...), []byte("\n"+start)); i >= 0 {
			return PlainText(log[i:])
		}
	}
	return ""
}

// PlainText returns the lines of a log that are not an SDK's: at most the first 60.
func PlainText(log []byte) string {
	var lines []string
	for text := range bytes.Lines(log) {
		if text[0] != '{' && len(lines) < 60 {
			lines = append(lines, string(text))
		}
	}
	return strings.TrimSpace(strings.Join(lines, ""))
}
