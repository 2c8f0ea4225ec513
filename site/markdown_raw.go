package site

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// Raw HTML is limited to elements that leave a browser reading what follows as
// ordinary HTML. Inside a script, a comment or an attribute that is left open,
// the escaping of a step's values would no longer keep them text.
var (
	rawElements = strings.Fields(`a abbr b blockquote br caption cite code dd del details dfn div dl dt em
		figcaption figure h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp small span strong sub summary
		sup table tbody td tfoot th thead tr u ul var wbr`)
	rawAttributes = strings.Fields(`align alt class colspan dir height href id lang open rowspan scope src start title width`)
)

// rawHTML passes the plain tags of an author's HTML, drops its comments and
// shows the rest as text.
func (r *prose) rawHTML(n ast.Node) (string, error) {
	var raw []byte
	switch n := n.(type) {
	case *ast.RawHTML:
		raw = n.Segments.Value(r.pg.Source)
	case *ast.HTMLBlock:
		raw = n.Lines().Value(r.pg.Source)
		if n.HasClosure() {
			raw = slices.Concat(raw, n.ClosureLine.Value(r.pg.Source))
		}
	}
	var w strings.Builder
	tokens := html.NewTokenizer(bytes.NewReader(raw))
	for line := r.line(n); ; {
		kind := tokens.Next()
		written := string(tokens.Raw())
		switch token := tokens.Token(); {
		case kind == html.ErrorToken:
			return w.String() + escape(written), nil
		case kind == html.CommentToken:
		case kind == html.TextToken:
			r.index(token.Data)
			w.WriteString(escape(token.Data))
		case kind == html.DoctypeToken || !slices.Contains(rawElements, token.Data):
			w.WriteString(escape(written))
		case kind == html.EndTagToken:
			w.WriteString("</" + token.Data + ">")
		default:
			w.WriteString("<" + token.Data + r.attributes(token, line) + ">")
		}
		line += strings.Count(written, "\n")
	}
}

func (r *prose) attributes(token html.Token, line int) string {
	var w strings.Builder
	for _, a := range token.Attr {
		switch {
		case a.Key == "href" || a.Key == "src":
			w.WriteString(" " + a.Key + `="` + r.url(a.Val, line) + `"`)
		case a.Key == "name" && token.Data == "a":
			w.WriteString(` id="` + escape(a.Val) + `"`)
		case slices.Contains(rawAttributes, a.Key):
			w.WriteString(" " + a.Key + `="` + escape(a.Val) + `"`)
		}
	}
	return w.String()
}
