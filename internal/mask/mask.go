// Package mask makes a scenario's trace fit to store and to compare: it takes out
// the secrets, and puts stable placeholders for values that differ on every run.
//
// Both go in two passes. The first works by position, from the schemas, the
// state's marks and the flow of values through the configuration, and learns the
// values that it finds. The second looks for those values in every string of
// every step, so that an echo is caught in a field that this package has never
// heard of. docs/secrets.md states the rules for users.
package mask

import (
	"errors"

	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

// Input is one scenario.
type Input struct {
	// Steps are all of the scenario's, in order.
	Steps   []Step
	Schemas trace.Schemas
	// Env holds the variables of the caller that reached Terraform.
	Env map[string]string
	// Volatile holds patterns such as random_pet.*.id.
	Volatile []string
}

// Step is a step's trace and what it ran with.
type Step struct {
	Trace *trace.Step
	// Files is the configuration and its variable files, by path.
	Files map[string]string
	Args  []string
	// Reveal names the secrets that this step shows.
	Reveal []string
	// PriorStored is what the state file held before the step. It is needed only
	// where no earlier step tells it.
	PriorStored map[string]trace.Stored
	// Page and Line place an error in Reveal.
	Page string
	Line int
}

// Scenario replaces each step's trace by a masked copy, and changes nothing that
// the old one shared with others. Its error is a problem.List of the patterns
// and the names in Reveal that are wrong; the traces are masked all the same.
func Scenario(in Input) error {
	var problems problem.List
	found := findSecrets(in)
	echoes := newEchoes(found)
	for i, step := range in.Steps {
		shown := reveal(step, found.steps[i], in.Schemas, &problems)
		masked := rewrite(step.Trace, rewriter{})
		found.steps[i].hide(masked, shown)
		if len(found.secrets) > 0 {
			masked = rewrite(masked, echoes.rewriter(i, shown))
		}
		*step.Trace = *masked
	}
	if volatile := stabilize(in, &problems); volatile || len(found.secrets) > 0 {
		reorder(in)
	}
	for _, step := range in.Steps {
		for i := range step.Trace.Explanations {
			if e := &step.Trace.Explanations[i]; e.Wording != "" {
				e.Say()
				e.Wording = ""
			}
		}
	}
	return problems.Err()
}

// Text masks the scenario's secrets in a message that is no part of a trace. It
// learns them from the traces, so it must come before Scenario.
func Text(in Input, text string) string {
	return newEchoes(findSecrets(in)).rewriter(len(in.Steps), nil).text(text)
}

// Error is Text for an error. A problem stays a problem.
func Error(in Input, err error) error {
	if err == nil {
		return nil
	}
	text := newEchoes(findSecrets(in)).rewriter(len(in.Steps), nil).text
	if text(err.Error()) == err.Error() {
		return err
	}
	var problems problem.List
	for _, p := range problem.In(err) {
		problems.Add(p.File, p.Line, "%s", text(p.Message))
	}
	if len(problems) > 0 {
		return problems
	}
	return &maskedError{text(err.Error()), err}
}

type maskedError struct {
	text  string
	cause error
}

func (e *maskedError) Error() string { return e.text }

// Is answers for the cause, which Unwrap would hand to whoever prints a chain.
func (e *maskedError) Is(target error) bool { return errors.Is(e.cause, target) }
