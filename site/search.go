package site

import (
	"encoding/json"
	"strings"
)

// searchEntry is a place in a page that search can find.
type searchEntry struct {
	// Anchor and Title are empty for the top of the page.
	Anchor, Title, Text string
	// Names are RPCs and methods. Most occur in every step, so each is found
	// only at the first place that has it.
	Names []string
}

// searchPage is a page in the index, as assets/js/search reads it.
type searchPage struct {
	URL     string `json:"url"`
	Title   string `json:"title"`
	Label   string `json:"label"`
	Section string `json:"section"`
	// Entries are each an anchor, a title and a text.
	Entries [][3]string `json:"entries"`
}

// writeSearchIndex emits the index as a script, since a page that is opened
// from disk may load a script but not fetch a file.
func (b *builder) writeSearchIndex(docs []*document) error {
	index := make([]searchPage, 0, len(docs))
	named := map[string]bool{}
	for _, d := range b.inReadingOrder(docs) {
		p := searchPage{URL: href("", d.Slug, ""), Title: plain(d.Title), Entries: [][3]string{{"", "", plain(d.Description)}}}
		if s := b.nav.bySlug[d.Slug]; s != nil && s.Label != s.Title {
			p.Label = s.Label
		}
		if above := b.nav.nearest(directory(d.Slug)); above != b.nav {
			p.Section = plain(above.Label)
		}
		for _, e := range d.Body.Search {
			for _, name := range e.Names {
				if !named[name] {
					named[name], e.Text = true, e.Text+" "+name
				}
			}
			if e.Anchor == "" {
				p.Entries[0][2] = oneLine(p.Entries[0][2] + " " + e.Text)
			} else {
				p.Entries = append(p.Entries, [3]string{e.Anchor, plain(e.Title), oneLine(e.Text)})
			}
		}
		index = append(index, p)
	}
	data, err := json.Marshal(index)
	if err != nil {
		return err
	}
	b.emit("assets/search.js", searchScript("const pages = "+string(data)+";\n"))
	return nil
}

// plain drops the backticks of a title or description.
func plain(text string) string { return strings.ReplaceAll(text, "`", "") }
