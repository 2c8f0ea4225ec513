package diagrams

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"tfrun/internal/trace"
)

var awkward = []string{
	"a;b", "#", "#35;", "&amp;", `x["k"]`, "end", "%% comment", "%%{init: {}}%%", "<br/>", "</script>", "<b>x</b>", "`code`",
	"**bold**", "_it_", "__init__", "wrap: x", "nowrap:x", "a-->b", "a->>b: c", "|", `\n`, `\`, "$$x$$", "fa:fa-car", "---",
	"1. one", "- item", "[a](b)", "'", "\"", "é日本語", "😀", "\x00", "\xff", "a\nb", "\u202e", "ﬂ°°35¶ß", "as", "@{ shape: x }", ":::c",
	"===", "1.5", ` fill="red"`, "style x:#f00;", "(", ")",
}

// labels joins awkward pieces with any others.
var labels = rapid.Map(
	rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(awkward), rapid.Just(" "), rapid.StringN(1, 3, -1)), 1, 4),
	func(pieces []string) string { return strings.Join(pieces, "") },
)

func TestMermaidShowsEveryLabelAsWritten(t *testing.T) {
	texts := slices.Clone(awkward)
	for seed := range 200 {
		texts = append(texts, labels.Example(seed))
	}
	texts = slices.DeleteFunc(texts, func(text string) bool { return oneLine(text) == "" })
	var all []Diagram
	for _, text := range texts {
		e := escape(text)
		all = append(all,
			Diagram{Text: "sequenceDiagram\nparticipant T as " + e + "\nparticipant P as " + e + "\nNote over T,P: " + e + "\nT->>P: " + e + "\n",
				arrows: []arrow{{Link: 0, Kind: "rpc", Stop: true}}},
			Diagram{Text: "flowchart TD\nsubgraph g [\"" + e + "\"]\na(\"" + e + "\")\nb(\"" + e + "\")\nend\na e0@-->|\"" + e + "\"| b\n",
				arrows: []arrow{{Link: 0, Kind: "edge", Stop: true, Name: oneLine(text)}}},
		)
	}
	for i, picture := range render(t, all...) {
		text := texts[i/2]
		if picture.Err != nil {
			t.Errorf("%q breaks\n%s%v", text, all[i].Text, picture.Err)
			continue
		}
		// Mermaid may break a long label into lines.
		squeeze := func(s string) string { return strings.ReplaceAll(s, " ", "") }
		got := parseSVG(t, picture.HTML("d", callHref)).texts
		if squeeze(strings.Join(got, "")) != strings.Repeat(squeeze(oneLine(text)), 4) {
			t.Errorf("%q shows as %q in\n%s", text, got, all[i].Text)
		}
	}
}

var (
	entity  = regexp.MustCompile(`#\d+;`)
	escaped = regexp.MustCompile(`^([\pL\p{Nd} _.,()\[\]=/-]|#\d+;)*$`)
)

func FuzzEscape(f *testing.F) {
	for _, text := range awkward {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e := escape(text)
		if !escaped.MatchString(e) {
			t.Fatalf("%q gives %q, which has a mark that Mermaid may read", text, e)
		}
		back := entity.ReplaceAllStringFunc(e, func(code string) string {
			n, _ := strconv.Atoi(strings.Trim(code, "#;"))
			return string(rune(n))
		})
		if back != oneLine(text) {
			t.Fatalf("%q gives %q, which reads as %q", text, e, back)
		}

		// Wherever the text stands in a trace, it adds no statement to the diagram.
		d := Full(&trace.Step{Calls: []trace.Call{{
			Phase: text, Provider: text, RPC: "R" + text, Type: text, Error: "E" + text,
			Methods: []trace.Method{{Name: "M" + text, Requests: []trace.Request{{Method: text, Path: text}}}},
		}, {Phase: text, Provider: text, RPC: "R", Type: "other", After: []int{0}}}})
		if bare := entity.ReplaceAllString(d.Text, ""); strings.Count(bare, "\n") != 9 || strings.ContainsAny(bare, "#;%\r") || !utf8.ValidString(bare) {
			t.Fatalf("%q gives\n%s", text, d.Text)
		}
	})
}
