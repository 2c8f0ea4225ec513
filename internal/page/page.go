// Package page reads a Markdown page into its steps and views. It runs nothing
// and knows nothing of HTML.
package page

import (
	"path"
	"strings"
	"time"

	"github.com/yuin/goldmark/ast"
)

// Page is one Markdown file.
type Page struct {
	// Path is relative to the project, with forward slashes: content/a/b.md.
	Path string
	// Slug is the path below the content directory without ".md" or a final
	// "index": a/b. The home page's is empty.
	Slug string

	// Title comes from the front matter, else the first heading, else the name.
	Title       string
	Description string
	// Label is a shorter title for the sidebar, if the front matter has one.
	Label string
	// Order places the page among its siblings; an index page's places its
	// directory. Pages without one come last.
	Order *int

	// Source is the file without its BOM, with LF line endings and with its
	// front matter blanked, so that its line numbers are the file's.
	Source []byte
	// Doc is the syntax tree of Source. Headings have an id attribute, and
	// tf-run and tf-view fences are replaced by *StepNode and *ViewNode.
	Doc ast.Node

	Steps []*Step
	Views []*View
}

// Step is one tf-run block.
type Step struct {
	// Name is unique in the page; Named says whether the author chose it.
	Name  string
	Named bool
	// Line and EndLine are those of the opening and the closing fence.
	Line, EndLine int
	Title         string
	Scenario      string

	// Command is "apply", "state rm", "api" and so on; Args is what follows it.
	// Flags come first, each as one word (-out=tfplan), less those that tfrun
	// implies, such as -auto-approve.
	Command string
	Args    []string

	// Files is the whole configuration that the step runs with, sorted by path:
	// that of its body or, if HasBody is false, of the scenario's last body.
	Files   []File
	HasBody bool
	// Requests are the lines of an api step.
	Requests []Request

	Empty    bool
	Hidden   bool
	Reveal   []string
	Show     []string
	Requires Requires
	// Release is the release of the demo providers, from 1. It holds for the
	// rest of the scenario.
	Release int
	// Interrupt is an API request, such as "POST /servers". The API carries it
	// out and withholds the answer while Terraform gets a Ctrl-C.
	Interrupt string
	// Timeout is zero unless the step overrides the project's.
	Timeout time.Duration

	Expect Expect
}

// File is one file of a step's configuration.
type File struct {
	// Path is local to the scenario's directory, with forward slashes.
	Path string
	Text string
	// Line is the line of the page that holds the file's first line.
	Line int
}

// Request is one line of an api step.
type Request struct {
	Method, Path, Body string
	Line               int
}

// View is one tf-view block: something generated from traces or source code.
type View struct {
	// Kind and Args are the words after tf-view.
	Kind string
	Args []string
	// Body is the block's text, whose first line is the page's line Line+1.
	Body          string
	Line, EndLine int
}

// Scenario is the steps of a page that share a directory, state and demo API.
type Scenario struct {
	Page  *Page
	Name  string
	Steps []*Step
}

// Scenarios returns the page's scenarios in the order of their first steps.
func (p *Page) Scenarios() []*Scenario {
	var all []*Scenario
	byName := map[string]*Scenario{}
	for _, step := range p.Steps {
		s := byName[step.Scenario]
		if s == nil {
			s = &Scenario{Page: p, Name: step.Scenario}
			byName[s.Name] = s
			all = append(all, s)
		}
		s.Steps = append(s.Steps, step)
	}
	return all
}

// SnapshotPath returns where the page's snapshot lies, relative to the project.
func (p *Page) SnapshotPath() string { return strings.TrimSuffix(p.Path, path.Ext(p.Path)) + ".snap" }

// PageLine returns the line of the page that holds a line of one of the step's
// files, or the step's own line if there is no such file.
func (s *Step) PageLine(file string, line int) int {
	for _, f := range s.Files {
		if f.Path == file && line > 0 {
			return f.Line + line - 1
		}
	}
	return s.Line
}

// FileTexts returns the step's files by path.
func (s *Step) FileTexts() map[string]string {
	texts := make(map[string]string, len(s.Files))
	for _, f := range s.Files {
		texts[f.Path] = f.Text
	}
	return texts
}
