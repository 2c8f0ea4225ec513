package site

import (
	"path"

	"tfrun/internal/gosource"
	"tfrun/internal/problem"
)

// sourceView shows Go declarations of providers by name.
func sourceView(v *viewContext) (fragment, error) {
	if len(v.View.Args) == 0 {
		return fragment{}, v.errorf("tf-view source needs a name, such as demo.serverResource.Create")
	}
	if err := v.refuse(false, true); err != nil {
		return fragment{}, err
	}
	index, err := gosource.Load(v.Dir, v.Config)
	if err != nil {
		return fragment{}, err
	}
	s := v.sheet()
	var problems problem.List
	for _, name := range v.View.Args {
		decl, ok := index.Lookup(name)
		if !ok {
			hint := problem.Suggest(name, index.Names())
			if hint == "" {
				hint = "; write package.Name or package.Type.Method"
			}
			problems.Add(v.Page.Page.Path, v.View.Line, "no provider declares %q%s", name, hint)
			continue
		}
		source, err := v.source(name)
		if err != nil {
			return fragment{}, err
		}
		s.both(string(source.HTML), mdCode(path.Base(decl.File))+":\n\n"+fence("go", decl.Text)+"\n")
		s.Search = append(s.Search, searchEntry{Text: name})
	}
	return s.done(), v.note(problems.Err())
}
