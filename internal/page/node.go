package page

import "github.com/yuin/goldmark/ast"

// The kinds of the nodes that this package adds to a syntax tree.
var (
	KindStep = ast.NewNodeKind("Step")
	KindView = ast.NewNodeKind("View")
)

// StepNode stands where a tf-run fence was.
type StepNode struct {
	ast.BaseBlock
	Step *Step
	// Index is the step's place in Page.Steps, and in the page's trace.
	Index int
}

// Kind implements ast.Node.
func (*StepNode) Kind() ast.NodeKind { return KindStep }

// Dump implements ast.Node.
func (n *StepNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// ViewNode stands where a tf-view fence was.
type ViewNode struct {
	ast.BaseBlock
	View *View
}

// Kind implements ast.Node.
func (*ViewNode) Kind() ast.NodeKind { return KindView }

// Dump implements ast.Node.
func (n *ViewNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }
