package site

import (
	"html/template"
	"path"

	"tfrun/internal/problem"
)

// document is one HTML page of the site before it is wrapped in the shell.
type document struct {
	Slug, Title, Description string
	// Heading is the title as the page shows it, and HeadingID its anchor.
	Heading   template.HTML
	HeadingID string
	Body      fragment
	// page and run are nil for a generated page.
	page  *Page
	run   *renderedRun
	links []link
	// inserts holds the HTML of each placeholder in Body, by its escaped id.
	inserts map[string]string
	// pending is set when a diagram is left for the reader's browser to draw.
	pending bool
	// generated holds the documents that this one's views make.
	generated []*document
	// files holds the document's files once they are written; one from the cache
	// has them from the start. key is set for a page that is to be cached.
	files map[string][]byte
	key   string
}

func (g generated) document() *document {
	return &document{Slug: g.Slug, Title: g.Title, Heading: inlineCode(g.Title), Description: g.Description, Body: g.Body}
}

// withGenerated adds to docs the pages that their views generate, and an index
// for each directory that has none.
func (b *builder) withGenerated(docs []*document) ([]*document, error) {
	taken := map[string]bool{}
	for _, d := range docs {
		taken[d.Slug] = true
	}
	for s := range b.nav.all() {
		if taken[s.Slug] {
			continue
		}
		body, err := pageCards(s, nil, s.Slug)
		if err != nil {
			return nil, err
		}
		taken[s.Slug] = true
		docs = append(docs, generated{Slug: s.Slug, Title: s.Title, Body: body}.document())
	}
	for _, d := range docs {
		for _, g := range d.Body.Pages {
			d.generated = append(d.generated, g.document())
		}
		for _, g := range d.generated {
			if taken[g.Slug] {
				b.problems = append(b.problems, problem.At(d.page.Page.Path, 0,
					"a view of this page generates the page %s, which exists already", g.Slug))
				continue
			}
			taken[g.Slug] = true
			docs = append(docs, g)
		}
	}
	return docs, nil
}

// writeAll emits every file that is not copied.
func (b *builder) writeAll(docs []*document) error {
	if err := b.writeAssets(docs); err != nil {
		return err
	}
	if err := b.each(len(docs), func(i int) error { return b.write(docs[i]) }); err != nil {
		return err
	}
	if err := b.writeSearchIndex(docs); err != nil {
		return err
	}
	b.writeSitemap(docs)
	b.writeLLMs(docs)
	return b.writeNotFound()
}

func (b *builder) write(d *document) error {
	if d.files == nil {
		html, err := b.wrap(d)
		if err != nil {
			return err
		}
		d.files = map[string][]byte{htmlPath(d.Slug): d.expand(html), d.markdownPath(): []byte(d.markdownCopy())}
		if d.run != nil && d.run.JSON != nil {
			d.files[path.Join(d.Slug, "trace.json")] = d.run.JSON
		}
	}
	for name, data := range d.files {
		b.emit(name, data)
	}
	return nil
}
