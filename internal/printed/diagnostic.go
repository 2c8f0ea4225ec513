package printed

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tfrun/internal/addrs"
	"tfrun/internal/trace"
)

var (
	diagnosticStart = regexp.MustCompile(`^(Error|Warning): (.*)$`)
	withLine        = regexp.MustCompile(`^  with (.+),$`)
	onLine          = regexp.MustCompile(`^  on (.+?) line (\d+)(?:, in .*)?:$`)
	similar         = regexp.MustCompile(`\n*\(and \S+ more similar \w+ elsewhere\)$`)

	// Without colour nothing marks the end of a diagnostic but what follows it.
	resumes = regexp.MustCompile(`^(──|Success!|(Apply|Destroy) complete!|Import (successful|prepared)!|Do you (really )?want to|` +
		`Outputs:$|Changes to Outputs:$|No changes\.|Planning failed\.|Note: (Objects have|You didn't)|Interrupt received\.|Stopping operation|` +
		`(Terraform|OpenTofu) (used the selected|will perform|planned the following|has generated configuration)|Releasing state lock)`)
)

// wrapWidth is where Terraform wraps a detail when it does not print to a terminal.
const wrapWidth = 77

func (o *Output) read(lines []string, calls []trace.Call) {
	for i := 0; i < len(lines); {
		switch {
		case lines[i] == "╷":
			boxed := []string{""}
			for i++; i < len(lines) && lines[i] != "╵"; i++ {
				boxed = append(boxed, strings.TrimPrefix(strings.TrimPrefix(lines[i], "│"), " "))
			}
			o.read(boxed, calls)
			i++
		case startsDiagnostic(lines, i):
			i += o.diagnostic(lines[i:], calls)
		default:
			o.lines = append(o.lines, lines[i])
			i++
		}
	}
}

func startsDiagnostic(lines []string, i int) bool {
	return (i == 0 || lines[i-1] == "") && diagnosticStart.MatchString(lines[i])
}

// diagnostic reads the diagnostic at the start of lines and returns its length.
func (o *Output) diagnostic(lines []string, calls []trace.Call) int {
	m := diagnosticStart.FindStringSubmatch(lines[0])
	d := trace.Diagnostic{Severity: strings.ToLower(m[1]), Summary: m[2]}
	i := 1
	for ; i < len(lines) && lines[i] != ""; i++ {
		d.Summary += "\n" + lines[i]
	}
	i = min(i+1, len(lines))
	if members, ok := strings.CutPrefix(d.Summary, "Cycle: "); ok {
		// Terraform enters a cycle at any of its vertices.
		d.Summary = "Cycle: " + strings.Join(slices.Sorted(strings.SplitSeq(members, ", ")), ", ")
	}

	if i < len(lines) && withLine.MatchString(lines[i]) {
		d.Address = withLine.FindStringSubmatch(lines[i])[1]
		i++
	}
	if i < len(lines) && onLine.MatchString(lines[i]) {
		m := onLine.FindStringSubmatch(lines[i])
		d.File = strings.ReplaceAll(m[1], `\`, "/")
		d.Line, _ = strconv.Atoi(m[2]) // The pattern allows only digits.
		start := i
		for i < len(lines) && lines[i] != "" {
			i++
		}
		d.Snippet = strings.Join(lines[start:i], "\n")
	}

	start := i
	exact, length := providerDetail(d, lines[i:], calls)
	for i += length; i < len(lines) && !startsDiagnostic(lines, i) && !resumes.MatchString(lines[i]) && !isProgress(lines[i]); {
		i++
	}
	d.Detail = unwrap(lines[start+length : i])
	if strings.HasPrefix(d.Summary, "Some objects will no longer be managed") {
		d.Detail = sortItems(d.Detail)
	}
	if exact != nil {
		d.Detail, d.Path = strings.TrimSpace(exact.Detail+"\n\n"+d.Detail), exact.Path
	}
	o.Diagnostics = append(o.Diagnostics, representative(d, calls))
	// The blank line before whatever follows belongs to that.
	if i < len(lines) && lines[i-1] == "" && i > 1 {
		return i - 1
	}
	return i
}

// providerDetail finds the provider's diagnostic with whose detail lines start,
// and how many lines it fills.
func providerDetail(d trace.Diagnostic, lines []string, calls []trace.Call) (found *trace.Diagnostic, length int) {
	paths := map[string]bool{}
	for _, c := range calls {
		for _, candidate := range c.Diagnostics {
			if candidate.Summary != d.Summary || c.Address != "" && d.Address != "" && c.Address != d.Address {
				continue
			}
			rest, n := squeeze(candidate.Detail), 0
			for ; rest != "" && n < len(lines) && strings.HasPrefix(rest, squeeze(lines[n])); n++ {
				rest = rest[len(squeeze(lines[n])):]
			}
			if rest != "" || n < length {
				continue
			}
			if n > length {
				clear(paths)
			}
			found, length, paths[candidate.Path] = &candidate, n, true
		}
	}
	if len(paths) > 1 {
		found.Path = ""
	}
	return found, length
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// unwrap joins each line to the one before where its first word did not fit there.
func unwrap(lines []string) string {
	var b strings.Builder
	for i, line := range lines {
		if i > 0 {
			previous := lines[i-1]
			word, _, _ := strings.Cut(line, " ")
			if word != "" && previous != "" && previous[0] != ' ' && utf8.RuneCountInString(previous+" "+word) >= wrapWidth {
				b.WriteByte(' ')
			} else {
				b.WriteByte('\n')
			}
		}
		b.WriteString(line)
	}
	return strings.TrimSpace(b.String())
}

// sortItems orders a list of addresses that Terraform writes in the order of its walk.
func sortItems(detail string) string {
	lines := strings.Split(detail, "\n")
	isItem := func(line string) bool { return strings.HasPrefix(line, " - ") }
	if start := slices.IndexFunc(lines, isItem); start >= 0 {
		end := start
		for end < len(lines) && isItem(lines[end]) {
			end++
		}
		slices.Sort(lines[start:end])
	}
	return strings.Join(lines, "\n")
}

// representative settles which instance stands for several. Terraform prints one
// warning of each summary, and of one block's instances whichever came first.
func representative(d trace.Diagnostic, calls []trace.Call) trace.Diagnostic {
	note := similar.FindString(d.Detail)
	block := addrs.Keyless(d.Address)
	if note == "" || block == d.Address {
		return d
	}
	d.Address = block
	for _, c := range calls {
		for _, candidate := range c.Diagnostics {
			if candidate.Summary == d.Summary && addrs.Keyless(c.Address) == block &&
				(d.Address == block || addrs.SortKey(c.Address) < addrs.SortKey(d.Address)) {
				d.Address, d.Path, d.Detail = c.Address, candidate.Path, strings.TrimSpace(candidate.Detail+"\n\n"+strings.TrimSpace(note))
			}
		}
	}
	return d
}

// settleRepeated names the first instance where several of a block sent the same
// diagnostic and Terraform printed only the one that it met first.
func settleRepeated(all []trace.Diagnostic, calls []trace.Call) {
	key := func(at string, d trace.Diagnostic) [3]string {
		return [3]string{addrs.Keyless(at), d.Summary, squeeze(d.Detail)}
	}
	first, printed := map[[3]string]string{}, map[[3]string]int{}
	for _, c := range calls {
		for _, d := range c.Diagnostics {
			if k := key(c.Address, d); first[k] == "" || addrs.SortKey(c.Address) < addrs.SortKey(first[k]) {
				first[k] = c.Address
			}
		}
	}
	for _, d := range all {
		printed[key(d.Address, d)]++
	}
	for i, d := range all {
		if k := key(d.Address, d); printed[k] == 1 && first[k] != "" {
			all[i].Address = first[k]
		}
	}
}

// sortDiagnostics puts warnings before errors, as Terraform does. Among those
// its order follows the walk or the layout of the files; neither is behaviour.
func sortDiagnostics(all []trace.Diagnostic) {
	slices.SortFunc(all, func(a, b trace.Diagnostic) int {
		return cmp.Or(
			cmp.Compare(b.Severity, a.Severity), cmp.Compare(addrs.SortKey(a.Address), addrs.SortKey(b.Address)),
			cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail),
			cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Snippet, b.Snippet),
		)
	})
}
