// Package printed reads what Terraform prints for people. Its -json form has no
// diff, and a command is run only once, so actions and diagnostics come from
// here. A test holds this reading against -json on every supported engine.
package printed

import (
	"regexp"
	"strings"

	"tfrun/internal/trace"
)

// Output is one command's standard output and error, taken apart.
type Output struct {
	Diagnostics []trace.Diagnostic
	// Actions holds what a printed plan says of each address.
	Actions map[string]string
	// lines is what remains without the diagnostics.
	lines []string
}

var colour = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// Parse reads a command's output. The calls supply the exact text of providers'
// diagnostics, which Terraform prints wrapped.
func Parse(stdout, stderr string, calls []trace.Call) *Output {
	o := &Output{Actions: map[string]string{}}
	for _, stream := range []string{stdout, stderr} {
		text := strings.ReplaceAll(colour.ReplaceAllString(stream, ""), "\r\n", "\n")
		o.read(strings.Split(strings.TrimSuffix(strings.ToValidUTF8(text, "\uFFFD"), "\n"), "\n"), calls)
	}
	settleRepeated(o.Diagnostics, calls)
	sortDiagnostics(o.Diagnostics)
	if strings.Contains(stdout, "Interrupt received.") {
		o.lines = settleInterrupt(o.lines)
	}
	for _, line := range o.lines {
		if address, action := planned(line); action != "" {
			o.Actions[address] = action
		}
	}
	return o
}

// An address may hold anything inside the quotes of a key.
const addressPattern = `((?:[\pL\pN_.\[\]-]|"(?:[^"\\]|\\.)*")+)`

var (
	heading = regexp.MustCompile(`^ {1,2}# ` + addressPattern + `( \(deposed object \w+\))? (.*)$`)

	actionPhrases = [][2]string{
		{"will be created", "create"},
		{"will be updated in-place", "update"},
		{"be replaced", "replace"},
		{"will be destroyed", "delete"},
		{"will no longer be managed", "forget"},
		{"will be removed from the", "forget"},
		{"will be read during apply", "read"},
		{"will be imported", "no-op"},
	}
)

// planned reads a heading of the plan's diff.
func planned(line string) (address, action string) {
	m := heading.FindStringSubmatch(line)
	if m == nil {
		return "", ""
	}
	if address = m[1]; m[2] != "" {
		address += " (deposed)"
	}
	for _, phrase := range actionPhrases {
		if strings.Contains(m[3], phrase[0]) {
			return address, phrase[1]
		}
	}
	return "", ""
}
