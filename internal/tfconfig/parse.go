package tfconfig

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"tfrun/internal/problem"
)

type fileKind int

const (
	otherFile fileKind = iota
	configFile
	varsFile
)

func kindOf(name string) fileKind {
	if strings.HasSuffix(name, ".tfquery.hcl") {
		return configFile
	}
	switch path.Ext(strings.TrimSuffix(name, ".json")) {
	case ".tf", ".tofu", ".tfquery":
		return configFile
	case ".tfvars":
		return varsFile
	}
	return otherFile
}

// maxDepth bounds nesting. HCL's parsers recurse, and Go cannot recover from an
// exhausted stack.
const maxDepth = 200

func parse(name, text string) (hcl.Body, hcl.Diagnostics, error) {
	if line := tooDeep(name, text); line > 0 {
		return nil, nil, problem.At(name, line, "the configuration nests deeper than the limit of %d levels", maxDepth)
	}
	if strings.HasSuffix(name, ".json") {
		file, diags := hcljson.Parse([]byte(text), name)
		return file.Body, diags, nil
	}
	file, diags := hclsyntax.ParseConfig([]byte(text), name, hcl.InitialPos)
	return file.Body, diags, nil
}

// directives says how each %{…} of a template changes the depth.
var directives = map[string]int{"if": 1, "for": 1, "endif": -1, "endfor": -1}

// tooDeep returns the line on which the nesting passes the limit, or 0. HCL's
// lexer serves for JSON too, whose brackets and strings are much the same.
func tooDeep(name, text string) int {
	openers := 0
	for _, c := range []string{"{", "[", "(", "!", "-", "?", "*"} {
		openers += strings.Count(text, c)
	}
	if openers <= maxDepth { // Most files need not be lexed twice.
		return 0
	}
	tokens, _ := hclsyntax.LexConfig([]byte(text), name, hcl.InitialPos)
	// Prefixes are the operators that nest without brackets: !a, a ? b : c, a[*].
	depth, prefixes := 0, 0
	for i, t := range tokens {
		switch t.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen:
			depth = max(depth-1, 0)
		case hclsyntax.TokenTemplateSeqEnd:
			depth, prefixes = max(depth-1, 0), 0
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion, hclsyntax.TokenStar:
			prefixes++
		case hclsyntax.TokenIdent:
			if i > 0 && tokens[i-1].Type == hclsyntax.TokenTemplateControl {
				depth += directives[string(t.Bytes)]
			}
		case hclsyntax.TokenEqual, hclsyntax.TokenComma:
			prefixes = 0
		}
		if depth+prefixes > maxDepth {
			return t.Range.Start.Line
		}
	}
	return 0
}
