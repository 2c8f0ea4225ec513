package site

import (
	"bytes"
	"html/template"
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"tfrun/internal/words"
)

// lineBreak matches what only lays out a template's source. Dropping it keeps
// pages small; a template that needs a space there writes it within a line.
var lineBreak = regexp.MustCompile(`\s*\n\s*`)

var templates = sync.OnceValue(func() *template.Template {
	all := template.New("").Funcs(template.FuncMap{
		"count":      words.Count,
		"inlineCode": inlineCode,
		"plain":      plain,
		"value":      valueHTML,
		"diff":       diffHTML,
		"sidebar":    sidebarHTML,
		"source":     sourceAnchor,
	})
	for _, name := range must(fs.Glob(embedded, "templates/*.html")) {
		template.Must(all.New(name).Parse(lineBreak.ReplaceAllString(string(must(embedded.ReadFile(name))), "")))
	}
	return all
})

// execute renders one of the templates that templates/*.html define.
func execute(name string, data any) (template.HTML, error) {
	html, err := executeBytes(name, data)
	return template.HTML(html), err
}

func executeBytes(name string, data any) ([]byte, error) {
	var buf bytes.Buffer
	err := templates().ExecuteTemplate(&buf, name, data)
	return buf.Bytes(), err
}

// escape makes text safe in an element and in a quoted attribute.
var escape = template.HTMLEscapeString

// inlineCode escapes text and sets what stands between backticks as code.
func inlineCode(text string) template.HTML {
	var w strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed {
			return template.HTML(w.String() + escape(text))
		}
		w.WriteString(escape(before) + "<code>" + escape(code) + "</code>")
		text = after
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
