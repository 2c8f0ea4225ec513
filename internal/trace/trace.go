// Package trace is the record of a run as plain data: what Terraform asked of
// each provider, what the provider did about it, and what came of it.
//
// Everything after the runner works on these types alone and may not know of
// Terraform, gRPC or Markdown. Their JSON form is trace.json, so a field may be
// added but never renamed or given another meaning.
package trace

// Format is the version of trace.json that this package writes.
const Format = 1

// Page is the record of all steps of one page, in the page's order.
type Page struct {
	Format int    `json:"format"`
	Engine Engine `json:"engine"`
	Steps  []Step `json:"steps"`
}

// Engine names the CLI that ran the steps.
type Engine struct {
	Name    string `json:"name"` // "terraform" or "opentofu"
	Version string `json:"version"`
}

// String returns the engine as tfrun.yaml spells it: terraform@1.15.5.
func (e Engine) String() string { return e.Name + "@" + e.Version }

// Title returns the engine as prose spells it: Terraform 1.15.5.
func (e Engine) Title() string {
	if e.Name == "opentofu" {
		return "OpenTofu " + e.Version
	}
	return "Terraform " + e.Version
}

// Step is the record of one command.
type Step struct {
	Name     string   `json:"name"`
	Scenario string   `json:"scenario"`
	Command  string   `json:"command"` // "apply", "state rm", "api", ...
	Args     []string `json:"args,omitempty"`
	OK       bool     `json:"ok"`

	// Skipped says why the step was not run. Such a step has no other results.
	Skipped string `json:"skipped,omitempty"`
	// Fault says why the step has no trustworthy result: it timed out, a
	// provider crashed, or a limit was passed. No expect can accept a fault.
	Fault string `json:"fault,omitempty"`
	// Stack is what a crashed provider printed.
	Stack string `json:"stack,omitempty"`

	// Actions maps an address to create, update, replace, delete, forget, read
	// or no-op.
	Actions     map[string]string `json:"actions"`
	Diagnostics []Diagnostic      `json:"diagnostics"`
	// Output is what the command printed apart from its diagnostics, with
	// durations masked and unordered lines in canonical order.
	Output string `json:"output,omitempty"`

	// PriorState and State map an address to its attributes before and after.
	// A deposed object's address ends in " (deposed)".
	PriorState map[string]Object `json:"prior_state,omitempty"`
	State      map[string]Object `json:"state"`
	// Stored holds what the state file keeps beside the attributes.
	Stored  map[string]Stored `json:"stored,omitempty"`
	Outputs Object            `json:"outputs"`
	// SensitiveOutputs names the outputs that Terraform treats as sensitive.
	SensitiveOutputs []string `json:"sensitive_outputs,omitempty"`
	// Remote is what the demo API holds afterwards, by path: /servers/web-1.
	Remote map[string]Object `json:"remote,omitempty"`

	// Requests are those that an api step sent.
	Requests []Request `json:"requests,omitempty"`
	// Calls are in canonical order: one that Terraform could have chosen, and
	// the same on every run.
	Calls []Call `json:"calls"`

	// Tolerated holds the inconsistencies that Terraform only logged, because
	// the provider is built on SDKv2. Their severity is "tolerated".
	Tolerated    []Diagnostic  `json:"tolerated,omitempty"`
	Explanations []Explanation `json:"explanations,omitempty"`
}

// Stored is a resource instance's entry in the state file, less its attributes.
type Stored struct {
	Tainted       bool  `json:"tainted,omitempty"`
	SchemaVersion int   `json:"schema_version,omitempty"`
	Private       Value `json:"private,omitempty"`
	Identity      Value `json:"identity,omitempty"`
	// Sensitive lists the paths that Terraform marked: password, tags["key"].
	Sensitive []string `json:"sensitive,omitempty"`
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Severity string `json:"severity"`
	Summary  string `json:"summary"`
	Detail   string `json:"detail"`
	// Address is the object that Terraform printed after "with".
	Address string `json:"address,omitempty"`
	// Path is the attribute that a provider's diagnostic points to.
	Path string `json:"path,omitempty"`
	// File and Line lie in the scenario's directory, not in the page, so that
	// editing prose leaves a trace valid.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Snippet is the quoted source as Terraform printed it, from "on main.tf
	// line 3" onward. It follows the layout of the HCL and is not behaviour.
	Snippet string `json:"snippet,omitempty"`
}

// Explanation ties an outcome to the call and attribute that caused it.
type Explanation struct {
	// Kind is "inconsistent" (Terraform raised an error), "tolerated" (it only
	// logged one), "update" or "replace".
	Kind    string `json:"kind"`
	Address string `json:"address,omitempty"`
	Path    string `json:"path,omitempty"`
	// Call indexes Step.Calls; it is -1 where no one call is at fault.
	Call   int    `json:"call"`
	Method string `json:"method,omitempty"`
	// Cause is "configuration", "read" or "planning" for an update or replacement,
	// or for the latter "taint" or "request" (-replace).
	Cause string `json:"cause,omitempty"`
	// Was and Now are the promised and the returned value of an inconsistency,
	// or the prior and the planned value of a change.
	Was Value `json:"was"`
	Now Value `json:"now"`
	// Sentence says all of this in plain words.
	Sentence string `json:"sentence"`
	// Wording is Sentence with WasSlot and NowSlot for the two values. It lasts
	// until the trace is masked, which writes the sentence anew.
	Wording string `json:"-"`
}

// Difference is how one step behaves on another engine.
type Difference struct {
	// Step is empty for the engine's habits: what it does otherwise wherever it
	// gets the chance. A page has one such entry for each engine that it was
	// compared with, perhaps without sentences.
	Step   string `json:"step"`
	Engine Engine `json:"engine"`
	// NotRun is set when the step was not run on that engine.
	NotRun bool `json:"not_run,omitempty"`
	// Sentences say what that engine does otherwise, and name it.
	Sentences []string `json:"sentences"`
	// Diff compares the pinned engine's record with that engine's.
	Diff string `json:"diff,omitempty"`
}
