package explain

import (
	"regexp"
	"strings"

	"tfrun/internal/trace"
)

// This file holds all that is known of Terraform's wording, which is no API.

// breach is the promise that a provider broke.
type breach int

const (
	changedResult breach = iota // apply returned another value than planned
	unknownResult               // apply left a value unknown
	changedPlan                 // the plan made during apply differs from the first
	changedAction               // and so does its action
	invalidPlan                 // the plan contradicts the configuration or schema
	keptWriteOnly               // a write-only value came back
)

// complaint is what a message of Terraform's says.
type complaint struct {
	breach  breach
	address string
	path    trace.Path
	// reason is what follows the path. It may quote values, and is never repeated.
	reason string
}

// errorForms match a diagnostic's summary and its detail on one line. A form has
// the groups address and rest (a path, then a reason), or both in one as rest.
var errorForms = []struct {
	summary string
	detail  *regexp.Regexp
	breach  breach
}{
	{"inconsistent result after apply", regexp.MustCompile(`^When applying changes to (?P<address>.+?), provider .+? produced an unexpected new value: (?P<rest>.*)`), changedResult},
	{"inconsistent final plan", regexp.MustCompile(`^When expanding the plan for (?P<address>.+?) to include .+? produced an invalid new value for (?P<rest>.*)`), changedPlan},
	{"inconsistent final plan", regexp.MustCompile(`^When expanding the plan for (?P<address>.+?) to include .+? changed the planned action (?P<rest>from \w+ to \w+)`), changedAction},
	{"invalid plan", regexp.MustCompile(`planned (?:an invalid value|a non-null destroy value) for (?P<rest>.*)`), invalidPlan},
	{"invalid plan", regexp.MustCompile(`has indicated "requires replacement" on (?P<rest>.*)`), invalidPlan},
	{"invalid result object after apply", regexp.MustCompile(`still indicated an unknown value for (?P<rest>.*)`), unknownResult},
	{"invalid result object after apply", regexp.MustCompile(`returned a (?:non-)?null object for (?P<rest>.*)`), changedResult},
	{"invalid", regexp.MustCompile(`returned a value for the write-only attribute "(?P<rest>.*)`), keptWriteOnly},
}

func (x *explainer) readError(d trace.Diagnostic) (complaint, bool) {
	if d.Severity != "error" || !strings.HasPrefix(d.Summary, "Provider ") {
		return complaint{}, false
	}
	detail := strings.Join(strings.Fields(d.Detail), " ")
	for _, form := range errorForms {
		m := form.detail.FindStringSubmatch(detail)
		if m == nil || !strings.Contains(d.Summary, form.summary) {
			continue
		}
		c, rest := complaint{breach: form.breach}, m[form.detail.SubexpIndex("rest")]
		if i := form.detail.SubexpIndex("address"); i > 0 {
			c.address = m[i]
		} else {
			c.address = addressStart.FindString(rest)
			rest = rest[len(c.address):]
		}
		c.path, c.reason = readPath(rest)
		return c, c.address != ""
	}
	return complaint{}, false
}

// readTolerated reads an entry of the log, which has one problem a line.
func readTolerated(d trace.Diagnostic) []complaint {
	kind := changedResult
	switch {
	case strings.Contains(d.Summary, "during refresh"):
		return nil
	case strings.Contains(d.Summary, "invalid plan"):
		kind = invalidPlan
	}
	var all []complaint
	for line := range strings.Lines(d.Detail) {
		if line = strings.TrimPrefix(strings.TrimSpace(line), "- "); line != "" {
			c := complaint{breach: kind, address: d.Address}
			c.path, c.reason = readPath(line)
			all = append(all, c)
		}
	}
	return all
}

const (
	name = `[\pL\pN_-]+`
	key  = `\[(?:\d+|"(?:[^"\\]|\\.)*")\]`
)

var (
	addressStart = regexp.MustCompile(`^(?:module\.` + name + `(?:` + key + `)?\.)*(?:data\.)?` + name + `\.` + name + `(?:` + key + `)?`)
	pathStart    = regexp.MustCompile(`^(?:\.` + name + `|` + key + `)*`)
)

// readPath splits ".rule[0].port: was null". It stops at the element of a set,
// which has no name.
func readPath(text string) (trace.Path, string) {
	start := pathStart.FindString(text)
	path, _ := trace.ParsePath(start) // What cannot be read is put down to the whole object.
	return path, strings.TrimLeft(text[len(start):], ": ")
}

// printed is what Terraform's plan says of a resource that no call tells.
type printed struct {
	tainted, requested, triggered bool
	// marked and unmarked name the attributes that become or cease to be sensitive.
	marked, unmarked []string
}

var (
	planHeader    = regexp.MustCompile(`^\s*# (` + addressStart.String()[1:] + `) (.*)`)
	planAttribute = regexp.MustCompile(`^ {4,6}[ ~+-] (` + name + `) +[={]`)
)

func readPlan(output string) map[string]*printed {
	all := map[string]*printed{}
	current, top := &printed{}, ""
	// warned is the list for the attribute that a warning stands above.
	var warned *[]string
	for line := range strings.Lines(output) {
		if m := planHeader.FindStringSubmatch(line); m != nil {
			current = &printed{
				tainted:   strings.HasPrefix(m[2], "is tainted"),
				requested: strings.Contains(m[2], "as requested"),
				triggered: strings.Contains(m[2], "replace_triggered_by"),
			}
			all[m[1]] = current
		}
		if m := planAttribute.FindStringSubmatch(line); m != nil {
			top = m[1]
		}
		switch text := strings.TrimSpace(line); {
		case strings.HasPrefix(text, "# Warning:") && strings.Contains(text, "no longer be marked as sensitive"):
			warned = &current.unmarked
		case strings.HasPrefix(text, "# Warning:") && strings.Contains(text, "will be marked as sensitive"):
			warned = &current.marked
		case warned != nil && !strings.HasPrefix(text, "#"):
			*warned, warned = append(*warned, top), nil
		}
	}
	return all
}
