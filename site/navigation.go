package site

import (
	"cmp"
	"iter"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// section is a page in the tree of the site. The root is the home page.
type section struct {
	Slug, Title, Label, Description string
	Children                        []*section

	order int
	// place is the index in the parent's Children.
	place                  int
	parent, previous, next *section
	// bySlug holds the whole tree. Only the root has it.
	bySlug map[string]*section
}

// newNavigation arranges pages by their directories and their order.
func newNavigation(pages []Page, title string) *section {
	root := &section{Title: cmp.Or(title, "Documentation"), Label: "Home"}
	root.bySlug = map[string]*section{"": root}
	for _, p := range pages {
		s := root.add(p.Page.Slug)
		s.Title, s.Description = cmp.Or(p.Page.Title, s.Title), p.Page.Description
		if s != root {
			s.Label = s.Title
		}
		s.Label = cmp.Or(p.Page.Label, s.Label)
		if p.Page.Order != nil {
			s.order = *p.Page.Order
		}
	}
	for _, s := range root.bySlug {
		slices.SortFunc(s.Children, func(a, b *section) int {
			return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Slug, b.Slug))
		})
		for i, child := range s.Children {
			child.place = i
		}
	}
	var previous *section
	for s := range root.all() {
		if s.previous = previous; previous != nil {
			previous.next = s
		}
		previous = s
	}
	return root
}

// add returns the section of a slug, making it and its parents if need be.
func (s *section) add(slug string) *section {
	if found := s.bySlug[slug]; found != nil {
		return found
	}
	name := capitalize(strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(slug)))
	added := &section{Slug: slug, Title: name, Label: name, order: math.MaxInt, parent: s.add(directory(slug))}
	added.parent.Children = append(added.parent.Children, added)
	s.bySlug[slug] = added
	return added
}

// nearest returns the section of a slug or, for a generated page, the one above.
func (s *section) nearest(slug string) *section {
	for s.bySlug[slug] == nil {
		slug = directory(slug)
	}
	return s.bySlug[slug]
}

// all yields s and everything below it in reading order.
func (s *section) all() iter.Seq[*section] {
	return func(yield func(*section) bool) { s.walk(yield) }
}

func (s *section) walk(yield func(*section) bool) bool {
	return yield(s) && !slices.ContainsFunc(s.Children, func(c *section) bool { return !c.walk(yield) })
}

// link returns a link to s as seen from a page, or nil if s is.
func (s *section) link(slug string) *navItem {
	if s == nil {
		return nil
	}
	return &navItem{Label: s.Title, Href: href(slug, s.Slug, "")}
}

func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
