package site

import (
	"regexp"
	"strings"
)

// replacement is the text that stands for a fence in a page's Markdown copy.
type replacement struct {
	line, endLine int
	text          string
}

var notQuoteMark = regexp.MustCompile(`[^>\t]`)

// replaceBlocks returns a page's source with its steps and views written out.
// One that lies in a list or a quote stays in it.
func replaceBlocks(source []byte, blocks []replacement) string {
	lines := strings.SplitAfter(string(source), "\n")
	var w strings.Builder
	next := 0
	for _, block := range blocks {
		if block.line <= next || block.line > len(lines) {
			continue
		}
		w.WriteString(strings.Join(lines[next:block.line-1], ""))
		opening := lines[block.line-1]
		margin := opening[:max(0, strings.IndexAny(opening, "`~"))]
		continued := notQuoteMark.ReplaceAllString(margin, " ")
		for line := range strings.SplitSeq(strings.TrimRight(block.text, "\n"), "\n") {
			w.WriteString(strings.TrimRight(margin+line, " ") + "\n")
			margin = continued
		}
		next = min(max(block.line, block.endLine), len(lines))
	}
	w.WriteString(strings.Join(lines[next:], ""))
	return strings.TrimLeft(w.String(), "\n")
}

// markdownCopy returns the page as Markdown that needs no tfrun to be read.
func (d *document) markdownCopy() string {
	text := ""
	if d.HeadingID == "" {
		text = "# " + oneLine(d.Title) + "\n\n"
		if d.Description != "" {
			text += oneLine(d.Description) + "\n\n"
		}
	}
	text += strings.TrimRight(d.Body.Markdown, "\n") + "\n"
	if d.page != nil && d.page.Trace != nil && len(d.page.Page.Steps) > 0 {
		text += "\nRecorded with " + mdText(d.page.Trace.Engine.Title()) + ".\n"
	}
	return text
}

// fence returns a block of code, fenced so that nothing in text can end it.
func fence(lang, text string) string {
	marks := "```"
	for strings.Contains(text, marks) {
		marks += "`"
	}
	return marks + lang + "\n" + strings.Trim(text, "\n") + "\n" + marks + "\n"
}

var (
	markdownMarks = regexp.MustCompile("[\\\\`*\\[\\]<>|&~]|\\b_+|_+\\b|^[#+-]")
	listNumber    = regexp.MustCompile(`^(\d+)([.)])`)
)

// mdText returns text on one line, such that Markdown reads it as text.
func mdText(text string) string {
	text = markdownMarks.ReplaceAllStringFunc(oneLine(text), func(marks string) string {
		return strings.Repeat(`\`+marks[:1], len(marks))
	})
	return listNumber.ReplaceAllString(text, `$1\$2`)
}
