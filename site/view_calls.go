package site

import (
	"path"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/survey"
	"tfrun/internal/trace"
)

// calleePages is the methods and RPCs that a site shows, and where their pages lie.
type calleePages struct {
	methods, rpcs []*survey.Callee
	runs          []*survey.Run
	// view is the site's calls view and home its page. Without one there are no pages.
	view *page.View
	home *page.Page
}

func (b *builder) calleePages() *calleePages {
	c := &calleePages{runs: b.allRuns()}
	c.methods, c.rpcs = survey.Callees(c.runs)
	for _, p := range b.Pages {
		for _, view := range p.Page.Views {
			if view.Kind == "calls" && c.view == nil {
				c.view, c.home = view, p.Page
			}
		}
	}
	return c
}

func (c *calleePages) slug(callee *survey.Callee) string {
	if callee.IsRPC {
		return path.Join(c.home.Slug, "rpc", callee.Name)
	}
	return path.Join(c.home.Slug, "method", callee.Name)
}

func findCallee(all []*survey.Callee, name string) *survey.Callee {
	if i := slices.IndexFunc(all, func(c *survey.Callee) bool { return c.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// among returns a name as code, linked to its page if it has one.
func (c *calleePages) among(all []*survey.Callee, name string) span {
	if callee := findCallee(all, name); callee != nil && c.view != nil {
		return codeSpan(name).link(c.slug(callee), "")
	}
	return codeSpan(name)
}

func (c *calleePages) method(name string) span { return c.among(c.methods, name) }
func (c *calleePages) rpc(name string) span    { return c.among(c.rpcs, name) }

func (c *calleePages) any(name string) span {
	if _, isRPC := trace.LookupRPC(name); isRPC {
		return c.rpc(name)
	}
	return c.method(name)
}

// callsView lists the methods and RPCs of the site, and generates a page for each.
func callsView(v *viewContext) (fragment, error) {
	if err := v.refuse(true, false); err != nil {
		return fragment{}, err
	}
	pages := v.calleePages()
	if pages.view != v.View {
		return fragment{}, v.errorf("a site has one tf-view calls, and it is at %s:%d", pages.home.Path, pages.view.Line)
	}
	notes, problems := v.notes("method or RPC", callNames())
	s := v.sheet()
	if len(pages.rpcs) == 0 {
		s.paragraph(textSpan("No run has called a provider."))
	}
	for _, part := range []struct {
		title, column string
		callees       []*survey.Callee
	}{{"Methods", "Method", pages.methods}, {"RPCs", "RPC", pages.rpcs}} {
		if len(part.callees) == 0 {
			continue
		}
		var rows []row
		for _, callee := range part.callees {
			text := notes[callee.Name].text
			about := phrase(span{text: text})
			if text == "" {
				about = pages.relatives(callee)
			}
			rows = append(rows, row{
				phrase(pages.among(part.callees, callee.Name)), about,
				phrase(textSpan("%s", strings.Join(callee.Phases(), ", "))), phrase(textSpan("%d", len(callee.ByRun()))),
			})
			s.Pages = append(s.Pages, pages.generate(callee, text))
		}
		s.heading(1, span{text: part.title})
		s.table("view-index", header(part.column, "What it is", "Phases", "Runs"), rows)
	}
	return s.done(), v.note(problems.Err())
}

// relatives says which RPCs run a method, or which methods an RPC runs.
func (c *calleePages) relatives(callee *survey.Callee) []span {
	switch names := callee.Relatives(); {
	case !callee.IsRPC:
		return slices.Concat(phrase(textSpan("Runs inside ")), listed(names, c.rpc), phrase(textSpan(".")))
	case len(names) > 0:
		return slices.Concat(phrase(textSpan("Runs ")), listed(names, c.method), phrase(textSpan(".")))
	}
	return phrase(textSpan("No method of a provider was seen to run in it."))
}
