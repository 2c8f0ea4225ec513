package snapshot

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// node is one line of a snapshot with the lines that are indented below it.
type node struct {
	text     string
	line     int // in the file that it was read from
	children []*node
}

// add appends the line "key: value", or just the key if value is empty.
func (n *node) add(key, value string) *node {
	if strings.Contains(key, ": ") || strings.HasSuffix(key, ":") || strings.IndexAny(key, "|#") == 0 || !plain(key) {
		key = strconv.Quote(key)
	}
	child := &node{text: key}
	if value != "" {
		child.text += ": " + value
	}
	n.children = append(n.children, child)
	return child
}

// addWords appends "key: words" unless there are no words.
func (n *node) addWords(key, words string) {
	if words != "" {
		n.add(key, quote(words))
	}
}

// addText appends a text, each line behind a bar.
func (n *node) addText(text string) {
	if text == "" {
		return
	}
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case line == "":
			line = "|"
		case strings.ContainsFunc(line, hidden) || line != strings.TrimRightFunc(line, unicode.IsSpace):
			line = "|" + strconv.Quote(line)
		default:
			line = "| " + line
		}
		n.children = append(n.children, &node{text: line})
	}
}

func hidden(r rune) bool { return r != '\t' && !unicode.IsGraphic(r) }

// plain reports whether s reads back the same without quotes.
func plain(s string) bool {
	return s != "" && s[0] != '"' && s == strings.TrimSpace(s) && !strings.ContainsFunc(s, hidden)
}

func quote(s string) string {
	if s == "" || plain(s) {
		return s
	}
	return strconv.Quote(s)
}

// unquote undoes quote. Broken quotes stay as they are, and show as a difference.
func unquote(s string) string {
	if u, err := strconv.Unquote(s); err == nil && s[0] == '"' {
		return u
	}
	return s
}

// split undoes add.
func (n *node) split() (key, value string) {
	if q, err := strconv.QuotedPrefix(n.text); err == nil && q[0] == '"' {
		return unquote(q), strings.TrimPrefix(n.text[len(q):], ": ")
	}
	key, value, _ = strings.Cut(n.text, ": ")
	return key, value
}

// textLine undoes addText for one line.
func (n *node) textLine() (string, bool) {
	rest, ok := strings.CutPrefix(n.text, "|")
	if line, spaced := strings.CutPrefix(rest, " "); spaced {
		return line, ok
	}
	return unquote(rest), ok
}

// lines returns the node's children and all below them, indented.
func (n *node) lines() []string { return n.appendLines(nil, "") }

func (n *node) appendLines(lines []string, indent string) []string {
	for _, c := range n.children {
		lines = c.appendLines(append(lines, indent+c.text), indent+"  ")
	}
	return lines
}

// parseOutline reads lines back into a tree, leaving out blank lines and comments.
func parseOutline(lines []string) (*node, error) {
	open := []*node{{}}
	for i, line := range lines {
		line = strings.TrimRight(line, " \t\r")
		text := strings.TrimLeft(line, " ")
		if text == "" || text[0] == '#' {
			continue
		}
		n := &node{text: text, line: i + 1}
		indent := len(line) - len(text)
		if indent%2 != 0 || indent/2 >= len(open) {
			return nil, damaged(n, "this line is indented wrongly")
		}
		open = open[:indent/2+1]
		parent := open[len(open)-1]
		parent.children = append(parent.children, n)
		open = append(open, n)
	}
	return open[0], nil
}

// DamageError says where and why a snapshot cannot be read.
type DamageError struct {
	Line   int
	Reason string
}

func (e *DamageError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

func damaged(n *node, format string, args ...any) error {
	return &DamageError{Line: n.line, Reason: fmt.Sprintf(format, args...)}
}
