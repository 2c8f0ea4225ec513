package page

import (
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/yamldoc"
)

// HTTPMethods are the methods that an API request can have.
var HTTPMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"}

var (
	requestLine  = regexp.MustCompile(`(?s)^(\S+)\s*(\S*)\s*(.*)$`)
	startsAnew   = regexp.MustCompile(`^\s*[A-Za-z]+\s+/`)
	commentStart = regexp.MustCompile(`^\s*(#|//)`)
)

// readRequests reads the body of an api step. A request's JSON may go on over
// the following lines.
func (r *reader) readRequests(step *Step, body []Text) []Request {
	var groups [][]Text
	for _, line := range body {
		switch {
		case isBlank(line) || commentStart.MatchString(line.Text):
		case len(groups) == 0 || startsAnew.MatchString(line.Text) || slices.Contains(HTTPMethods, strings.Fields(line.Text)[0]):
			groups = append(groups, []Text{line})
		default:
			groups[len(groups)-1] = append(groups[len(groups)-1], line)
		}
	}
	if len(groups) == 0 {
		r.errorf(step.Line, `an api step needs a request, such as PATCH /servers/web-1 {"size": "large"}`)
	}
	if len(groups) > MaxRequests {
		r.errorf(groups[MaxRequests][0].Line, "the step has more than the limit of %d requests", MaxRequests)
		return nil
	}
	var requests []Request
	for _, lines := range groups {
		request, err := parseRequest(join(lines))
		if request.Line = lines[0].Line; err != nil {
			r.errorf(request.Line, "%v", err)
		}
		requests = append(requests, request)
	}
	return requests
}

// parseRequest reads METHOD /path and an optional JSON body from text that is
// not blank.
func parseRequest(text string) (Request, error) {
	m := requestLine.FindStringSubmatch(strings.TrimSpace(text))
	request := Request{Method: m[1], Path: m[2], Body: m[3]}
	if !slices.Contains(HTTPMethods, request.Method) {
		return request, fmt.Errorf("unknown HTTP method %q%s", request.Method, yamldoc.Choices(request.Method, HTTPMethods))
	}
	// Anything but a plain path could name another host once joined to the API's address.
	if _, err := url.ParseRequestURI(request.Path); err != nil || !strings.HasPrefix(request.Path, "/") || strings.HasPrefix(request.Path, "//") {
		return request, fmt.Errorf("%s needs a path in the demo API, such as /servers/web-1, not %q", request.Method, request.Path)
	}
	if request.Body != "" {
		if err := json.Unmarshal([]byte(request.Body), new(json.RawMessage)); err != nil {
			return request, fmt.Errorf("the body of %s %s is not JSON: %w", request.Method, request.Path, err)
		}
	}
	return request, nil
}
