package site

import (
	"bytes"
	"fmt"
	"html"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
)

// link is a reference from a page to something in the site.
type link struct {
	Line int
	// Written is the destination as the author typed it.
	Written      string
	File, Anchor string
}

func htmlPath(slug string) string { return path.Join(slug, "index.html") }

// callAnchor returns the anchor of the step's call i, which counts from 0.
func callAnchor(step string, i int) string { return fmt.Sprintf("%s-call-%d", step, i+1) }

// href returns the URL of a page as seen from another. It is relative and names
// index.html, so that it works under any path and from disk.
func href(fromSlug, toSlug, anchor string) string {
	if fromSlug == toSlug && anchor != "" {
		return relative("", "", anchor)
	}
	return relative(fromSlug, htmlPath(toSlug), anchor)
}

// markdownHref is href for the Markdown copy of a page, which lies where the
// page's source does. from is nil for a generated page.
func markdownHref(from *page.Page, fromSlug, toSlug, anchor string) string {
	return relative(directory(markdownPath(from, fromSlug)), htmlPath(toSlug), anchor)
}

// markdownPath returns a page's path below the content directory, which is also
// that of its Markdown copy, so that the links in it hold.
func markdownPath(pg *page.Page, slug string) string {
	if slug == "" || pg != nil && stem(pg.Path) == "index" {
		return path.Join(slug, "index.md")
	}
	return slug + ".md"
}

func (d *document) markdownPath() string {
	if d.page == nil {
		return markdownPath(nil, d.Slug)
	}
	return markdownPath(d.page.Page, d.Slug)
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// directory is path.Dir with "" for the root.
func directory(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

// relative returns the URL of a file of the site as seen from a directory.
func relative(dir, file, anchor string) string {
	up := ""
	for dir != "" && !strings.HasPrefix(file, dir+"/") {
		dir, up = directory(dir), up+"../"
	}
	if dir != "" {
		file = file[len(dir)+1:]
	}
	u := url.URL{Path: up + file, Fragment: anchor}
	return parentheses.Replace(u.String())
}

// parentheses would end a URL in Markdown.
var parentheses = strings.NewReplacer("(", "%28", ")", "%29")

// resolve turns a destination that the page's author wrote into a URL, and
// keeps it to be checked if it lies in the site.
func (b *builder) resolve(d *document, written string, line int) string {
	u, err := url.Parse(written)
	if err != nil {
		// A bare "%" in a file name is not worth an error of its own.
		name, anchor, _ := strings.Cut(written, "#")
		if strings.Contains(name, ":") {
			return written
		}
		u = &url.URL{Path: name, Fragment: anchor}
	}
	if u.Scheme != "" || u.Host != "" {
		return written
	}
	file := htmlPath(d.Slug)
	if u.Path != "" {
		file = b.outputPath(d, u.Path)
	}
	d.links = append(d.links, link{Line: line, Written: written, File: file, Anchor: u.Fragment})
	if u.Path == "" {
		return "#" + u.EscapedFragment()
	}
	return relative(d.Slug, file, u.Fragment)
}

// outputPath returns the file of the site that a path in a page means. A path
// is relative to the Markdown file, or with a leading slash to the content.
func (b *builder) outputPath(d *document, written string) string {
	name := path.Join(directory(d.markdownPath()), written)
	if strings.HasPrefix(written, "/") {
		name = path.Clean("." + written)
	}
	switch {
	case b.static[name]:
		return name
	case page.IsPage(name) && stem(name) == "index":
		return htmlPath(directory(name))
	case page.IsPage(name):
		return htmlPath(strings.TrimSuffix(name, path.Ext(name)))
	case path.Ext(name) == "" || name == "." || strings.HasSuffix(written, "/"):
		return htmlPath(name)
	}
	return name
}

var elementID = regexp.MustCompile(` id="([^"_][^"]*)"`)

func (b *builder) checkLinks(docs []*document) {
	for _, d := range docs {
		for _, l := range d.links {
			if fault := b.fault(d, l); fault != "" {
				b.problems.Add(d.page.Page.Path, l.Line, "the link %q is broken: %s", l.Written, fault)
			}
		}
	}
}

// fault says what is wrong with a link, if anything is.
func (b *builder) fault(from *document, l link) string {
	target, ok := b.files[l.File]
	switch {
	case strings.HasPrefix(l.File, "../"):
		return "it leads out of " + b.Config.Content + ", and only what lies there is published"
	case !ok:
		var near []string
		for _, name := range slices.Sorted(maps.Keys(b.files)) {
			if b.static[name] || path.Ext(name) == ".md" {
				near = append(near, relative(directory(from.markdownPath()), name, ""))
			}
		}
		name, _, _ := strings.Cut(l.Written, "#")
		return "there is no such page or file" + problem.Suggest(name, near)
	case l.Anchor == "" || l.Anchor == "top" || b.static[l.File] || path.Ext(l.File) != ".html":
		return ""
	case bytes.Contains(target, []byte(` id="`+html.EscapeString(l.Anchor)+`"`)):
		return ""
	}
	var anchors []string
	for _, m := range elementID.FindAllSubmatch(target, -1) {
		anchors = append(anchors, html.UnescapeString(string(m[1])))
	}
	return fmt.Sprintf("that page has no heading, step or call %q%s", l.Anchor, problem.Suggest(l.Anchor, anchors))
}
