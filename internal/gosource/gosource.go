// Package gosource finds the Go declarations of providers by name, so that a
// page shows the code that ran instead of a copy of it. It reads syntax only,
// and needs neither the go command nor a provider's dependencies.
package gosource

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tfrun/examplesprovider"
	"tfrun/internal/config"
)

// Decl is a function, method, type, variable or constant.
type Decl struct {
	// Name is where it is declared: for a promoted method, at the embedded type.
	Name string
	// File is relative to the provider's module, with forward slashes.
	File string
	// Line is that of the first line of Text.
	Line int
	// Text is the source, with its doc comment.
	Text string
}

// Index holds the declarations of a project's providers. It reads a provider
// at the first name that needs it, and is safe for concurrent use.
type Index struct {
	providers []provider
}

type provider struct {
	// name is empty for the built-in providers.
	name  string
	decls func() *table
}

var builtin = sync.OnceValue(func() *table { return readTree(examplesprovider.Source, "examplesprovider") })

// Load returns the index of the built-in providers and of those that cfg builds
// from a package. Source that cannot be read declares nothing: building the
// provider reports why.
func Load(projectDir string, cfg *config.Config) (*Index, error) {
	ix := &Index{providers: []provider{{decls: builtin}}}
	if cfg == nil {
		return ix, nil
	}
	projectDir, err := filepath.Abs(projectDir)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(cfg.Providers)) {
		pkg := cfg.Providers[name].Package
		if pkg == "" {
			continue
		}
		dir := packageDir(projectDir, pkg)
		ix.providers = append(ix.providers, provider{name, sync.OnceValue(func() *table { return readProgram(dir) })})
	}
	return ix, nil
}

var (
	// The runtime decorates names: demo.(*set[...]).Read-fm, demo.New.func1.2.
	decoration = strings.NewReplacer("(*", "", ")", "", "[...]", "", "-fm", "")
	closure    = regexp.MustCompile(`\.func\d+(\.(func)?\d+)*$`)
)

// Lookup finds package.Name or package.Type.Method. A closure's name finds the
// function around it. Where providers have packages of one name, the built-in
// ones come first, and a prefix chooses another: acme/client.Client.
func (ix *Index) Lookup(name string) (Decl, bool) {
	only, name, prefixed := strings.Cut(decoration.Replace(name), "/")
	if !prefixed {
		name = only
	}
	names := []string{closure.ReplaceAllString(name, "")}
	if parts := strings.Split(names[0], "."); names[0] != name {
		// Inlining puts the callers between the package and the function.
		for i := 2; i < len(parts); i++ {
			names = append(names, parts[0]+"."+strings.Join(parts[i:], "."))
		}
	}
	for _, p := range ix.providers {
		if prefixed && p.name != only {
			continue
		}
		for _, name := range names {
			if d, ok := p.decls().find(name); ok {
				return d, true
			}
		}
	}
	return Decl{}, false
}

// Names returns the names of all declarations, sorted.
func (ix *Index) Names() []string {
	var names []string
	for _, p := range ix.providers {
		names = slices.AppendSeq(names, maps.Keys(p.decls().decls))
	}
	slices.Sort(names)
	return slices.Compact(names)
}
