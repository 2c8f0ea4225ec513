package expect

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/report"
	"tfrun/internal/trace"
)

// contains is indifferent to how the texts are spaced and wrapped.
func contains(text, part string) bool {
	return strings.Contains(strings.Join(strings.Fields(text), " "), strings.Join(strings.Fields(part), " "))
}

// mentions reports whether a diagnostic has a text, which may run on from its
// label and summary into its detail. The quoted source does not count: it is
// the author's own text.
func mentions(diagnostics []trace.Diagnostic, text string) bool {
	return slices.ContainsFunc(diagnostics, func(d trace.Diagnostic) bool {
		return contains(heading(d)+" "+d.Detail, text) || contains(heading(d)+": "+d.Detail, text)
	})
}

func heading(d trace.Diagnostic) string {
	if d.Severity == "error" {
		return "Error: " + d.Summary
	}
	return "Warning: " + d.Summary
}

func withSeverity(diagnostics []trace.Diagnostic, severity string) []trace.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d trace.Diagnostic) bool { return d.Severity != severity })
}

// reportFailure reports each error of a step that was meant to succeed, at the
// line of the page that it points to.
func (c *checker) reportFailure() {
	errs := withSeverity(c.trace.Diagnostics, "error")
	if len(errs) == 0 {
		c.add(report.Failed, c.step.Line, c.trace.Output, c.step.Command+" failed without a diagnostic")
	}
	for _, d := range errs {
		c.add(report.Failed, c.step.PageLine(d.File, d.Line), c.describe(d), c.step.Command+" failed: "+d.Summary)
	}
}

func (c *checker) checkTexts() {
	e := &c.step.Expect
	if len(e.Error) > 0 && c.trace.OK {
		c.failf(e.Error[0].Line, "", "expected the error %q, but %s succeeded", e.Error[0].Text, c.step.Command)
	} else {
		c.checkDiagnostics("error", e.Error, 0, withSeverity(c.trace.Diagnostics, "error"))
	}
	c.checkDiagnostics("warning", e.Warning, e.NoWarningsLine, withSeverity(c.trace.Diagnostics, "warning"))
	c.checkDiagnostics("tolerated inconsistency", e.Tolerated, e.NoToleratedLine, c.trace.Tolerated)
	for _, want := range e.Printed {
		if !contains(c.trace.Output, want.Text) {
			c.failf(want.Line, c.trace.Output, "expected the output to have %q, but it does not", want.Text)
		}
	}
}

func (c *checker) checkDiagnostics(noun string, wanted []page.Text, noneLine int, got []trace.Diagnostic) {
	var summaries, details []string
	for _, d := range got {
		summaries, details = append(summaries, strconv.Quote(d.Summary)), append(details, c.describe(d))
	}
	actual, detail := list(slices.Compact(summaries)), strings.Join(details, "\n\n")
	if noneLine > 0 && len(got) > 0 {
		c.failf(noneLine, detail, "expected no %s, but got %s", noun, actual)
	}
	for _, want := range wanted {
		switch {
		case len(got) == 0:
			c.failf(want.Line, "", "expected the %s %q, but there was none", noun, want.Text)
		case !mentions(got, want.Text):
			c.failf(want.Line, detail, "expected the %s %q, but got %s", noun, want.Text, actual)
		}
	}
}

var (
	snippetPlace = regexp.MustCompile(`on (.+?) line (\d+)`)
	snippetLine  = regexp.MustCompile(`(?m)^ *(\d+):`)
)

// describe words a diagnostic much as Terraform does, but with the page's name
// and line numbers.
func (c *checker) describe(d trace.Diagnostic) string {
	parts := []string{heading(d)}
	if d.Address != "" {
		parts = append(parts, "  with "+d.Address+",")
	}
	snippet := d.Snippet
	if _, ours := c.step.FileTexts()[d.File]; ours && d.Line > 0 {
		if at := snippetPlace.FindStringIndex(snippet); at != nil {
			snippet = fmt.Sprintf("%son %s line %d%s", snippet[:at[0]], c.page.Path, c.step.PageLine(d.File, d.Line), snippet[at[1]:])
		}
		snippet = snippetLine.ReplaceAllStringFunc(snippet, func(prefix string) string {
			n, _ := strconv.Atoi(strings.Trim(prefix, " :"))
			return fmt.Sprintf("%4d:", c.step.PageLine(d.File, n))
		})
	}
	if snippet != "" {
		parts = append(parts, "  "+strings.TrimSpace(snippet))
	}
	return strings.TrimSpace(strings.Join(append(parts, d.Detail), "\n"))
}
