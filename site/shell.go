package site

import (
	"html/template"
	"net/url"
	"path"
	"slices"
	"strings"
)

// shell is what the template "page" shows around a document.
type shell struct {
	*document
	Site string
	// Root leads from the page to the top of the site.
	Root string
	// Base and Inline are set on the 404 page, which is served under any path.
	Inline         *inlineAssets
	Base           string
	Canonical      string
	Style, Script  string
	Theme          template.JS
	Sidebar        []navItem
	Crumbs         []navItem
	Contents       []heading
	Previous, Next *navItem
	Sources        []*goSource
	Engine         string
	// File is the page's source, by which a preview places its problems.
	File     string
	Markdown string
	Mermaid  []script
}

func (b *builder) newShell(d *document) *shell {
	s := &shell{
		document: d, Site: b.Config.Title, Root: relative(d.Slug, "", ""),
		Style: stylesheet().url(), Script: pageScript().url(), Theme: themeScript(),
		Sidebar: b.nav.sidebar(d.Slug),
	}
	if d.pending {
		s.Mermaid = b.mermaidScripts(s.Root)
	}
	return s
}

// wrap returns the whole HTML file of a document.
func (b *builder) wrap(d *document) ([]byte, error) {
	s := b.newShell(d)
	s.Markdown = relative(d.Slug, d.markdownPath(), "")
	if b.Config.URL != "" {
		s.Canonical = b.publicURL(d.Slug)
	}
	above := b.nav.nearest(d.Slug)
	if above.Slug == d.Slug {
		s.Previous, s.Next = above.previous.link(d.Slug), above.next.link(d.Slug)
		above = above.parent
	}
	for ; above != nil && above != b.nav; above = above.parent {
		s.Crumbs = slices.Insert(s.Crumbs, 0, navItem{Label: above.Label, Href: href(d.Slug, above.Slug, "")})
	}
	for _, h := range d.Body.Headings {
		if h.Level == 2 || h.Level == 3 {
			s.Contents = append(s.Contents, h)
		}
	}
	if d.page != nil {
		s.File = d.page.Page.Path
	}
	if d.page != nil && d.page.Trace != nil && len(d.page.Page.Steps) > 0 {
		s.Engine = d.page.Trace.Engine.Title()
	}
	var err error
	if s.Sources, err = b.sources(d.Body.Sources); err != nil {
		return nil, err
	}
	return executeBytes("page", s)
}

// writeNotFound emits 404.html, unless the project has its own.
func (b *builder) writeNotFound() error {
	if b.static["404.html"] {
		return nil
	}
	body, err := execute("not-found", nil)
	if err != nil {
		return err
	}
	s := b.newShell(generated{Title: "Page not found", Body: fragment{HTML: body}}.document())
	s.Sidebar[0].Current = false
	s.Base, s.Inline = "/", inlined()
	if u, err := url.Parse(b.Config.URL); err == nil {
		s.Base = strings.TrimSuffix(path.Join("/", u.EscapedPath()), "/") + "/"
	}
	html, err := executeBytes("page", s)
	b.emit("404.html", html)
	return err
}

// publicURL returns where a page is published. It is a path from the top of the
// site if tfrun.yaml names no URL.
func (b *builder) publicURL(slug string) string {
	return b.publicFile(strings.TrimSuffix(htmlPath(slug), "index.html"))
}

func (b *builder) publicFile(name string) string {
	return strings.TrimSuffix(b.Config.URL, "/") + "/" + relative("", name, "")
}
