package site

import (
	"slices"
	"strings"

	"tfrun/internal/survey"
	"tfrun/internal/trace"
)

var rpcKinds = map[string]string{
	"provider": "The provider", "resource": "Resources", "data": "Data sources", "ephemeral": "Ephemeral resources",
	"list": "List resources", "function": "Functions", "action": "Actions", "state_store": "State stores",
}

// coverageView lists every RPC of the protocol with a run, or the reason for none.
func coverageView(v *viewContext) (fragment, error) {
	if err := v.refuse(true, false); err != nil {
		return fragment{}, err
	}
	reasons, problems := v.notes("RPC", rpcNames())
	pages := v.calleePages()
	// Another engine than the author's skips steps, and makes other calls.
	partial := slices.ContainsFunc(pages.runs, func(r *survey.Run) bool { return r.Step.Skipped != "" || r.Step.Fault != "" })

	var rows []row
	var unexplained []string
	for i, rpc := range trace.RPCs {
		if i == 0 || trace.RPCs[i-1].Kind != rpc.Kind {
			rows = append(rows, header(rpcKinds[rpc.Kind]))
		}
		r := row{phrase(pages.rpc(rpc.Name)), nil, phrase(textSpan("–"))}
		reason, explained := reasons[rpc.Name]
		switch callee := findCallee(pages.rpcs, rpc.Name); {
		case callee != nil:
			first := callee.Sightings[0]
			r[1], r[2] = phrase(exampleLink(first)), phrase(textSpan("%d", len(callee.ByRun())))
			if explained && !partial {
				problems.Add(v.Page.Page.Path, reason.line, "%s has a reason for not being shown, but the step %q of the page %q shows it",
					rpc.Name, first.Run.Step.Name, first.Run.PageTitle)
			}
		case explained:
			r[1] = phrase(textSpan("Not shown. %s", reason.text))
		default:
			r[1], unexplained = phrase(textSpan("Not seen in the steps that were run.")), append(unexplained, rpc.Name)
		}
		rows = append(rows, r)
	}
	if len(unexplained) > 0 && !partial {
		problems.Add(v.Page.Page.Path, v.View.Line, `no run shows %s; say why in the block, as "%s: reason"`,
			strings.Join(unexplained, ", "), unexplained[0])
	}

	s := v.sheet()
	s.paragraph(textSpan("The runs on this site show %d of the protocol's %d RPCs.", len(pages.rpcs), len(trace.RPCs)))
	s.table("view-index", header("RPC", "First shown in, or why not", "Runs"), rows)
	for _, name := range rpcNames() {
		if reason, ok := reasons[name]; ok {
			s.Search = append(s.Search, searchEntry{Text: name + " " + plain(reason.text)})
		}
	}
	return s.done(), v.note(problems.Err())
}
