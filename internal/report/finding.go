// Package report words the ways in which behaviour is not as documented, for a
// terminal, for GitHub and as JSON.
package report

import (
	"strings"

	"github.com/kballard/go-shellquote"
)

// Kind says why a finding was made.
type Kind string

// The kinds of finding.
const (
	Drift    Kind = "drift"    // a step differs from its snapshot
	Missing  Kind = "missing"  // a page or step has no snapshot
	Orphaned Kind = "orphaned" // a snapshot has no page or step
	Expect   Kind = "expect"   // an expect does not hold
	Failed   Kind = "failed"   // a step failed unexpectedly, crashed or timed out
	Unstable Kind = "unstable" // two runs of a step differ
	Damaged  Kind = "damaged"  // a snapshot cannot be read
)

// Finding is one way in which behaviour is not as documented.
type Finding struct {
	Kind Kind `json:"kind"`
	// File is relative to the project, with forward slashes.
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
	Step string `json:"step,omitempty"`
	// Message is one plain sentence.
	Message string `json:"message"`
	// Also holds a sentence for each further change in the same step.
	Also []string `json:"also,omitempty"`
	// Hint points to the likely cause or to the cure.
	Hint string `json:"hint,omitempty"`
	// Detail is a short diff, a diagnostic or a stack.
	Detail string `json:"detail,omitempty"`
	// Accept is the command that accepts the change, where one can.
	Accept string `json:"accept,omitempty"`
}

// Command returns a tfrun command that ends in the given pages, quoted so that
// it can be pasted into a POSIX shell: Command("update", "content/a b.md").
func Command(subcommand string, pages ...string) string {
	words := []string{"tfrun", subcommand}
	for _, p := range pages {
		if strings.HasPrefix(p, "-") || strings.HasPrefix(p, "#") {
			p = "./" + p
		}
		words = append(words, shellquote.Join(p))
	}
	return strings.Join(words, " ")
}
