package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"tfrun/internal/trace"
)

// bookkeeping lists the calls that a tree only counts, unless they fail.
var bookkeeping = []string{
	"GetProviderSchema", "GetResourceIdentitySchemas", "GetMetadata", "GetFunctions", "ValidateProviderConfig",
	"ValidateResourceConfig", "ValidateDataResourceConfig", "ValidateEphemeralResourceConfig", "UpgradeResourceState",
}

// Tree writes a step's calls, one a line, under their phases and processes,
// and then what tfrun can explain about them.
func Tree(w io.Writer, step *trace.Step) {
	var lines []string
	for start := 0; start < len(step.Calls); {
		end := start
		for end < len(step.Calls) && step.Calls[end].Walk == step.Calls[start].Walk {
			end++
		}
		lines, start = append(lines, walkLines(step.Calls[start:end])...), end
	}
	if len(lines) == 0 {
		lines = []string{"No provider was called."}
	}
	if step.Fault != "" {
		lines = append(append(lines, "", step.Fault), strings.Split(step.Stack, "\n")...)
	}
	for i, e := range step.Explanations {
		if i == 0 {
			lines = append(lines, "")
		}
		lines = append(lines, e.Sentence)
	}
	for _, line := range lines {
		fmt.Fprintln(w, strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' {
				return '\uFFFD'
			}
			return r
		}, line))
	}
}

func walkLines(calls []trace.Call) []string {
	var lines, processes []string
	counted := 0
	for i := range calls {
		c := &calls[i]
		if process := fmt.Sprintf("%d (%s)", c.Process, c.Provider); !slices.Contains(processes, process) {
			processes = append(processes, process)
		}
		if slices.Contains(bookkeeping, c.RPC) && len(c.Diagnostics) == 0 && c.Error == "" {
			counted++
		} else {
			lines = append(lines, callLines(c)...)
		}
	}
	head := fmt.Sprintf("%s, in process %s", calls[len(calls)-1].Phase, strings.Join(processes, ", "))
	if counted > 0 {
		head += fmt.Sprintf("; %d routine", counted)
	}
	return append([]string{head}, lines...)
}

func callLines(c *trace.Call) []string {
	subject := c.Subject()
	if subject == "" {
		subject = c.Provider
	} else if operation := c.Operation(); operation != "" && c.RPC == "PlanResourceChange" && operation != "update" {
		subject += " (" + operation + ")"
	}
	var methods, below []string
	perAttribute := 0
	requests := c.Requests
	for _, m := range c.Methods {
		switch requests = slices.Concat(requests, m.Requests); {
		case m.Path != "":
			perAttribute++
		case m.Inferred:
			methods = append(methods, m.Name+" (inferred)")
		case m.Name != "Configure":
			methods = append(methods, m.Name)
		}
	}
	if perAttribute > 0 {
		methods = slices.Insert(methods, 0, fmt.Sprintf("%d per attribute", perAttribute))
	}
	for _, r := range requests {
		below = append(below, fmt.Sprintf("      %s: %d", r, r.Status))
	}
	for _, d := range c.Diagnostics {
		below = append(below, fmt.Sprintf("      %s: %s", d.Severity, d.Summary))
	}
	line := fmt.Sprintf("  %-22s %s", c.RPC, subject)
	if len(methods) > 0 {
		line += " → " + strings.Join(methods, ", ")
	}
	return append([]string{line}, below...)
}
