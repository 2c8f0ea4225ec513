package site

import (
	"fmt"
	"html/template"
	"maps"
	"slices"

	"tfrun/internal/page"
	"tfrun/internal/problem"
)

// views maps the word after tf-view to what generates it.
var views = map[string]viewFunc{
	"calls":        callsView,
	"coverage":     coverageView,
	"differences":  differencesView,
	"errors":       errorsView,
	"flowchart":    flowchartView,
	"matrix":       matrixView,
	"source":       sourceView,
	"pages":        pagesView,
	"side-by-side": sideBySideView,
}

// viewFunc generates one tf-view block. Views run concurrently.
type viewFunc func(v *viewContext) (fragment, error)

// viewContext is a tf-view block, its page and the whole site.
type viewContext struct {
	*builder
	Page *Page
	View *page.View
	// ordinal numbers the views of the page from 1.
	ordinal int
}

// errorf returns a problem at the block's fence.
func (v *viewContext) errorf(format string, args ...any) error {
	return problem.At(v.Page.Page.Path, v.View.Line, format, args...)
}

// id returns a prefix for element ids that is unique in the page.
func (v *viewContext) id() string { return fmt.Sprintf("_view%d", v.ordinal) }

func (v *viewContext) render() (fragment, error) {
	generate, ok := views[v.View.Kind]
	if !ok {
		return fragment{}, v.errorf("there is no view %q%s", v.View.Kind,
			problem.Suggest(v.View.Kind, slices.Sorted(maps.Keys(views))))
	}
	return generate(v)
}

// fragment is a piece of a page in each form that the site needs.
type fragment struct {
	HTML     template.HTML
	Markdown string
	Search   []searchEntry
	// Headings go into the page's table of contents.
	Headings []heading
	// Pages are further pages that come with this piece.
	Pages []generated
	// Drawings stand in HTML as placeholders; see place.
	Drawings []drawing
	// Sources names the Go declarations that HTML links to; see sourceAnchor.
	Sources []string
}

// include adds to f all that another fragment brings beside its text.
func (f *fragment) include(other fragment) {
	f.Search = append(f.Search, other.Search...)
	f.Headings = append(f.Headings, other.Headings...)
	f.Pages = append(f.Pages, other.Pages...)
	f.Drawings = append(f.Drawings, other.Drawings...)
	f.Sources = append(f.Sources, other.Sources...)
}

type heading struct {
	Level    int
	ID, Text string
}

// generated is a page without a Markdown file. It is not in the sidebar.
type generated struct {
	Slug, Title, Description string
	Body                     fragment
}
