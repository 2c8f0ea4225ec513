package site

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
)

// pagesView lists the pages of a section: by default those below this page or,
// where there are none, those beside it.
func pagesView(v *viewContext) (fragment, error) {
	pg := v.Page.Page
	s := v.nav.nearest(pg.Slug)
	switch args := v.View.Args; {
	case len(args) > 1:
		return fragment{}, v.errorf("tf-view pages takes at most one directory")
	case len(args) == 1:
		name := strings.Trim(args[0], "/")
		if s = v.nav.bySlug[path.Join(directory(markdownPath(pg, pg.Slug)), name)]; s == nil {
			s = v.nav.bySlug[name]
		}
		if s == nil {
			return fragment{}, v.errorf("there is no section %q%s", args[0], problem.Suggest(name, slices.Sorted(maps.Keys(v.nav.bySlug))))
		}
	case len(s.Children) == 0 && s.parent != nil:
		s = s.parent
	}
	return pageCards(s, pg, pg.Slug)
}

// pageCards lists the children of a section on the page from, which is nil if
// that page is generated.
func pageCards(s *section, from *page.Page, slug string) (fragment, error) {
	type card struct{ Title, Description, Href string }
	var cards []card
	var md strings.Builder
	for _, c := range s.Children {
		if c.Slug == slug {
			continue
		}
		cards = append(cards, card{c.Title, c.Description, href(slug, c.Slug, "")})
		fmt.Fprintf(&md, "- [%s](%s)", mdText(c.Title), markdownHref(from, slug, c.Slug, ""))
		if c.Description != "" {
			md.WriteString(": " + oneLine(c.Description))
		}
		md.WriteByte('\n')
	}
	html, err := execute("cards", cards)
	return fragment{HTML: html, Markdown: md.String()}, err
}
