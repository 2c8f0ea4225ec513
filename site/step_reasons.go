package site

import (
	"slices"

	"tfrun/internal/trace"
)

// reason is an explanation and the link to its call.
type reason struct {
	trace.Explanation
	Href string
	// Number counts calls from 1.
	Number int
}

func reasons(s *trace.Step) []reason {
	all := make([]reason, len(s.Explanations))
	for i, e := range s.Explanations {
		all[i].Explanation = e
		if e.Call >= 0 && e.Call < len(s.Calls) {
			all[i].Href, all[i].Number = relative("", "", callAnchor(s.Name, e.Call)), e.Call+1
		}
	}
	return all
}

// blames reports whether a reason is for an inconsistency rather than a change.
func (r reason) blames() bool { return r.Kind == "inconsistent" || r.Kind == "tolerated" }

// Blames returns the reasons that stand below the step's errors.
func (v *stepView) Blames() reasonList {
	return slices.DeleteFunc(slices.Clone(v.Reasons), func(r reason) bool { return !r.blames() })
}

// reasonList is some reasons, of which a long list shows only the first.
type reasonList []reason

func (l reasonList) First() reasonList {
	const most = 4
	if len(l) > most {
		return l[:most-1]
	}
	return l
}

func (l reasonList) More() reasonList { return l[len(l.First()):] }
