package site

import (
	"html/template"
	"strings"

	"tfrun/internal/words"
)

// Every page carries the sidebar, so it must not grow with the site.
const (
	// wholeSidebar is the most pages that the sidebar lists in full. A larger
	// site lists only the sections on the way to the current page.
	wholeSidebar = 100
	// sidebarSiblings is the most pages that it then lists of one section.
	sidebarSiblings = 40
)

// navItem is one link to a page.
type navItem struct {
	Label, Href   string
	Current, Open bool
	// Here marks the section above a generated page.
	Here     bool
	Children []navItem
}

// sidebar returns the links of the sidebar as seen from a page.
func (s *section) sidebar(slug string) []navItem {
	here := s.nearest(slug)
	way := map[*section]int{here: 0}
	for at := here; at.parent != nil; at = at.parent {
		way[at.parent] = at.place
	}
	whole := len(s.bySlug) <= wholeSidebar
	var list func(parent *section) []navItem
	list = func(parent *section) (items []navItem) {
		from, to := 0, len(parent.Children)
		if !whole {
			from = max(0, min(way[parent]-sidebarSiblings/2, to-sidebarSiblings))
			to = min(to, from+sidebarSiblings)
		}
		for _, c := range parent.Children[from:to] {
			item := navItem{Label: c.Label, Href: href(slug, c.Slug, ""), Current: c.Slug == slug, Here: c == here}
			if _, item.Open = way[c]; item.Open || whole {
				item.Children = list(c)
			}
			items = append(items, item)
		}
		if to-from < len(parent.Children) {
			items = append(items, navItem{Label: "All " + words.Count(len(parent.Children), "page"), Href: href(slug, parent.Slug, "")})
		}
		return items
	}
	home := navItem{Label: s.Label, Href: href(slug, "", ""), Current: slug == ""}
	items := append([]navItem{home}, list(s)...)
	if here == s && len(items) > 1 {
		items[1].Open = true
	}
	return items
}

// sidebarHTML is no template because every build writes it for every page, and
// a template would take a third of that build's time.
func sidebarHTML(items []navItem) template.HTML {
	var w strings.Builder
	writeSidebar(&w, items)
	return template.HTML(w.String())
}

func writeSidebar(w *strings.Builder, items []navItem) {
	w.WriteString("<ul>")
	for _, item := range items {
		link, label := `<a href="`+escape(item.Href)+`"`, escape(plain(item.Label))
		if item.Current {
			link += ` aria-current="page"`
		} else if item.Here {
			link += ` aria-current="true"`
		}
		if len(item.Children) == 0 {
			w.WriteString("<li>" + link + ">" + label + "</a></li>")
			continue
		}
		if w.WriteString("<li><details"); item.Open {
			w.WriteString(" open")
		}
		w.WriteString("><summary>" + label + "</summary>" + link + ">Overview</a>")
		writeSidebar(w, item.Children)
		w.WriteString("</details></li>")
	}
	w.WriteString("</ul>")
}
