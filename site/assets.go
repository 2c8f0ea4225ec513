package site

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"sync"

	"tfrun/diagrams"
)

//go:embed assets/css assets/js assets/search assets/theme.js templates
var embedded embed.FS

// asset is a file that all pages share.
type asset struct {
	path string
	data []byte
	hash [sha256.Size]byte
}

func newAsset(path, text string) *asset {
	return &asset{path: path, data: []byte(text), hash: sha256.Sum256([]byte(text))}
}

// url changes with the content, so that no browser pairs a page with old assets.
func (a *asset) url() string { return fmt.Sprintf("%s?v=%x", a.path, a.hash[:4]) }

var (
	stylesheet = sync.OnceValue(func() *asset {
		return newAsset("assets/site.css", concatenate("assets/css/*.css")+diagrams.CSS)
	})
	pageScript = sync.OnceValue(func() *asset {
		return newAsset("assets/site.js", enclose(concatenate("assets/js/*.js")+"start();\n"))
	})
	// themeScript is inlined, to run before the page is first painted.
	themeScript = sync.OnceValue(func() template.JS { return template.JS(concatenate("assets/theme.js")) })
)

// inlineAssets is for a page that cannot count on finding other files.
type inlineAssets struct {
	Style  template.CSS
	Script template.JS
}

func inlined() *inlineAssets {
	return &inlineAssets{template.CSS(stylesheet().data), template.JS(pageScript().data)}
}

// searchScript returns the script that is loaded when search is first used.
func searchScript(index string) []byte {
	return []byte(enclose(index + concatenate("assets/search/*.js")))
}

// enclose gives scripts one scope of their own. They are not modules, which a
// browser refuses to load from disk.
func enclose(script string) string { return "(() => {\n\"use strict\";\n" + script + "})();\n" }

// layout matches the comments that begin a line, indentation and blank lines.
var layout = regexp.MustCompile(`(?m)^\s*(?:/\*(?s:.*?)\*/\s*|//.*\s*)*`)

// concatenate joins embedded files in the order of their names, less comments.
func concatenate(pattern string) string {
	var all []byte
	for _, name := range must(fs.Glob(embedded, pattern)) {
		all = append(all, layout.ReplaceAll(must(embedded.ReadFile(name)), nil)...)
	}
	return string(all)
}

// must is for embedded files, which cannot fail to be read.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (b *builder) writeAssets(docs []*document) error {
	for _, a := range []*asset{stylesheet(), pageScript()} {
		b.emit(a.path, a.data)
	}
	return b.writeMermaid(docs)
}
