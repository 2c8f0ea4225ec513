package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"tfrun/internal/problem"
	"tfrun/internal/project"
	"tfrun/internal/report"
	"tfrun/internal/words"
)

// printFindings writes the findings in the chosen format. A command calls it once.
func (a *app) printFindings(findings []report.Finding) {
	a.terminal.clear()
	findings = slices.Clone(findings)
	for i, f := range findings {
		if rest, ok := strings.CutPrefix(f.Accept, "tfrun "); ok {
			findings[i].Accept = a.invocation() + " " + rest
		}
	}
	if a.format == "json" {
		report.JSON(os.Stdout, findings)
		return
	}
	if len(findings) > 0 {
		report.Text(os.Stdout, findings)
		a.annotate(findings)
	}
}

// invocation returns how to call tfrun on this project from the working directory.
func (a *app) invocation() string {
	if filepath.Clean(a.options.Dir) == "." {
		return "tfrun"
	}
	return shellquote.Join("tfrun", "-C", a.options.Dir)
}

// annotate repeats findings as GitHub's annotations, whose paths start at the repository.
func (a *app) annotate(findings []report.Finding) {
	if a.format != "github" {
		return
	}
	dir, _ := filepath.Abs(a.options.Dir) // Without it the paths stay as they are.
	if inside, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), dir); err == nil && filepath.IsLocal(inside) {
		for i, f := range findings {
			if f.File != "" {
				findings[i].File = filepath.ToSlash(filepath.Join(inside, f.File))
			}
		}
	}
	report.GitHub(os.Stdout, findings)
}

func (a *app) printProblems(problems problem.List) {
	var findings []report.Finding
	for _, p := range problems {
		if p.File == "" {
			fmt.Fprint(os.Stderr, "tfrun: ")
		}
		fmt.Fprintln(os.Stderr, p)
		findings = append(findings, report.Finding{Kind: "error", File: p.File, Line: p.Line, Message: p.Message})
	}
	a.annotate(findings)
}

// say prints a line of the outcome, where it cannot spoil a JSON report.
func (a *app) say(format string, args ...any) {
	a.terminal.clear()
	out := os.Stdout
	if a.format == "json" {
		out = os.Stderr
	}
	fmt.Fprintf(out, format+"\n", args...)
}

// extent words how much a command covered.
func extent(o project.Outcome) string {
	return fmt.Sprintf("%s in %s, on %s", words.Count(o.Steps, "step"), words.Count(o.Pages, "page"), o.Engine.Title())
}
