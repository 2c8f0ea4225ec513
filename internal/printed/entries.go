package printed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
)

// looseEntry matches the heading of a plan's entry that Terraform prints in no
// fixed order, and captures what it shares with those that it can change places with.
var looseEntry = regexp.MustCompile(`^  # (?:(.+ \(deposed object …\)) .*|.+ (will be invoked))$`)

// sortEntries orders the deposed objects of one instance, which follow their random
// keys, and the actions of an -invoke, which follow the walk.
func sortEntries(lines []string) []string {
	for from := 0; from < len(lines); from++ {
		var entries [][]string
		kind := entryKind(lines[from])
		for at := from; kind != "" && at < len(lines) && entryKind(lines[at]) == kind; {
			// An entry ends with its closing brace and a blank line.
			length := slices.Index(lines[at:], "    }") + 2
			if length < 2 || at+length > len(lines) || lines[at+length-1] != "" {
				break
			}
			entries, at = append(entries, lines[at:at+length]), at+length
		}
		slices.SortFunc(entries, func(a, b []string) int {
			return cmp.Or(strings.Compare(addrs.SortKey(a[0]), addrs.SortKey(b[0])), slices.Compare(a, b))
		})
		from += max(0, copy(lines[from:], slices.Concat(entries...))-1)
	}
	return lines
}

func entryKind(line string) string {
	if m := looseEntry.FindStringSubmatch(line); m != nil {
		return m[1] + m[2]
	}
	return ""
}

var listed = regexp.MustCompile(`^list\.[\w-]+\.` + addressPattern + ` `)

// sortListings orders the results of a query by their list block. Terraform prints
// each block's as a paragraph, as soon as it has them.
func sortListings(lines []string) []string {
	for from := 0; from < len(lines); from++ {
		var blocks []string
		results, to := map[string][]string{}, from
		for at := from; at < len(lines) && (listed.MatchString(lines[at]) || at > from && lines[at] == ""); at++ {
			if block := listed.FindString(lines[at]); block != "" {
				blocks, results[block], to = append(blocks, block), append(results[block], lines[at]), at+1
			}
		}
		slices.SortFunc(blocks, func(a, b string) int { return strings.Compare(addrs.SortKey(a), addrs.SortKey(b)) })
		var sorted []string
		for _, block := range slices.Compact(blocks) {
			sorted = append(append(sorted, results[block]...), "")
		}
		if len(sorted) > 0 {
			lines = slices.Replace(lines, from, to, sorted[:len(sorted)-1]...)
			from += len(sorted) - 2
		}
	}
	return lines
}
