package compare

import (
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// variants are the phrases that engines word differently wherever they print
// them, each with what to say of an engine that has the other wording.
var variants = []struct {
	phrase *regexp.Regexp
	habit  string
}{
	{regexp.MustCompile(`\b(Terraform|OpenTofu|terraform|tofu)\b`), "calls itself and its command by its own name"},
	{regexp.MustCompile(`^  ~ update in-place( \(current -> planned\))?$`), smallWords},
	{regexp.MustCompile(`, so (it )?must be replaced$`), smallWords},
	{regexp.MustCompile(`: (Open|Opening) complete `), smallWords},
	{regexp.MustCompile(`: (Close|Closing) complete `), smallWords},
	{regexp.MustCompile(`: [Rr]oot (object|resource) was present`), smallWords},
	{regexp.MustCompile(`"(provider\[\\")?[\w.-]+/[\w-]+/[\w-]+(\\"\])?"`), "writes a provider's address in another form in some messages"},
}

const smallWords = "words a few fixed phrases of its output differently"

// wording gives the other run the base run's line wherever the two differ only
// in variants. Its remaining lines stay as that engine printed them. Prose is
// unwrapped first, since the length of a name decides where lines break.
func wording(base, other *run, say *sentences) {
	printed := map[string]string{}
	for _, text := range base.texts() {
		*text = unwrap(*text)
		for line := range strings.SplitSeq(*text, "\n") {
			printed[neutral(line)] = line
		}
	}
	for _, text := range other.texts() {
		lines := strings.Split(unwrap(*text), "\n")
		for i, line := range lines {
			twin, ok := printed[neutral(line)]
			if !ok || twin == line {
				continue
			}
			for _, v := range variants {
				if !slices.Equal(v.phrase.FindAllString(twin, -1), v.phrase.FindAllString(line, -1)) {
					say.add("%s", v.habit)
				}
			}
			lines[i] = twin
		}
		*text = strings.Join(lines, "\n")
	}
}

func neutral(line string) string {
	for i, v := range variants {
		line = v.phrase.ReplaceAllLiteralString(line, string(rune(i)))
	}
	return line
}

// texts returns all that the engine itself put into words.
func (r *run) texts() []*string {
	texts := []*string{&r.Output}
	for _, list := range [][]trace.Diagnostic{r.Diagnostics, r.Tolerated} {
		for i := range list {
			texts = append(texts, &list[i].Summary, &list[i].Detail)
		}
	}
	return texts
}

// wrapWidth is the width to which the engines wrap prose without a terminal.
const wrapWidth = 77

// unwrap joins each line of prose to the one before if its first word did not fit there.
func unwrap(text string) string {
	var b strings.Builder
	var previous string
	for i, line := range strings.Split(text, "\n") {
		word, _, _ := strings.Cut(line, " ")
		prose := word != "" && !strings.HasSuffix(word, ":") && previous != "" && previous[0] != ' '
		if prose && len(previous) <= wrapWidth && len(previous)+1+len(word) > wrapWidth {
			b.WriteByte(' ')
		} else if i > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(line)
		previous = line
	}
	return b.String()
}
