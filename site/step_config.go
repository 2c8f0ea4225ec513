package site

import (
	"fmt"
	"html/template"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/words"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// configView is a step's configuration, compared with that of the step before.
type configView struct {
	// Note says in a few words what changed.
	Note    string
	Files   []fileView
	Changed bool
	Empty   bool
	Open    bool
	// Whole starts with the files as typed rather than with their changes.
	Whole bool
}

type fileView struct {
	Path string
	// State is "new", "removed", "changed", "unchanged" or, if there is nothing
	// to compare with, empty.
	State string
	HTML  template.HTML
	// Diff is the file with a sign before each line.
	Diff string
}

func newConfigView(in stepInput) *configView {
	if len(in.Files)+len(in.Before) == 0 {
		return nil
	}
	v := &configView{Whole: slices.Contains(in.Show, "config")}
	both := map[string]string{}
	maps.Copy(both, in.Before)
	maps.Copy(both, in.Files)
	paths := slices.Sorted(maps.Keys(both))
	if i := slices.Index(paths, "main.tf"); i > 0 {
		paths = slices.Insert(slices.Delete(paths, i, i+1), 0, "main.tf")
	}
	for _, name := range paths {
		before, was := in.Before[name]
		after, is := in.Files[name]
		file := fileView{Path: name, State: "changed"}
		switch {
		case len(in.Before) == 0:
			file.State, before = "", after
		case !was:
			file.State = "new"
		case !is:
			file.State = "removed"
		}
		lines := compareFile(strings.TrimPrefix(path.Ext(name), "."), before, after)
		if slices.ContainsFunc(lines, func(l fileLine) bool { return l.sign != ' ' }) {
			v.Changed = true
		} else if file.State == "changed" {
			file.State = "unchanged"
		}
		file.HTML, file.Diff = fileHTML(lines, in.Seen)
		v.Files = append(v.Files, file)
	}
	switch {
	case len(in.Files) == 0:
		v.Note, v.Empty = "now empty", true
	case v.Changed:
		v.Note = "changed"
	case in.Seen && len(in.Before) > 0:
		v.Note = "unchanged"
	}
	v.Open = v.Note != "unchanged" || v.Whole
	return v
}

type fileLine struct {
	sign       byte
	text, html string
}

// alignment is the padding that terraform fmt moves when a neighbour changes.
var alignment = regexp.MustCompile(`^\s*([\w-]+)\s*=\s*`)

// compareFile returns the lines of after, with those that before lost among them.
func compareFile(lang, before, after string) []fileLine {
	split := func(text string) (lines []fileLine, keys []string) {
		if text == "" {
			return nil, nil
		}
		html := highlight(lang, text)
		for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
			lines = append(lines, fileLine{' ', line, html[i]})
			keys = append(keys, alignment.ReplaceAllString(strings.TrimSpace(line), "$1="))
		}
		return lines, keys
	}
	now, nowKeys := split(after)
	if before == after {
		return now
	}
	old, oldKeys := split(before)
	var lines []fileLine
	add := func(sign byte, some []fileLine) {
		for _, l := range some {
			l.sign = sign
			lines = append(lines, l)
		}
	}
	next := 0
	for _, d := range lcs.DiffLines(oldKeys, nowKeys) {
		add(' ', now[next:d.ReplStart])
		add('-', old[d.Start:d.End])
		add('+', now[d.ReplStart:d.ReplEnd])
		next = d.ReplEnd
	}
	add(' ', now[next:])
	return lines
}

// fileHTML marks the changed lines and, if fold is set, those far from any.
func fileHTML(lines []fileLine, fold bool) (template.HTML, string) {
	const context, worthFolding = 3, 4
	near := make([]bool, len(lines))
	for i, l := range lines {
		for j := max(0, i-context); l.sign != ' ' && j <= min(i+context, len(lines)-1); j++ {
			near[j] = true
		}
	}
	fold = fold && slices.Contains(near, true)
	var html, diff strings.Builder
	foldedTo := 0
	for i, l := range lines {
		if fold && i >= foldedTo && !near[i] {
			far := slices.Index(near[i:], true)
			if far < 0 {
				far = len(lines) - i
			}
			if far >= worthFolding {
				foldedTo = i + far
				fmt.Fprintf(&html, `<span class="gap" data-note="%s"></span><span class="far">`, words.Count(far, "unchanged line"))
			}
		}
		switch l.sign {
		case '+':
			html.WriteString("<ins>" + l.html + "\n</ins>")
		case '-':
			html.WriteString("<del>" + l.html + "\n</del>")
		default:
			html.WriteString(l.html + "\n")
		}
		if i+1 == foldedTo {
			html.WriteString("</span>")
		}
		diff.WriteString(string(l.sign) + l.text + "\n")
	}
	return template.HTML(html.String()), diff.String()
}
