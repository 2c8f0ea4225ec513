package printed

import (
	"regexp"
	"slices"
)

var (
	interrupted = regexp.MustCompile(`^(Interrupt received\.|Please wait for \w+ to exit or data loss may occur\.|Gracefully shutting down\.\.\.)$`)
	stopping    = regexp.MustCompile(`^Stopping operation\.\.\.$`)
)

// settleInterrupt gathers the two notices of a Ctrl-C after the last line of
// progress. Terraform prints each from a goroutine of its own, so they race with
// each other and with the work that is ending.
func settleInterrupt(lines []string) []string {
	var rest, first, second []string
	end := -1
	for i, line := range lines {
		beside := i > 0 && interrupted.MatchString(lines[i-1]) || i+1 < len(lines) && interrupted.MatchString(lines[i+1])
		switch {
		case interrupted.MatchString(line):
			first = append(first, line)
		case stopping.MatchString(line):
			second = append(second, line)
		case line != "" || !beside:
			if rest = append(rest, line); progress.MatchString(line) && (isProgress(line) || end == len(rest)-1) {
				end = len(rest)
			}
		}
	}
	if end < 0 {
		end = len(rest)
	}
	return slices.Concat(rest[:end], []string{""}, first, []string{""}, second, rest[end:])
}
