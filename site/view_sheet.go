package site

import (
	"fmt"
	"html/template"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"tfrun/internal/page"
)

// sheet writes a view as HTML and as Markdown at once, so that the two agree.
type sheet struct {
	fragment
	// page is nil for a generated page.
	page *page.Page
	slug string
	// level is that of the heading above the view.
	level int
	// prefix starts the anchors of a view that is not the first of its kind in the page.
	prefix   string
	taken    map[string]bool
	html, md strings.Builder
}

// span is a piece of running text.
type span struct {
	// text may have code between backticks, unless it is code or literal.
	text          string
	code, literal bool
	// to is where it links, and name what a screen reader calls that link.
	to   *target
	name string
}

type target struct{ slug, anchor string }

func textSpan(format string, args ...any) span { return span{text: fmt.Sprintf(format, args...)} }
func codeSpan(text string) span                { return span{text: text, code: true} }

func (s span) link(slug, anchor string) span {
	s.to = &target{slug, anchor}
	return s
}

// listed puts commas between spans.
func listed[T any](items []T, each func(T) span) []span {
	var all []span
	for i, item := range items {
		if i > 0 {
			all = append(all, textSpan(", "))
		}
		all = append(all, each(item))
	}
	return all
}

func newSheet(slug string) *sheet { return &sheet{slug: slug, level: 1, taken: map[string]bool{}} }

// sheet returns the sheet of the view, which knows the anchors of its page.
func (v *viewContext) sheet() *sheet {
	pg := v.Page.Page
	s := newSheet(pg.Slug)
	s.page = pg
	for _, step := range pg.Steps {
		s.taken[step.Name] = true
	}
	above := true
	_ = ast.Walk(pg.Doc, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // The visitor never fails.
		switch n := n.(type) {
		case *page.ViewNode:
			above = above && n.View != v.View
			if entering && above && n.View.Kind == v.View.Kind {
				s.prefix = fmt.Sprintf("%d-", v.ordinal)
			}
		case *ast.Heading:
			if id, ok := n.AttributeString("id"); ok {
				s.taken[fmt.Sprintf("%s", id)] = true
			}
			if above {
				s.level = n.Level
			}
		}
		return ast.WalkContinue, nil
	})
	return s
}

func (s *sheet) done() fragment {
	s.HTML, s.Markdown = template.HTML(s.html.String()), strings.TrimSuffix(s.md.String(), "\n")
	return s.fragment
}

// anchor returns an id that is made of the words of text and new to the page.
func (s *sheet) anchor(text string) string {
	base := s.prefix + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "-")
	id := base
	for n := 1; id == "" || s.taken[id]; n++ {
		id = fmt.Sprintf("%s-%d", base, n)
	}
	s.taken[id] = true
	return id
}

func (s *sheet) spans(spans []span) {
	for _, sp := range spans {
		var html, md string
		switch text := strings.ReplaceAll(sp.text, "\n", " "); {
		case sp.code:
			html, md = "<code>"+escape(text)+"</code>", mdCode(text)
		case sp.literal:
			html, md = escape(text), mdLiteral.Replace(text)
		default:
			html, md = string(inlineCode(text)), mdWords(text)
		}
		if sp.to != nil {
			name := ""
			if sp.name != "" {
				name = ` aria-label="` + escape(sp.name) + `"`
			}
			html = `<a href="` + escape(href(s.slug, sp.to.slug, sp.to.anchor)) + `"` + name + ">" + html + "</a>"
			md = "[" + md + "](" + markdownHref(s.page, s.slug, sp.to.slug, sp.to.anchor) + ")"
		}
		s.html.WriteString(html)
		s.md.WriteString(md)
	}
}

var mdLiteral = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, "&", `\&`, "|", `\|`)

func mdCode(text string) string {
	ticks, pad := "`", ""
	for strings.Contains(text, ticks) {
		ticks, pad = ticks+"`", " "
	}
	return ticks + pad + text + pad + ticks
}

// mdWords is inlineCode for Markdown.
func mdWords(text string) string {
	before, rest, _ := strings.Cut(text, "`")
	code, after, closed := strings.Cut(rest, "`")
	if !closed {
		return mdLiteral.Replace(text)
	}
	return mdLiteral.Replace(before) + mdCode(code) + mdWords(after)
}

// both writes markup that differs between the two forms.
func (s *sheet) both(html, md string) {
	s.html.WriteString(html)
	s.md.WriteString(md)
}

func (s *sheet) paragraph(spans ...span) {
	s.both("<p>", "")
	s.spans(spans)
	s.both("</p>\n", "\n\n")
}

// heading writes one that lies depth levels below the view, and returns its anchor.
func (s *sheet) heading(depth int, title span) string {
	level, id := min(6, s.level+depth), s.anchor(title.text)
	s.Headings = append(s.Headings, heading{Level: level, ID: id, Text: plain(title.text)})
	s.both(fmt.Sprintf(`<h%d id="%s">`, level, escape(id)), strings.Repeat("#", level)+" ")
	s.spans([]span{title})
	s.both(fmt.Sprintf("</h%d>\n", level), "\n\n")
	return id
}

func (s *sheet) list(items [][]span) {
	s.both("<ul>", "")
	for _, item := range items {
		s.both("<li>", "- ")
		s.spans(item)
		s.both("</li>", "\n")
	}
	s.both("</ul>\n", "\n")
}

// row is the cells of a row of a table. One cell alone heads a group of rows.
type row [][]span

func phrase(spans ...span) []span { return spans }

// table writes a table whose first column names the rows. The class picks its
// layout in views.css.
func (s *sheet) table(class string, head row, rows []row) {
	s.both(`<div class="scroll" tabindex="0"><table class="view-table `+class+`"><thead><tr>`, "|")
	for _, c := range head {
		s.cell(`<th scope="col"><span>`, c, "</span></th>")
	}
	s.both("</tr></thead><tbody>", "\n|"+strings.Repeat("---|", len(head))+"\n")
	for n, r := range rows {
		if len(r) == 1 && n > 0 {
			s.both("</tbody><tbody>", "")
		}
		s.both("<tr>", "|")
		if len(r) == 1 {
			s.cell(fmt.Sprintf(`<th scope="rowgroup" colspan="%d"><span>`, len(head)), r[0], "</span></th>")
			s.both("", strings.Repeat(" |", len(head)-1))
		} else {
			s.cell(`<th scope="row">`, r[0], "</th>")
		}
		for _, c := range r[1:] {
			s.cell("<td>", c, "</td>")
		}
		s.both("</tr>", "\n")
	}
	s.both("</tbody></table></div>\n", "\n")
}

var barePipe = strings.NewReplacer(`\|`, `\|`, "|", `\|`)

func (s *sheet) cell(open string, spans []span, end string) {
	// In a table a pipe ends the cell even inside code.
	inner := sheet{page: s.page, slug: s.slug}
	inner.spans(spans)
	s.both(open+inner.html.String()+end, " "+barePipe.Replace(inner.md.String())+" |")
}

func header(titles ...string) row {
	r := make(row, len(titles))
	for i, title := range titles {
		r[i] = phrase(span{text: title})
	}
	return r
}

// folded writes what a reader opens on demand. Markdown has it in the open.
func (s *sheet) folded(summary string, write func()) {
	s.both(`<details class="view-more"><summary>`+escape(summary)+"</summary>", mdLiteral.Replace(summary)+":\n\n")
	write()
	s.both("</details>\n", "")
}

// quotation writes text as a program printed it.
func (s *sheet) quotation(text string) {
	s.both(`<pre class="view-quote">`+escape(text)+"</pre>\n", strings.TrimRight(fence("text", text), "\n")+"\n\n")
}
