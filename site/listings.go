package site

import (
	"fmt"
	"html"
	"strings"
)

func (b *builder) writeSitemap(docs []*document) {
	if b.static["sitemap.xml"] {
		return
	}
	var w strings.Builder
	w.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	w.WriteString(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` + "\n")
	for _, d := range b.inReadingOrder(docs) {
		fmt.Fprintf(&w, "<url><loc>%s</loc></url>\n", html.EscapeString(b.publicURL(d.Slug)))
	}
	w.WriteString("</urlset>\n")
	b.emit("sitemap.xml", []byte(w.String()))
}

// writeLLMs emits llms.txt, an index of the pages' Markdown copies.
func (b *builder) writeLLMs(docs []*document) {
	if b.static["llms.txt"] {
		return
	}
	var w strings.Builder
	fmt.Fprintf(&w, "# %s\n", oneLine(b.Config.Title))
	if b.nav.Description != "" {
		fmt.Fprintf(&w, "\n> %s\n", oneLine(b.nav.Description))
	}
	group := ""
	for _, d := range b.inReadingOrder(docs) {
		first, _, _ := strings.Cut(d.Slug, "/")
		next := "Pages"
		if top := b.nav.nearest(first); top != b.nav && len(top.Children) > 0 {
			next = top.Title
		}
		if next != group {
			group = next
			fmt.Fprintf(&w, "\n## %s\n\n", oneLine(group))
		}
		target := relative("", d.markdownPath(), "")
		if b.Config.URL != "" {
			target = b.publicFile(d.markdownPath())
		}
		fmt.Fprintf(&w, "- [%s](%s)", mdText(d.Title), target)
		if d.Description != "" {
			w.WriteString(": " + oneLine(d.Description))
		}
		w.WriteByte('\n')
	}
	b.emit("llms.txt", []byte(w.String()))
}

// inReadingOrder sorts docs as the sidebar does. A generated page follows the
// page above it.
func (b *builder) inReadingOrder(docs []*document) []*document {
	below := map[*section][]*document{}
	for _, d := range docs {
		s := b.nav.nearest(d.Slug)
		below[s] = append(below[s], d)
	}
	sorted := make([]*document, 0, len(docs))
	for s := range b.nav.all() {
		sorted = append(sorted, below[s]...)
	}
	return sorted
}
