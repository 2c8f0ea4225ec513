package site

// A page's finished files are cached so that an edit of prose renders one page.
// They depend on the page's source and findings, and on the outline of the site:
// its configuration and static files, and of every page all but the prose. A
// view may read the source of the project's own providers, which no key covers,
// so such a page is never cached. Nor is anything from a build with problems.

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"maps"
	"slices"

	"tfrun/internal/cache"
	"tfrun/internal/config"
)

// finishedPage is what a Markdown page has become. Each page has one entry in the
// cache, which the next edit replaces.
type finishedPage struct {
	Key string
	// Documents holds the page's own, and then those that its views generate.
	Documents []finishedDocument
}

// finishedDocument is a document's files, and what the rest of a build reads of it.
type finishedDocument struct {
	Slug, Title, Description string
	Search                   []searchEntry
	Links                    []link
	Files                    map[string][]byte
}

// outline returns a hash of all that one page can learn of the others, or
// nothing if a trace has no key.
func (b *builder) outline() (string, error) {
	facts := []any{b.cache.tool, b.Config, slices.Sorted(maps.Keys(b.static))}
	for _, p := range b.Pages {
		if p.Trace != nil && p.TraceKey == "" {
			return "", nil
		}
		pg := p.Page
		facts = append(facts, pg.Path, pg.Slug, pg.Title, pg.Description, pg.Label, pg.Order, p.Trace != nil, p.TraceKey, p.Differences)
		for _, s := range pg.Steps {
			facts = append(facts, s.Name, s.Scenario, s.Title, s.Hidden, s.Command, s.Args)
		}
		for _, v := range pg.Views {
			facts = append(facts, v.Kind, v.Args, v.Body)
		}
	}
	data, err := json.Marshal(facts)
	return cache.Key(string(data)), err
}

func (b *builder) slot(p *Page) string { return cache.Key("page", b.Dir, p.Page.Path) }

// pageKey is empty for a page that may not be cached.
func (b *builder) pageKey(outline string, p *Page) (string, error) {
	compiled := func(p config.Provider) bool { return p.Package != "" }
	if outline == "" || len(p.Page.Views) > 0 && slices.ContainsFunc(slices.Collect(maps.Values(b.Config.Providers)), compiled) {
		return "", nil
	}
	findings, err := json.Marshal(p.Findings)
	return cache.Key(outline, string(p.Page.Source), string(findings)), err
}

// document renders a page, or finds it finished.
func (b *builder) document(outline string, p *Page) (*document, error) {
	key, err := b.pageKey(outline, p)
	if err != nil {
		return nil, err
	}
	var stored finishedPage
	if data, ok := b.cache.Get(b.slot(p)); !ok || key == "" || gob.NewDecoder(bytes.NewReader(data)).Decode(&stored) != nil || stored.Key != key {
		d, err := b.renderPage(p)
		if err == nil {
			d.key = key
		}
		return d, err
	}
	var docs []*document
	for _, f := range stored.Documents {
		docs = append(docs, &document{
			Slug: f.Slug, Title: f.Title, Description: f.Description, Body: fragment{Search: f.Search}, links: f.Links, files: f.Files,
		})
	}
	docs[0].page, docs[0].generated = p, docs[1:]
	return docs[0], nil
}

// keepFinished stores a newly rendered page, if all its diagrams were drawn.
func (b *builder) keepFinished(d *document) error {
	if d.key == "" {
		return nil
	}
	stored := finishedPage{Key: d.key}
	for _, part := range slices.Concat([]*document{d}, d.generated) {
		if part.pending {
			return nil
		}
		stored.Documents = append(stored.Documents, finishedDocument{part.Slug, part.Title, part.Description, part.Body.Search, part.links, part.files})
	}
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(stored)
	if err == nil {
		b.cache.Put(b.slot(d.page), buf.Bytes())
	}
	return err
}
