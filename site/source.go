package site

import (
	"html/template"
	"path"
	"slices"
	"sync"

	"tfrun/internal/gosource"
)

// goSource is a declaration of a provider. A page holds each once, however many
// of its calls ran it.
type goSource struct {
	Name string
	HTML template.HTML
}

// sourceAnchor returns the anchor of a declaration that fragment.Sources names.
func sourceAnchor(name string) string { return "go-" + name }

// sourceFinder returns a function that highlights each declaration once, and
// gives nil for a name that does not exist.
func (b *builder) sourceFinder() func(name string) (*goSource, error) {
	index := sync.OnceValues(func() (*gosource.Index, error) { return gosource.Load(b.Dir, b.Config) })
	var found sync.Map
	return func(name string) (*goSource, error) {
		ix, err := index()
		if err != nil {
			return nil, err
		}
		find, _ := found.LoadOrStore(name, sync.OnceValue(func() *goSource {
			decl, ok := ix.Lookup(name)
			if !ok {
				return nil
			}
			return &goSource{Name: name, HTML: b.code("go", path.Base(decl.File), decl.Text)}
		}))
		return find.(func() *goSource)(), nil
	}
}

func (b *builder) sources(names []string) ([]*goSource, error) {
	var all []*goSource
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		s, err := b.source(name)
		if err != nil {
			return nil, b.note(err)
		}
		if s != nil {
			all = append(all, s)
		}
	}
	return all, nil
}
