package page

import (
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

var validName = regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_.-]{0,99}$`)

const nameRule = "use at most 100 letters, digits, dashes, underscores and dots"

type heading struct {
	node *ast.Heading
	text string
	// id is the one that the author gave with {#id}, if any.
	id   string
	line int
}

func (r *reader) readHeading(node *ast.Heading) {
	h := &heading{node: node, text: plainText(node, r.page.Source), line: r.lineAt(max(node.Pos(), 0))}
	if id, ok := node.AttributeString("id"); ok {
		text, _ := id.([]byte)
		if h.id = string(text); !validName.MatchString(h.id) {
			r.errorf(h.line, "%q cannot be a heading's id: %s", h.id, nameRule)
		}
	}
	node.RemoveAttributes()
	r.headings = append(r.headings, h)
}

// plainText returns what a reader sees of a node's inline content.
func plainText(n ast.Node, source []byte) string {
	var b strings.Builder
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Text:
			if text := n.Value(source); n.IsRaw() {
				b.Write(text)
			} else {
				b.WriteString(html.UnescapeString(string(util.UnescapePunctuations(text))))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				b.WriteByte(' ')
			}
		case *ast.AutoLink:
			b.Write(n.Label(source))
		}
		return ast.WalkContinue, nil
	})
	return strings.Join(strings.Fields(b.String()), " ")
}

// anchor makes an id of a heading as GitHub does, so that links to it work
// there too.
func anchor(text string) string {
	return strings.Map(func(c rune) rune {
		switch {
		case c == ' ' || c == '-':
			return '-'
		case c == '_' || unicode.In(c, unicode.L, unicode.M, unicode.N):
			return unicode.ToLower(c)
		}
		return -1
	}, text)
}

// assignNames gives each heading and step an anchor of its own. Those that the
// author chose come first, so that rewording a heading never renames a step
// that has a name.
func (r *reader) assignNames() {
	taken := map[string]int{}
	claim := func(name string, line int) {
		if first, again := taken[name]; again {
			r.errorf(max(line, first), "the name %q is already used on line %d", name, min(line, first))
		}
		taken[name] = line
	}
	ordinals := map[string]int{}
	free := func(base string, firstOrdinal int) string {
		name := base
		for _, used := taken[name]; used; _, used = taken[name] {
			name = base + "-" + strconv.Itoa(firstOrdinal+ordinals[base])
			ordinals[base]++
		}
		taken[name] = 0
		return name
	}

	for _, h := range r.headings {
		if h.id != "" {
			claim(h.id, h.line)
		}
	}
	for _, step := range r.page.Steps {
		if step.Named {
			claim(step.Name, step.Line)
		}
	}
	for _, h := range r.headings {
		id := h.id
		if id == "" {
			id = free(cmp.Or(anchor(h.text), "section"), 1)
		}
		h.node.SetAttributeString("id", []byte(id))
	}
	clear(ordinals)
	for _, step := range r.page.Steps {
		if !step.Named {
			step.Name = free(defaultName(r.under[step], step.Command), 2)
		}
	}
}

func defaultName(h *heading, command string) string {
	if h == nil {
		return anchor(command)
	}
	const longest = 80
	base := []rune(anchor(cmp.Or(h.id, h.text)))
	base = base[:min(len(base), longest)]
	return strings.TrimLeft(strings.TrimRight(string(base), "-")+"-"+anchor(command), "-")
}
