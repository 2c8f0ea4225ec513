package page

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
	"github.com/kballard/go-shellquote"
	"github.com/yuin/goldmark/ast"
)

// The words that follow an opening fence.
const (
	runWord  = "tf-run"
	viewWord = "tf-view"
)

// fence is a tf-run or tf-view block.
type fence struct {
	// words are those after tf-run or tf-view.
	words         []string
	body          []Text
	line, endLine int
}

var (
	fenceMarks   = regexp.MustCompile("```+|~~~+")
	closingFence = regexp.MustCompile("^[\\s>]*(```+|~~~+)\\s*$")
	openingFence = regexp.MustCompile("^\\s*(```+|~~~+)\\s*(tf-run|tf-view)(\\s[^`]*)?$")
)

func (r *reader) readFence(block *ast.FencedCodeBlock) {
	if block.Info == nil {
		r.findLostFence(block)
		return
	}
	info := strings.Map(plainSpace, string(block.Info.Segment.Value(r.page.Source)))
	word, rest, _ := strings.Cut(strings.TrimSpace(info), " ")
	f := fence{body: r.lines(block), line: r.lineAt(block.Info.Segment.Start)}
	f.endLine = f.line + len(f.body) + 1

	if word != runWord && word != viewWord {
		r.findNearMiss(info, f)
		r.findLostFence(block)
		return
	}
	if r.swallows(block) {
		return
	}
	if !closingFence.MatchString(r.sourceLine(f.endLine)) {
		r.errorf(f.line, "this %s block is not closed; end it with a line of %s", word, fenceMarks.FindString(r.sourceLine(f.line)))
		return
	}
	var err error
	if f.words, err = shellquote.Split(rest); err != nil {
		r.errorf(f.line, "cannot split what follows %s into words: %s", word, strings.ToLower(err.Error()))
		return
	}

	var node ast.Node
	if word == runWord {
		node = &StepNode{Step: r.readStep(f), Index: len(r.page.Steps) - 1}
	} else {
		node = &ViewNode{View: r.readView(f)}
	}
	block.Parent().ReplaceChild(block.Parent(), block, node)
}

// plainSpace turns tabs and the spaces of word processors into spaces.
func plainSpace(c rune) rune {
	if unicode.IsSpace(c) {
		return ' '
	}
	return c
}

func (r *reader) readView(f fence) *View {
	v := &View{Body: join(f.body), Line: f.line, EndLine: f.endLine}
	if len(f.words) == 0 {
		r.errorf(f.line, "tf-view needs a kind after it, as in tf-view matrix")
	} else {
		v.Kind, v.Args = f.words[0], f.words[1:]
	}
	r.page.Views = append(r.page.Views, v)
	return v
}

// findNearMiss refuses a block that was meant to run and would only be shown.
func (r *reader) findNearMiss(info string, f fence) {
	words := strings.Fields(strings.ToLower(info))
	if len(words) == 0 {
		return
	}
	for _, want := range []string{runWord, viewWord} {
		near := resembles(words[0], want)
		if len(words) > 1 {
			near = near || letters(words[0]+words[1]) == letters(want) || words[1] == want
		}
		if near {
			r.errorf(f.line, "a block marked %q is only shown; did you mean %q?", strings.TrimSpace(info), want)
			return
		}
	}
	if slices.Contains([]string{"hcl", "terraform", "tf"}, words[0]) && len(f.body) > 0 && optionLine.MatchString(f.body[0].Text) {
		r.errorf(f.line, "this %s block has #| options but is only shown; did you mean %q?", words[0], runWord)
	}
}

func resembles(word, want string) bool {
	if strings.HasPrefix(word, want) {
		return true
	}
	a, b := letters(strings.Replace(word, "terraform", "tf", 1)), letters(want)
	if len(a) > len(b)+1 {
		return false
	}
	swapped := slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
	return swapped || levenshtein.Distance(a, b, nil) <= 1
}

func letters(s string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) {
			return c
		}
		return -1
	}, s)
}

// swallows reports a fenced block that runs on over the opening of a step,
// because its own closing fence is missing. A longer fence quotes on purpose.
func (r *reader) swallows(block *ast.FencedCodeBlock) bool {
	lines := r.lines(block)
	if len(lines) == 0 {
		return false
	}
	opened := lines[0].Line - 1
	marks := fenceMarks.FindString(r.sourceLine(opened))
	for _, line := range lines {
		m := openingFence.FindStringSubmatch(line.Text)
		if m != nil && strings.HasPrefix(m[1], marks) && !strings.HasPrefix(line.Text, "    ") {
			r.errorf(opened, "this block is not closed before the %s block on line %d; close it, or use a longer fence to quote that one", m[2], line.Line)
			return true
		}
	}
	return false
}

// findLostFence refuses an opening fence that Markdown reads as something else,
// since its step would silently not run.
func (r *reader) findLostFence(block ast.Node) {
	advice := "it is indented too far; indent it less, or put it in a longer fence to quote it"
	switch block := block.(type) {
	case *ast.FencedCodeBlock:
		r.swallows(block)
		return
	case *ast.HTMLBlock:
		if block.HTMLBlockType < ast.HTMLBlockType6 { // A comment, or <pre> and the like.
			return
		}
		advice = "it is part of the HTML above; put a blank line before it"
	}
	for _, line := range r.lines(block) {
		if m := openingFence.FindStringSubmatch(line.Text); m != nil {
			r.errorf(line.Line, "Markdown does not read this as a %s block: %s", m[2], advice)
		} else if fenceMarks.MatchString(line.Text) && block.Kind() == ast.KindCodeBlock {
			return // The rest may be quoted inside that fence.
		}
	}
}
