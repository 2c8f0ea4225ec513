package site

import (
	"fmt"
	stdhtml "html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

var alertMarker = regexp.MustCompile(`(?i)^\[!(note|tip|important|warning|caution)\]\s*$`)

// alert returns the kind of a GitHub alert, if n is the paragraph that opens one.
func (r *prose) alert(n ast.Node) string {
	if n == nil || n.Kind() != ast.KindParagraph || n.Parent().Kind() != ast.KindBlockquote ||
		n.PreviousSibling() != nil || n.Lines().Len() == 0 {
		return ""
	}
	first := n.Lines().At(0)
	if m := alertMarker.FindSubmatch(first.Value(r.pg.Source)); m != nil {
		return strings.ToLower(string(m[1]))
	}
	return ""
}

func (r *prose) blockquote(n ast.Node) (string, error) {
	inner, err := r.from(n.FirstChild())
	if kind := r.alert(n.FirstChild()); kind != "" {
		return fmt.Sprintf(`<div class="alert %s" role="note"><p class="alert-title">%s</p>%s</div>`+"\n", kind, capitalize(kind), inner), err
	}
	return "<blockquote>" + inner + "</blockquote>\n", err
}

func (r *prose) paragraph(n ast.Node) (string, error) {
	first := n.FirstChild()
	if r.alert(n) != "" {
		for end := n.Lines().At(0).Stop; first != nil; first = first.NextSibling() {
			if text, ok := first.(*ast.Text); !ok || text.Segment.Start >= end {
				break
			}
		}
		if first == nil {
			return "", nil
		}
	}
	for c := first; c != nil; c = c.NextSibling() {
		r.doc.Body.Search[r.found].Text += r.text(c)
	}
	r.index("")
	inner, err := r.from(first)
	return "<p>" + inner + "</p>\n", err
}

// textBlock renders the paragraph of a tight list.
func (r *prose) textBlock(n ast.Node) (string, error) {
	r.index(r.text(n))
	return r.from(n.FirstChild())
}

func (r *prose) table(n ast.Node) (string, error) {
	r.index(r.text(n))
	inner, err := r.from(n.FirstChild())
	// A heading with no text says nothing to a screen reader.
	inner = strings.ReplaceAll(inner, "<th></th>", "<td></td>")
	return `<div class="scroll" tabindex="0"><table>` + inner + "</table></div>\n", err
}

func taskBox(n ast.Node) (string, error) { //nolint:unparam // All renderers have this type.
	if n.(*east.TaskCheckBox).IsChecked {
		return `<input type="checkbox" aria-label="Done" checked disabled> `, nil
	}
	return `<input type="checkbox" aria-label="Not done" disabled> `, nil
}

func (r *prose) link(n ast.Node) (string, error) {
	l := n.(*ast.Link)
	inner, err := r.from(n.FirstChild())
	return `<a href="` + r.url(unescape(l.Destination), r.line(n)) + `"` + titleAttribute(l.Title) + ">" + inner + "</a>", err
}

func (r *prose) image(n ast.Node) (string, error) {
	img := n.(*ast.Image)
	return fmt.Sprintf(`<img src="%s" alt="%s"%s loading="lazy">`,
		r.url(unescape(img.Destination), r.line(n)), escape(r.text(n)), titleAttribute(img.Title)), nil
}

// url returns the value of an href or src attribute for what an author wrote.
func (r *prose) url(written string, line int) string {
	// A browser ignores these characters where it reads a URL's scheme.
	bare := strings.Map(func(c rune) rune {
		if c <= ' ' {
			return -1
		}
		return c
	}, strings.ToLower(written))
	if html.IsDangerousURL([]byte(bare)) {
		return ""
	}
	return escape(r.resolve(r.doc, written, line))
}

func titleAttribute(title []byte) string {
	if len(title) == 0 {
		return ""
	}
	return ` title="` + escape(unescape(title)) + `"`
}

// unescape resolves Markdown's backslashes and entities.
func unescape(text []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text))))
}

// text returns the words of a node without their markup.
func (r *prose) text(n ast.Node) string {
	var w strings.Builder
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // The visitor never fails.
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			if n.IsRaw() {
				w.Write(n.Value(r.pg.Source))
			} else {
				w.WriteString(unescape(n.Value(r.pg.Source)))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				w.WriteByte(' ')
			}
		case *ast.String:
			w.WriteString(stdhtml.UnescapeString(string(n.Value)))
		case *ast.AutoLink:
			w.Write(n.Label(r.pg.Source))
		case *east.TableCell:
			w.WriteByte(' ')
		}
		return ast.WalkContinue, nil
	})
	return w.String()
}
