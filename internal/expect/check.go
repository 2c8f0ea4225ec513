// Package expect holds a page's expect options against its trace.
//
// It tells two outcomes apart. A finding says that behaviour is not as the page
// describes it. A problem says that the expect is at fault: it names something
// that does not exist, or asserts what no run can establish.
package expect

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// checker gathers the outcome of one step.
type checker struct {
	page  *page.Page
	step  *page.Step
	trace *trace.Step

	findings []report.Finding
	problems problem.List
}

// Check returns what does not hold in a run of a page that has passed Validate:
// failed expects, steps that failed without expect.error, and faults. The error
// holds the problems that only a run can reveal; the findings stand beside it.
func Check(pg *page.Page, tr *trace.Page) ([]report.Finding, error) {
	if len(tr.Steps) != len(pg.Steps) {
		return nil, fmt.Errorf("%s has %d steps but its trace has %d", pg.Path, len(pg.Steps), len(tr.Steps))
	}
	var findings []report.Finding
	var problems problem.List
	for i, step := range pg.Steps {
		c := &checker{page: pg, step: step, trace: &tr.Steps[i]}
		c.check()
		slices.SortStableFunc(c.findings, func(a, b report.Finding) int { return a.Line - b.Line })
		findings, problems = append(findings, c.findings...), append(problems, c.problems...)
	}
	// A run that went wrong may lack names that the page has right.
	if len(findings) == 0 {
		problems = append(problems, findVacuous(pg, tr)...)
	}
	return findings, problems.Err()
}

func (c *checker) check() {
	switch e := &c.step.Expect; {
	case c.trace.Skipped != "":
	case c.trace.Fault != "":
		c.add(report.Failed, c.step.Line, c.trace.Stack, c.trace.Fault)
	case !c.trace.OK && len(e.Error) == 0:
		c.reportFailure()
	default:
		c.checkTexts()
		c.checkActions()
		c.checkCalls()
		c.checkState()
		c.checkTainted()
	}
}

func (c *checker) add(kind report.Kind, line int, detail, message string) {
	c.findings = append(c.findings, report.Finding{
		Kind: kind, File: c.page.Path, Line: line, Step: c.step.Name, Message: message, Detail: strings.TrimRight(detail, "\n"),
	})
}

// failf records an expect that does not hold.
func (c *checker) failf(line int, detail, format string, args ...any) {
	c.add(report.Expect, line, detail, fmt.Sprintf(format, args...))
}

// list joins words as prose does, and cuts a long list short.
func list(words []string) string {
	const most = 6
	switch n := len(words); {
	case n <= 1:
		return strings.Join(words, "")
	case n > most:
		return fmt.Sprintf("%s and %d more", strings.Join(words[:most-1], ", "), n-most+1)
	default:
		return strings.Join(words[:n-1], ", ") + " and " + words[n-1]
	}
}
