package site

import (
	"slices"

	"tfrun/diagrams"
	"tfrun/internal/survey"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// flowchartView draws the paths that resources took, each arrow a link to a run.
func flowchartView(v *viewContext) (fragment, error) {
	if err := v.refuse(true, false); err != nil {
		return fragment{}, err
	}
	situations, err := v.situations()
	if err != nil {
		return fragment{}, err
	}
	runs := runsOf(situations)
	if len(runs) == 0 {
		runs = slices.DeleteFunc(v.allRuns(), func(r *survey.Run) bool { return !survey.Complete(r) })
	}
	s := v.sheet()
	flow := survey.Paths(runs)
	if len(flow.Edges) == 0 {
		s.paragraph(textSpan("No run has planned a resource."))
		return s.done(), nil
	}

	var edges []diagrams.Edge
	var urls []string
	var rows []row
	for _, e := range flow.Edges {
		edge := diagrams.Edge{From: stageNode(flow, e.From), To: stageNode(flow, e.To), Label: e.Condition}
		run := e.Example.Run
		edges, urls = append(edges, edge), append(urls, href(s.slug, run.Slug, callAnchor(run.Step.Name, e.Example.Index)))
		rows = append(rows, row{
			phrase(stageName(edge.From, e.From)), phrase(stageName(edge.To, e.To)), phrase(span{text: e.Condition, literal: true}),
			phrase(exampleLink(e.Example)),
		})
	}
	chart := diagrams.Flowchart("Flowchart of the lifecycle of a resource", edges)
	picture := s.place(drawing{ID: v.id(), Diagram: chart, Link: func(edge int) string { return urls[edge] }})
	s.both(`<div class="view-flowchart">`+string(picture)+"</div>", fence("mermaid", chart.Text)+"\n")
	s.paragraph(textSpan("Each arrow was seen in a run, and links to it. Validation and `provider.Configure` are drawn " +
		"only where they first occur, and schema calls and state upgrades not at all."))
	s.folded("The "+words.Count(len(edges), "arrow")+" as a table", func() {
		s.table("view-wide", header("After", "Comes", "When", "Seen in"), rows)
	})
	return s.done(), nil
}

// objectOf words the operation of a call by the object that it is about.
var objectOf = map[string]string{"create": "new", "update": "existing", "delete": "destroy"}

func stageNode(flow *survey.Flow, stage survey.Stage) diagrams.Node {
	node := diagrams.Node{Caption: stage.RPC, Strong: stage.RPC == "ApplyResourceChange"}
	if stage.Phase != "" {
		node.Group = capitalize(stage.Phase)
	}
	switch methods := flow.Methods[stage]; {
	case stage == survey.Stage{}:
		node.Title = "A command starts"
	case stage == survey.Unchanged:
		node.Title = "No change"
	case len(methods) == 0:
		node.Caption, node.Title = "", stage.RPC
	default:
		// The SDKs have different methods for one stage; the first seen stands for all.
		node.Title = methods[0]
	}
	switch {
	case stage.Deposed:
		node.Title += " (old object)"
	case stage.Operation != "" && (!node.Strong || node.Caption == ""):
		node.Title += " (" + objectOf[stage.Operation] + ")"
	}
	return node
}

func stageName(node diagrams.Node, stage survey.Stage) span {
	if stage.Phase == trace.PhaseApply && !node.Strong {
		return textSpan("%s in the apply phase", node.Title)
	}
	return span{text: node.Title}
}
