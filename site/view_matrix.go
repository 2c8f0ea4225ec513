package site

import (
	"fmt"
	"slices"

	"tfrun/internal/problem"
	"tfrun/internal/survey"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// matrixView counts the calls of each method in each situation.
func matrixView(v *viewContext) (fragment, error) {
	for _, name := range v.View.Args {
		if _, isRPC := trace.LookupRPC(name); !isRPC && !slices.Contains(trace.MethodNames(), name) {
			return fragment{}, v.errorf("there is no method or RPC %q%s", name, problem.Suggest(name, callNames()))
		}
	}
	situations, err := v.situations()
	if err != nil {
		return fragment{}, err
	}
	if len(situations) == 0 {
		if situations = v.titledSteps(); len(situations) == 0 {
			return fragment{}, v.errorf(`tf-view matrix has no rows: give steps a title, or list them as "label: page.md#step"`)
		}
	}
	columns := v.View.Args
	if len(columns) == 0 {
		columns = survey.Columns(runsOf(situations))
	}

	s := v.sheet()
	head := header("Situation")
	pages := v.calleePages()
	for _, name := range columns {
		head = append(head, phrase(pages.any(name)))
	}
	var rows []row
	for _, sit := range situations {
		rows = append(rows, matrixRow(sit, columns))
		s.Search = append(s.Search, searchEntry{Text: plain(sit.label)})
	}
	s.table("view-matrix", head, rows)
	return s.done(), nil
}

func matrixRow(sit situation, columns []string) row {
	if sit.run == nil {
		return header(sit.label)
	}
	step := sit.run.Step
	r := row{phrase(span{text: sit.label}.link(sit.run.Slug, step.Name))}
	if step.Skipped != "" {
		r[0] = append(r[0], textSpan(" (not run)"))
	}
	for _, name := range columns {
		switch n, first := survey.Count(step, name); {
		case step.Skipped != "":
			r = append(r, phrase(textSpan("?")))
		case n == 0:
			r = append(r, phrase(textSpan("–")))
		default:
			link := callLink(textSpan("%d", n), survey.Sighting{Run: sit.run, Index: first})
			link.name = fmt.Sprintf("%s of %s in %s", words.Count(n, "call"), name, plain(sit.label))
			r = append(r, phrase(link))
		}
	}
	return r
}

// titledSteps returns every step that has a title and runs Terraform, under the
// title of its page.
func (b *builder) titledSteps() (all []situation) {
	for _, p := range b.pagesInOrder() {
		headed := false
		for i, r := range p.runs() {
			if step := p.Page.Steps[i]; step.Title == "" || step.Command == "api" {
				continue
			}
			if !headed {
				all, headed = append(all, situation{label: p.Page.Title}), true
			}
			all = append(all, situation{r.Title, r})
		}
	}
	return all
}

func runsOf(situations []situation) (runs []*survey.Run) {
	for _, sit := range situations {
		if sit.run != nil {
			runs = append(runs, sit.run)
		}
	}
	return runs
}
