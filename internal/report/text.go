package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tfrun/internal/words"

	"github.com/kballard/go-shellquote"
)

// summaryFrom is the number of findings from which a report ends in a summary.
const summaryFrom = 4

// Text writes the findings for a terminal or a log, by page and line.
//
// One change to a provider often shows in dozens of steps. So a change gets
// its diff only where it first appears, and a long report ends with the changes
// counted, where the reader of a log looks first.
func Text(w io.Writer, findings []Finding) {
	findings = sorted(findings)
	// One command accepts a whole page, so it follows the last finding that it accepts.
	last, refused := map[string]int{}, map[string]bool{}
	for i, f := range findings {
		last[f.Accept] = i
		refused[f.File] = refused[f.File] || f.Kind == Expect || f.Kind == Failed
	}
	first, hinted := map[string]Finding{}, map[string]bool{}
	for i, f := range findings {
		lines := []string{Printable(f.heading() + f.Message)}
		for _, also := range f.Also {
			lines = append(lines, "    Also: "+Printable(also))
		}
		text := strings.Join(lines, "\n") + "\n"
		switch seen, repeated := first[f.Message]; {
		case f.Detail == "":
		case repeated && f.Kind == Drift:
			text += "    See the diff at " + Printable(seen.position()) + ".\n"
		default:
			first[f.Message] = f
			text += "\n" + indent(f.Detail) + "\n"
		}
		if f.Hint != "" && !hinted[f.Hint] {
			hinted[f.Hint] = true
			text += indent(f.Hint)
		}
		switch {
		case f.Accept == "" || last[f.Accept] != i:
		case refused[f.File]:
			text += "    To accept, once the page's other failures are mended: " + Printable(f.Accept) + "\n"
		default:
			text += "    To accept: " + Printable(f.Accept) + "\n"
		}
		fmt.Fprint(w, strings.TrimRight(text, "\n"), "\n\n")
	}
	if len(findings) >= summaryFrom {
		summary(w, findings)
	}
}

// acceptAll returns what the commands that accept several pages have in common,
// which is the command without a page.
func acceptAll(findings []Finding) string {
	var common []string
	commands := map[string]bool{}
	for _, f := range findings {
		words, err := shellquote.Split(f.Accept)
		if err != nil || len(words) == 0 {
			continue
		}
		if commands[f.Accept] = true; common == nil {
			common = words
		}
		n := 0
		for n < min(len(common), len(words)) && common[n] == words[n] {
			n++
		}
		common = common[:n]
	}
	if len(commands) < 2 {
		return ""
	}
	return shellquote.Join(common...)
}

func summary(w io.Writer, findings []Finding) {
	const most = 10
	var messages []string
	counts, files := map[string]int{}, map[string]bool{}
	for _, f := range findings {
		if counts[f.Message]++; counts[f.Message] == 1 {
			messages = append(messages, f.Message)
		}
		files[f.File] = true
	}
	slices.SortStableFunc(messages, func(a, b string) int { return counts[b] - counts[a] })
	fmt.Fprintf(w, "%d findings in %s:\n", len(findings), words.Count(len(files), "file"))
	for _, m := range messages[:min(most, len(messages))] {
		fmt.Fprintf(w, "%5d x %s\n", counts[m], Printable(m))
	}
	if len(messages) > most {
		fmt.Fprintf(w, "        and %s\n", words.Count(len(messages)-most, "other"))
	}
	if command := acceptAll(findings); command != "" {
		fmt.Fprintf(w, "To accept all that can be accepted: %s\n", Printable(command))
	}
	fmt.Fprintln(w)
}

func sorted(findings []Finding) []Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
}

func (f Finding) position() string {
	if f.Line > 0 {
		return fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	return f.File
}

func (f Finding) heading() string {
	var h string
	if f.File != "" {
		h = f.position() + ": "
	}
	if f.Step != "" {
		h += fmt.Sprintf("step %q: ", f.Step)
	}
	return h
}

func indent(text string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		b.WriteString(strings.TrimRight("    "+Printable(strings.TrimSuffix(line, "\r")), " ") + "\n")
	}
	return b.String()
}

// Printable returns text as one line, with escapes for whatever a terminal or a
// CI runner would obey rather than show.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range strings.ToValidUTF8(text, string(utf8.RuneError)) {
		if r == '\t' || unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	// GitHub's runner obeys "::" at the start of a line, however far it is
	// indented, and "##[" anywhere.
	line := strings.ReplaceAll(b.String(), "##[", `#\x23[`)
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		return strings.Replace(line, "::", `\x3a:`, 1)
	}
	return line
}
