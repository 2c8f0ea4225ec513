package diagrams

import (
	"encoding/json"
	"html"
	"strconv"
	"strings"
)

// Picture is a diagram after Render.
type Picture struct {
	// Err is set when Mermaid refused the text.
	Err *SyntaxError

	diagram Diagram
	key     string
	svg     string
}

// Drawn reports whether the picture needs nothing of the reader's browser.
func (p Picture) Drawn() bool { return p.svg != "" || p.diagram.Text == "" }

// HTML returns the picture for a page: its SVG or, unless it is Drawn, its text
// for Script to draw. All ids in it start with id, which must be unique in the
// page. The arrows of a generated diagram link to what href returns for their
// numbers; with a nil href they are no links.
func (p Picture) HTML(id string, href func(link int) string) string {
	if p.diagram.Text == "" {
		return ""
	}
	if p.svg == "" {
		return p.pending(id, href)
	}
	// draw.js leaves each link's number between two NULs, which no label holds.
	parts := strings.Split(strings.ReplaceAll(p.svg, p.key, html.EscapeString(id)), "\x00")
	for i := 1; i < len(parts); i += 2 {
		link, err := strconv.Atoi(parts[i])
		if parts[i] = ""; err == nil && href != nil {
			parts[i] = ` href="` + html.EscapeString(href(link)) + `"`
		}
	}
	return strings.Join(parts, "")
}

func (p Picture) pending(id string, href func(link int) string) string {
	hrefs := map[int]string{}
	for _, a := range p.diagram.arrows {
		if href != nil && a.Link != noLink {
			hrefs[a.Link] = href(a.Link)
		}
	}
	data, _ := json.Marshal(struct { // Strings and numbers always marshal.
		job
		Hrefs map[int]string `json:"hrefs"`
	}{job{ID: id, Title: p.diagram.Title, Arrows: p.diagram.arrows}, hrefs})
	// HTML drops a newline that directly follows <pre>.
	return `<pre class="dg-pending" tabindex="0" data-job="` + html.EscapeString(string(data)) + "\">\n" +
		html.EscapeString(p.diagram.Text) + "</pre>"
}
