package site

import (
	"bytes"
	"errors"
	"fmt"
	"html/template"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"tfrun/diagrams"
	"tfrun/internal/page"
)

// prose renders one page. It leaves the syntax tree as it is, so that a parsed
// page can be built again.
type prose struct {
	*builder
	doc      *document
	pg       *page.Page
	renderer renderer.Renderer
	// blocks replace the page's steps and views in its Markdown copy.
	blocks []replacement
	// found is the index in doc.Body.Search of the section being rendered.
	found int
	// views and diagrams count those met so far.
	views, diagrams int
}

func (b *builder) renderPage(p *Page) (*document, error) {
	pg := p.Page
	d := &document{Slug: pg.Slug, Title: pg.Title, Heading: inlineCode(pg.Title), Description: pg.Description, page: p}
	d.Body.Search = []searchEntry{{}}
	r := &prose{builder: b, doc: d, pg: pg}
	r.renderer = renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(html.NewRenderer(), 1000),
		// Aligning by style would write to the tree.
		util.Prioritized(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), 500),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(r, 100),
	))
	var err error
	if d.run, err = b.renderRun(p); err != nil {
		return nil, err
	}
	var buf bytes.Buffer
	if err := templates().ExecuteTemplate(&buf, "findings", p.findingsAt(nil)); err != nil {
		return nil, err
	}
	if err := r.renderer.Render(&buf, pg.Source, pg.Doc); err != nil {
		return nil, err
	}
	d.Body.HTML, d.Body.Markdown = template.HTML(buf.String()), replaceBlocks(pg.Source, r.blocks)
	return d, nil
}

// RegisterFuncs implements renderer.NodeRenderer.
func (r *prose) RegisterFuncs(reg renderer.NodeRendererFuncRegisterer) {
	for kind, render := range map[ast.NodeKind]func(ast.Node) (string, error){
		page.KindStep:           r.step,
		page.KindView:           r.view,
		ast.KindHeading:         r.heading,
		ast.KindFencedCodeBlock: r.codeBlock,
		ast.KindCodeBlock:       r.codeBlock,
		ast.KindBlockquote:      r.blockquote,
		ast.KindParagraph:       r.paragraph,
		ast.KindTextBlock:       r.textBlock,
		ast.KindLink:            r.link,
		ast.KindImage:           r.image,
		ast.KindHTMLBlock:       r.rawHTML,
		ast.KindRawHTML:         r.rawHTML,
		east.KindTable:          r.table,
		east.KindTaskCheckBox:   taskBox,
	} {
		reg.Register(kind, func(w util.BufWriter, _ []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			html, err := render(n)
			_, writeErr := w.WriteString(html)
			return ast.WalkSkipChildren, errors.Join(err, writeErr)
		})
	}
}

// from renders a node and the siblings after it.
func (r *prose) from(n ast.Node) (string, error) {
	var buf bytes.Buffer
	w := bufferWriter{&buf}
	for ; n != nil; n = n.NextSibling() {
		if err := r.renderer.Render(w, r.pg.Source, n); err != nil {
			return "", err
		}
	}
	return buf.String(), nil
}

// bufferWriter spares goldmark a buffer of its own for each node.
type bufferWriter struct{ *bytes.Buffer }

func (bufferWriter) Buffered() int { return 0 }
func (bufferWriter) Flush() error  { return nil }

func (r *prose) step(n ast.Node) (string, error) {
	node := n.(*page.StepNode)
	step, f := node.Step, r.doc.run.Steps[node.Index]
	r.doc.Body.include(f)
	r.blocks = append(r.blocks, replacement{step.Line, step.EndLine, f.Markdown})
	findings, err := execute("findings", r.doc.page.findingsAt(step))
	return fmt.Sprintf(`<div class="step" id="%s" data-lines="%d %d">%s%s</div>`+"\n",
		escape(step.Name), step.Line, step.EndLine, findings, placeholder(stepPlaceholder(node.Index))), err
}

func (r *prose) view(n ast.Node) (string, error) {
	view := n.(*page.ViewNode).View
	r.views++
	f, err := (&viewContext{builder: r.builder, Page: r.doc.page, View: view, ordinal: r.views}).render()
	if err != nil {
		return "", r.note(err)
	}
	r.doc.Body.include(f)
	r.blocks = append(r.blocks, replacement{view.Line, view.EndLine, f.Markdown})
	return string(f.HTML) + "\n", nil
}

func (r *prose) heading(n ast.Node) (string, error) {
	inner, err := r.from(n.FirstChild())
	level, text := n.(*ast.Heading).Level, r.text(n)
	var id string
	switch value, _ := n.AttributeString("id"); value := value.(type) {
	case []byte:
		id = string(value)
	case string:
		id = value
	}
	if level == 1 && n == r.pg.Doc.FirstChild() {
		r.doc.Heading, r.doc.HeadingID = template.HTML(inner), id
		return "", err
	}
	body := &r.doc.Body
	body.Headings = append(body.Headings, heading{Level: level, ID: id, Text: text})
	r.found = len(body.Search)
	body.Search = append(body.Search, searchEntry{Anchor: id, Title: text})
	return fmt.Sprintf(`<h%d id="%s">%s<a class="anchor" href="%s" aria-label="Link to this section"></a></h%[1]d>`+"\n",
		level, escape(id), inner, escape(relative("", "", id))), err
}

func (r *prose) codeBlock(n ast.Node) (string, error) {
	text, lang := string(n.Lines().Value(r.pg.Source)), ""
	if fenced, ok := n.(*ast.FencedCodeBlock); ok {
		lang = string(fenced.Language(r.pg.Source))
	}
	if strings.EqualFold(lang, "mermaid") {
		r.diagrams++
		id := fmt.Sprintf("_diagram%d", r.diagrams)
		return string(r.doc.Body.place(drawing{ID: id, Diagram: diagrams.Diagram{Text: text}, Line: r.line(n)})) + "\n", nil
	}
	r.index(text)
	return string(r.code(lang, "", text)) + "\n", nil
}

// index lets search find text under the heading above it.
func (r *prose) index(text string) { r.doc.Body.Search[r.found].Text += text + " " }

// line returns the line of the page on which a node starts.
func (r *prose) line(n ast.Node) int {
	for n.Pos() < 0 && n.Parent() != nil {
		n = n.Parent()
	}
	return r.lineAt(n.Pos())
}

func (r *prose) lineAt(offset int) int {
	return 1 + bytes.Count(r.pg.Source[:max(0, min(offset, len(r.pg.Source)))], []byte("\n"))
}
