package expect

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/trace"
)

// selector is a call as an expect names it, ready to test events.
type selector struct {
	page.Call
	level level
	// rpc is the protocol 6 name of an RPC.
	rpc string
	// verb and target are the parts of an API request.
	verb, target string
	pattern      *regexp.Regexp

	conditions []condition
}

// condition is one narrowing of a call.
type condition struct {
	// wanted completes the call's name: "in the plan phase".
	wanted string
	// test says whether an event meets it, and what the event has.
	test func(event) (ok bool, actual string)
}

func newSelector(call page.Call) *selector {
	s := &selector{Call: call, level: methodLevel}
	// Configure is also protocol 5's name for an RPC, but authors mean the method.
	if rpc, ok := trace.LookupRPC(call.Name); ok && call.Name != "Configure" {
		s.level, s.rpc = rpcLevel, rpc.Name
	} else if words := strings.Fields(call.Name); len(words) == 2 && !strings.HasSuffix(words[0], ",") {
		s.level, s.verb, s.target = apiLevel, words[0], words[1]
		s.pattern = regexp.MustCompile(`^` + strings.ReplaceAll(regexp.QuoteMeta(s.target), `\*`, `.*`) + `$`)
	}

	// A deposed object can be named as it is in state.
	if address, ok := strings.CutSuffix(s.Address, deposed); ok {
		s.Address, s.Deposed = address, new(true)
	}
	s.narrowCall()
	s.narrowValues()
	return s
}

// narrow adds a condition on a property of events, if the author has set it.
func (s *selector) narrow(format, want string, property func(event) string, match func(got, want string) bool) {
	if want == "" {
		return
	}
	s.conditions = append(s.conditions, condition{fmt.Sprintf(format, want), func(e event) (bool, string) {
		got := property(e)
		return match(got, want), fmt.Sprintf(format, cmp.Or(got, "(none)"))
	}})
}

func (s *selector) narrowCall() {
	same := func(got, want string) bool { return got == want }
	number := func(n int) string { return strings.TrimPrefix(fmt.Sprint(n), "0") }
	method := func(e event) trace.Method { return *cmp.Or(e.method, &trace.Method{}) }
	object := map[bool]string{true: "deposed", false: "current"}

	s.narrow("of %s", s.Path, func(e event) string { return method(e).Path }, samePath)
	s.narrow("described as %q", s.Description, func(e event) string { return method(e).Description }, contains)
	s.narrow("for %s", s.Address, func(e event) string { return e.call.Address }, func(got, want string) bool { return covers(want, got) })
	s.narrow("for the type %s", s.Type, func(e event) string { return e.call.Type }, same)
	if s.Deposed != nil {
		s.narrow("on the %s object", object[*s.Deposed], func(e event) string { return object[e.call.Deposed] }, same)
	}
	s.narrow("with the operation %s", s.Operation, func(e event) string { return e.call.Operation() }, same)
	s.narrow("in the provider %s", s.Provider, func(e event) string { return e.call.Provider }, same)
	s.narrow("in the %s phase", s.Phase, func(e event) string { return e.call.Phase }, same)
	s.narrow("in process %s", number(s.Process), func(e event) string { return number(e.call.Process) }, same)
	if s.level == apiLevel {
		s.narrow("with status %s", number(s.Status), func(e event) string { return number(e.request.Status) }, same)
	}
	if s.Error != "" {
		s.conditions = append(s.conditions, condition{fmt.Sprintf("with the error %q", s.Error), func(e event) (bool, string) {
			errs := withSeverity(e.call.Diagnostics, "error")
			if len(errs) == 0 {
				return false, "without an error"
			}
			return mentions(errs, s.Error), fmt.Sprintf("with the error %q", errs[0].Summary)
		}})
	}
}

// samePath takes tags.env and tags["env"] for the same attribute.
func samePath(a, b string) bool {
	p, errP := trace.ParsePath(a)
	q, errQ := trace.ParsePath(b)
	return a == b || errP == nil && errQ == nil && slices.Equal(p, q)
}

// fieldClaims returns the claims of one entry of request or response.
func fieldClaims(v page.Value) []claim {
	path, _ := trace.ParsePath(v.Key)
	return claims(path, v.Want, len(path) == 1)
}

func (s *selector) narrowValues() {
	add := func(prefix string, cl claim, root func(event) trace.Value) {
		name := "with " + prefix + "." + cl.path.String() + " = "
		// A trace leaves out the empty fields of a message, so null and absent are one.
		emptyField := prefix != "body" && len(cl.path) == 1 && (cl.want == nil || cl.want == page.Absent)
		s.conditions = append(s.conditions, condition{name + show(cl.want), func(e event) (bool, string) {
			ok, actual := cl.holds(root(e))
			return ok || emptyField && (actual == "null" || actual == string(page.Absent)), name + actual
		}})
	}
	for _, v := range s.Request {
		for _, cl := range fieldClaims(v) {
			add("request", cl, func(e event) trace.Value { return e.call.Request })
		}
	}
	for _, v := range s.Response {
		for _, cl := range fieldClaims(v) {
			add("response", cl, func(e event) trace.Value { return e.call.Response })
		}
	}
	for _, v := range s.Body {
		path, _ := trace.ParsePath(v.Key)
		add("body", claim{path, v.Want}, func(e event) trace.Value { return cmp.Or(e.request, &trace.Request{}).Body })
	}
}

// names reports whether the event is a call of that name, however narrowed.
func (s *selector) names(e event) bool {
	switch {
	case e.level() != s.level:
		return false
	case s.level == apiLevel:
		return e.request.Method == s.verb && s.matchesTarget(e.request.Path)
	case s.level == methodLevel:
		return e.method.Name == s.Name || e.method.Field == s.Name ||
			s.Name == "SemanticEquals" && strings.HasSuffix(e.method.Name, s.Name)
	}
	return e.call.RPC == s.rpc
}

func (s *selector) matchesTarget(path string) bool {
	withoutQuery, _, _ := strings.Cut(path, "?")
	return s.pattern.MatchString(path) || s.pattern.MatchString(withoutQuery)
}

// misses returns what the event has in place of each condition that it fails.
func (s *selector) misses(e event) (actual []string) {
	for _, c := range s.conditions {
		if ok, got := c.test(e); !ok {
			actual = append(actual, got)
		}
	}
	return actual
}

// find returns the indexes of the events that the selector matches.
func (s *selector) find(t *timeline) (found []int) {
	for i, e := range t.events {
		if s.names(e) && len(s.misses(e)) == 0 {
			found = append(found, i)
		}
	}
	return found
}

func (s *selector) String() string {
	words := []string{s.Name}
	for _, c := range s.conditions {
		words = append(words, c.wanted)
	}
	return strings.Join(words, " ")
}
