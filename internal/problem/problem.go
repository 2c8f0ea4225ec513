// Package problem holds the faults in what a user wrote. They end a command
// with exit status 2; any other error is one of the environment, and status 3.
package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Problem is a fault in pages, configuration or usage.
type Problem struct {
	// File is relative to the project, with forward slashes. File and Line are
	// zero where they do not apply.
	File    string
	Line    int
	Message string
}

// At returns a problem at a line of a file.
func At(file string, line int, format string, args ...any) *Problem {
	return &Problem{File: file, Line: line, Message: fmt.Sprintf(format, args...)}
}

// Usage returns a problem that lies in no file.
func Usage(format string, args ...any) *Problem { return At("", 0, format, args...) }

func (p *Problem) Error() string {
	switch {
	case p.File == "":
		return p.Message
	case p.Line == 0:
		return p.File + ": " + p.Message
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// List is several problems, so that one run reports them all.
type List []*Problem

// Add appends a problem.
func (l *List) Add(file string, line int, format string, args ...any) {
	*l = append(*l, At(file, line, format, args...))
}

// Err returns the list sorted by position, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return List(slices.SortedStableFunc(slices.Values(l), func(a, b *Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	}))
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, p := range l {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// In returns the problems in err. It is empty for an error of the environment,
// which is what any other error counts as.
func In(err error) List {
	switch err := err.(type) { //nolint:errorlint // This walks the chain itself, to collect every match.
	case *Problem:
		return List{err}
	case List:
		return err
	case interface{ Unwrap() error }:
		return In(err.Unwrap())
	case interface{ Unwrap() []error }:
		var all List
		for _, e := range err.Unwrap() {
			all = append(all, In(e)...)
		}
		return all
	}
	return nil
}
