package mask

import (
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// replaced matches what stands for a secret or a volatile value.
var replaced = regexp.MustCompile(`\(sensitive\)|<[\w.*-]+\.\S+>|<number>|<time>`)

// reorder sorts anew what has no order but that of its values, where some are now
// masked. The old order differs from run to run, and tells of the secrets.
func reorder(in Input) {
	sets, places := map[string]bool{}, map[[2]string]bool{}
	for _, step := range in.Steps {
		for _, s := range slots(step.Trace, in.Schemas) {
			s.eachSet(func(at trace.Path, set []trace.Value) {
				if replaced.MatchString(trace.Show(set)) {
					sortValues(set)
					sets[trace.Show(set)], places[[2]string{s.address, lastKey(at)}] = true, true
				}
			})
		}
		sortTwinCalls(step.Trace.Calls)
	}
	if len(sets) == 0 {
		return
	}
	for _, step := range in.Steps {
		step.Trace.Output = sortPrintedSets(step.Trace.Output, places)
		// An API gets a set as a list, in the order in which the provider got it.
		*step.Trace = *rewrite(step.Trace, rewriter{list: func(list []trace.Value, loose bool) {
			if sorted := slices.Clone(list); loose && sets[trace.Show(sortValues(sorted))] {
				copy(list, sorted)
			}
		}})
	}
}

func sortValues(values []trace.Value) []trace.Value {
	slices.SortStableFunc(values, func(a, b trace.Value) int { return strings.Compare(trace.Show(a), trace.Show(b)) })
	return values
}

// sortTwinCalls sorts each run of calls that only their values have put in order,
// such as those of a function, or the moves of a block's instances.
func sortTwinCalls(calls []trace.Call) {
	content := func(c trace.Call) string {
		parts := []string{c.Type, trace.Show(c.Request), trace.Show(c.Response), c.Error}
		for _, m := range c.Methods {
			for _, r := range m.Requests {
				parts = append(parts, r.Path)
			}
		}
		return strings.Join(parts, "")
	}
	twins := func(a, b trace.Call) bool {
		return a.RPC == b.RPC && a.Address == b.Address && (a.Type == b.Type || a.RPC == "CallFunction") &&
			a.Process == b.Process && a.Walk == b.Walk && slices.Equal(a.After, b.After)
	}
	for from := 0; from < len(calls); {
		to := from + 1
		for to < len(calls) && twins(calls[from], calls[to]) {
			to++
		}
		if run := calls[from:to]; len(run) > 1 && slices.ContainsFunc(run, func(c trace.Call) bool { return replaced.MatchString(content(c)) }) {
			slices.SortStableFunc(run, func(a, b trace.Call) int { return strings.Compare(content(a), content(b)) })
		}
		from = to
	}
}

// printedItem is a line of a printed plan, with the lines that are nested in it.
type printedItem []string

var (
	printedIndent = regexp.MustCompile(`^ *(?:[-+~] |<= |[-+]/[-+] )?`)
	printedName   = regexp.MustCompile(`^[ ~+-]*([\w-]+) +(=?)`)
)

// sortPrintedSets sorts the elements of the sets at places (address and key) in a plan.
func sortPrintedSets(output string, places map[[2]string]bool) string {
	address := ""
	var visit func(lines []string, isSet bool) []string
	visit = func(lines []string, isSet bool) []string {
		items := printedItems(lines)
		// groups tells, for each item, which neighbours it may change places with.
		groups := make([]string, len(items))
		for i, item := range items {
			if m := outputSubject.FindStringSubmatch(item[0]); m != nil {
				address = m[1]
			}
			name := printedName.FindStringSubmatch(item[0])
			named := name != nil && places[[2]string{address, name[1]}]
			if len(item) > 2 {
				items[i] = slices.Concat(item[:1], visit(item[1:len(item)-1], named && name[2] == "="), item[len(item)-1:])
			}
			if isSet && !strings.HasPrefix(strings.TrimSpace(item[0]), "#") {
				groups[i] = "element"
			} else if named && name[2] == "" {
				groups[i] = "block " + name[1]
			}
		}
		for from, to := 0, 1; from < len(items); from, to = to, to+1 {
			for to < len(items) && groups[from] != "" && groups[to] == groups[from] {
				to++
			}
			slices.SortStableFunc(items[from:to], slices.Compare)
		}
		return slices.Concat(items...)
	}
	return strings.Join(visit(strings.Split(output, "\n"), false), "\n")
}

// printedItems splits lines at the outermost level. An item that opens a bracket
// runs to the line that closes one at its depth.
func printedItems(lines []string) []printedItem {
	var items []printedItem
	for from := 0; from < len(lines); {
		to := from + 1
		opening := strings.TrimSuffix(lines[from], " # forces replacement")
		if strings.HasSuffix(opening, "{") || strings.HasSuffix(opening, "[") {
			depth := len(printedIndent.FindString(opening))
			if n := slices.IndexFunc(lines[to:], func(line string) bool {
				text := strings.TrimLeft(line, " ")
				return len(line)-len(text) == depth && (strings.HasPrefix(text, "}") || strings.HasPrefix(text, "]"))
			}); n >= 0 {
				to += n + 1
			}
		}
		items, from = append(items, lines[from:to]), to
	}
	return items
}
