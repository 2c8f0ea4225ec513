// Package report words the ways in which behaviour is not as documented, for a
// terminal, for GitHub and as JSON.
package report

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
	// Detail is a short diff, a diagnostic or a stack.
	Detail string `json:"detail,omitempty"`
	// Accept is the command that accepts the change, where one can.
	Accept string `json:"accept,omitempty"`
}
