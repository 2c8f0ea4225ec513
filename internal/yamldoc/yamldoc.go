// Package yamldoc reads YAML that people write by hand. It collects a problem
// for each mistake, at the line of the file that holds the YAML, and goes on
// with a zero value, so that one run reports them all.
package yamldoc

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"tfrun/internal/problem"
)

// maxNodes bounds a document once its aliases are expanded.
const maxNodes = 20_000

// layoutSpace finds no-break spaces where YAML needs plain ones, as text copied
// from a web page has them.
var layoutSpace = regexp.MustCompile(`(?m)(?:^|[:,-])[ \x{a0}]+`)

// Node is a value in a document.
type Node struct {
	// Name is what messages call the value: expect.calls.
	Name string
	yaml *yaml.Node
	doc  *document
}

type document struct {
	file     string
	offset   int
	problems *problem.List
}

// Parse reads text, whose first line is the given line of file. Invalid YAML
// gives a problem and a null node.
func Parse(file string, line int, text string, problems *problem.List) Node {
	doc := &document{file: file, offset: line - 1, problems: problems}
	null := Node{yaml: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null", Line: 1}, doc: doc}

	text = layoutSpace.ReplaceAllStringFunc(text, func(s string) string { return strings.ReplaceAll(s, "\u00a0", " ") })
	root, err := decode(text)
	if err != nil {
		at, message := explain(text, err)
		problems.Add(file, doc.offset+at, "invalid YAML: %s", message)
		return null
	}
	if root == nil {
		return null
	}
	if budget := maxNodes; !fits(root, &budget) {
		null.Errorf("the YAML has more than the limit of %d values", maxNodes)
		return null
	}
	return Node{yaml: root, doc: doc}
}

var errSecondDocument = errors.New("a second document starts here; remove the ---")

// decode returns the one document in text, or nil if there is none.
func decode(text string) (*yaml.Node, error) {
	var root *yaml.Node
	for dec := yaml.NewDecoder(strings.NewReader(text)); ; {
		var next yaml.Node
		switch err := dec.Decode(&next); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, err
		case len(next.Content) == 0 || next.Content[0].ShortTag() == "!!null":
		case root != nil:
			return nil, fmt.Errorf("line %d: %w", next.Line, errSecondDocument)
		default:
			root = next.Content[0]
		}
	}
}

func fits(n *yaml.Node, budget *int) bool {
	if *budget--; *budget < 0 {
		return false
	}
	if n.Alias != nil {
		return fits(n.Alias, budget)
	}
	for _, child := range n.Content {
		if !fits(child, budget) {
			return false
		}
	}
	return true
}

var errorPrefix = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?`)

// hints name the usual causes of the parser's errors, by the look of the line.
var hints = []struct {
	line *regexp.Regexp
	text string
}{
	{regexp.MustCompile("^```"), "remove the Markdown fence"},
	{regexp.MustCompile(`^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`[\[{].*\w\[`), "inside {…} or […], put quotes around an address or path that has brackets"},
	{regexp.MustCompile(`(?:^|[\s\[,])\*`), "put quotes around text that starts with *"},
	{regexp.MustCompile(`^[^\[{]*: [^\[{]*: `), `put quotes around text that contains ": "`},
	{regexp.MustCompile(`: "[^"]*"\s*[^\s,\]}#]`), "put single quotes around text that starts with a double quote"},
	{regexp.MustCompile(`^\s*[\w.]+\s*=`), `write "key: value"`},
}

// explain finds the line of a syntax error. The parser names the line where the
// enclosing value began, or none, so this looks from there for the shortest
// beginning of the text that fails in the same way.
func explain(text string, err error) (line int, message string) {
	m := errorPrefix.FindStringSubmatch(err.Error())
	message = err.Error()[len(m[0]):]
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	line, _ = strconv.Atoi(m[1])
	line = min(max(line, 1), len(lines))
	if errors.Is(err, errSecondDocument) {
		return line, message
	}
	const reach = 100
	for n := line; n <= min(len(lines), line+reach); n++ {
		if _, e := decode(strings.Join(lines[:n], "\n") + "\n"); e != nil && strings.HasSuffix(e.Error(), message) {
			line = n
			break
		}
	}
	for _, h := range hints {
		if h.line.MatchString(lines[line-1]) {
			return line, message + "; " + h.text
		}
	}
	return line, message
}
