package site

import (
	"cmp"
	"html/template"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// code returns a highlighted block, with a caption above it if there is one.
func (b *builder) code(lang, caption, text string) template.HTML {
	html := `<div class="code">`
	if caption != "" {
		html += `<div class="caption">` + escape(caption) + `</div>`
	}
	lines := b.cache.text(func() string { return strings.Join(highlight(lang, text), "\n") }, "code", lang, text)
	return template.HTML(html + `<pre tabindex="0"><code>` + lines + `</code></pre></div>`)
}

// highlight returns the HTML of each line of text. lang is a language's name or
// a file's extension.
func highlight(lang, text string) []string {
	text = strings.TrimSuffix(text, "\n")
	want := strings.Count(text, "\n") + 1
	tokens := []chroma.Token{{Type: chroma.Text, Value: text}}
	if lexer := lexerFor(lang); lexer != nil {
		if next, err := chroma.Coalesce(lexer).Tokenise(&chroma.TokeniseOptions{State: "root"}, text+"\n"); err == nil {
			tokens = next.Tokens()
		}
	}
	var w strings.Builder
	for _, token := range tokens {
		class := cmp.Or(tokenClass[token.Type], tokenClass[token.Type.SubCategory()], tokenClass[token.Type.Category()])
		for i, part := range strings.Split(token.Value, "\n") {
			if i > 0 {
				w.WriteByte('\n')
			}
			if class == "" || strings.TrimSpace(part) == "" {
				w.WriteString(escape(part))
			} else {
				w.WriteString(`<span class="` + class + `">` + escape(part) + `</span>`)
			}
		}
	}
	lines := make([]string, want)
	copy(lines, strings.Split(w.String(), "\n"))
	return lines
}

func lexerFor(lang string) chroma.Lexer {
	switch lang = strings.ToLower(lang); lang {
	case "", "text", "txt":
		return nil
	case "hcl", "tf", "tfvars":
		lang = "terraform"
	}
	return lexers.Get(lang)
}

// tokenClass gives the few classes that code.css colours.
var tokenClass = map[chroma.TokenType]string{
	chroma.Keyword:         "k",
	chroma.KeywordConstant: "n",
	chroma.LiteralString:   "s",
	chroma.LiteralNumber:   "n",
	chroma.Comment:         "c",
	chroma.NameAttribute:   "a",
	chroma.NameTag:         "a",
	chroma.NameFunction:    "f",
	chroma.NameClass:       "s",
	chroma.NameVariable:    "s",
	chroma.GenericInserted: "plus",
	chroma.GenericDeleted:  "minus",
	chroma.GenericPrompt:   "c",
}

// diffHTML colours the lines of a diff, or of a plan as Terraform prints it.
func diffHTML(text string) template.HTML {
	lines := strings.Split(strings.Trim(text, "\n"), "\n")
	for i, line := range lines {
		lines[i] = escape(line)
		sign, class := strings.TrimLeft(line, " "), ""
		switch {
		case strings.HasPrefix(sign, "-/+"), strings.HasPrefix(sign, "+/-"), strings.HasPrefix(sign, "~"):
			class = "tilde"
		case strings.HasPrefix(sign, "+"):
			class = "plus"
		case strings.HasPrefix(sign, "-"):
			class = "minus"
		case strings.HasPrefix(sign, "#"), strings.HasPrefix(sign, "@@"):
			class = "c"
		}
		if class != "" {
			lines[i] = `<span class="` + class + `">` + lines[i] + `</span>`
		}
	}
	return template.HTML(strings.Join(lines, "\n"))
}
