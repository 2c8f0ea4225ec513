package page

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"tfrun/internal/problem"
	"tfrun/internal/textfile"
)

var markdown = goldmark.New(
	goldmark.WithExtensions(extension.GFM),
	goldmark.WithParserOptions(parser.WithHeadingAttribute()),
).Parser()

// reader is the state of reading one page.
type reader struct {
	page     *Page
	problems problem.List
	// starts holds the offset in the source of each line.
	starts []int

	headings []*heading
	// under maps a step to the heading above it.
	under     map[*Step]*heading
	scenario  string
	scenarios map[string]*scenarioState
}

// Parse reads the page whose file, relative to the project, is path. Its error
// holds all of the page's problems.
func Parse(path, slug string, src []byte) (*Page, error) {
	source, err := textfile.Decode(path, src)
	if err != nil {
		return nil, err
	}
	p := &Page{Path: path, Slug: slug, Source: source}
	r := &reader{page: p, under: map[*Step]*heading{}, scenario: "main", scenarios: map[string]*scenarioState{}}
	r.readFrontMatter()
	offset := 0
	for line := range bytes.Lines(p.Source) {
		r.starts = append(r.starts, offset)
		offset += len(line)
		if excess := excessIn(line); excess != "" {
			return nil, problem.At(path, len(r.starts), "this line has more than the limit of %s", excess)
		}
	}

	p.Doc = markdown.Parse(text.NewReader(p.Source))
	for _, block := range leafBlocks(p.Doc) {
		switch block := block.(type) {
		case *ast.Heading:
			r.readHeading(block)
		case *ast.FencedCodeBlock:
			r.readFence(block)
		default:
			r.findLostFence(block)
		}
		if len(p.Steps) > MaxSteps {
			return nil, problem.At(path, p.Steps[MaxSteps].Line, "the page has more than the limit of %d steps; split it", MaxSteps)
		}
	}
	r.assignNames()
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	if len(r.headings) > 0 {
		p.Title = cmp.Or(p.Title, r.headings[0].text)
	}
	p.Title = cmp.Or(p.Title, titleFromSlug(slug))
	return p, nil
}

// leafBlocks returns the blocks that hold lines of text, in the page's order.
func leafBlocks(n ast.Node) []ast.Node {
	var blocks []ast.Node
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		switch n.(type) {
		case *ast.Heading, *ast.FencedCodeBlock, *ast.CodeBlock, *ast.HTMLBlock, *ast.Paragraph, *ast.TextBlock:
			if entering {
				blocks = append(blocks, n)
			}
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

func titleFromSlug(slug string) string {
	if slug == "" {
		return "Home"
	}
	name := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(slug)))
	return strings.ToUpper(string(name[:1])) + string(name[1:])
}

func (r *reader) errorf(line int, format string, args ...any) {
	r.problems.Add(r.page.Path, line, format, args...)
}

// lineAt returns the line that holds an offset in the source.
func (r *reader) lineAt(offset int) int {
	n, _ := slices.BinarySearch(r.starts, offset+1)
	return n
}

// sourceLine returns a line of the source, or nothing beyond its end.
func (r *reader) sourceLine(n int) string {
	if n > len(r.starts) {
		return ""
	}
	line, _, _ := bytes.Cut(r.page.Source[r.starts[n-1]:], []byte("\n"))
	return string(line)
}

// lines returns a block's lines without the markers of the lists and quotes
// around it.
func (r *reader) lines(block ast.Node) []Text {
	lines := make([]Text, block.Lines().Len())
	for i := range lines {
		segment := block.Lines().At(i)
		lines[i] = Text{strings.TrimSuffix(string(segment.Value(r.page.Source)), "\n"), r.lineAt(segment.Start)}
	}
	return lines
}

func isBlank(line Text) bool { return strings.TrimSpace(line.Text) == "" }

func join(lines []Text) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(line.Text + "\n")
	}
	return b.String()
}
