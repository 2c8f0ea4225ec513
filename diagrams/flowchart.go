package diagrams

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Node is a box of a flowchart. Equal nodes are one box.
type Node struct {
	// Group names the frame around the box, if it has one.
	Group string
	// Caption is small print above the Title.
	Caption, Title string
	// Strong makes the box stand out.
	Strong bool
}

// Edge is an arrow of a flowchart.
type Edge struct {
	From, To Node
	Label    string
}

// Flowchart returns the chart of edges, from top to bottom. Its links are
// indexes into edges.
func Flowchart(title string, edges []Edge) Diagram {
	if len(edges) == 0 {
		return Diagram{}
	}
	var nodes []Node
	var groups []string
	id := func(n Node) int {
		if !slices.Contains(nodes, n) {
			nodes = append(nodes, n)
		}
		if !slices.Contains(groups, n.Group) {
			groups = append(groups, n.Group)
		}
		return slices.Index(nodes, n)
	}
	d := Diagram{Title: title}
	var arrows strings.Builder
	for i, e := range edges {
		label, name := "", e.From.Title+" to "+e.To.Title
		if text := wrap(e.Label, 16, 3); text != "" {
			label, name = `|"`+text+`"|`, name+": "+e.Label
		}
		fmt.Fprintf(&arrows, "n%d e%d@-->%s n%d\n", id(e.From), i, label, id(e.To))
		d.arrows = append(d.arrows, arrow{Link: i, Kind: "edge", Stop: true, Name: oneLine(name)})
	}

	var text strings.Builder
	text.WriteString("flowchart TD\n")
	for g, group := range groups {
		if group != "" {
			fmt.Fprintf(&text, "subgraph g%d [\"%s\"]\n", g, escape(group))
		}
		for n, node := range nodes {
			if node.Group == group {
				fmt.Fprintf(&text, "  n%d%s\n", n, node.box())
			}
		}
		if group != "" {
			text.WriteString("end\n")
		}
	}
	d.Text = text.String() + arrows.String()
	return d
}

func (n Node) box() string {
	label, class := cmp.Or(escape(n.Title), " "), ""
	if caption := escape(n.Caption); caption != "" {
		label = caption + "<br/>" + label
	}
	if n.Strong {
		class = ":::strong"
	}
	return `("` + label + `")` + class
}
