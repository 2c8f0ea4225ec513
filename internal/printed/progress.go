package printed

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
)

// Work is one object's stretch of progress lines.
type Work struct {
	Address, DeposedKey string
	// Verb is the first word: Refreshing, Creating, Destroying, Closing, ...
	Verb string
	// Trigger is set for an action: the resource that set it off, or itself.
	Trigger string
	// Applied says whether the trigger's own change came before the action.
	Applied bool
	// Applying is set once the plan has been printed.
	Applying bool

	lines []string
}

var (
	progress = regexp.MustCompile(`^` + addressPattern + `(?: \(deposed object (\w+)\))?(?: \([\w-]+\))?: (\S*)(.*)$`)
	verbs    = []string{
		"Refreshing", "Preparing", "Importing", "Reading", "Creating", "Modifying", "Destroying", "Opening", "Renewing", "Closing",
	}
	// deferred stands in place of the opening of an ephemeral resource.
	deferred    = regexp.MustCompile(`^(Configuration unknown, deferring|Deferred due to )`)
	actionStart = regexp.MustCompile(`^Action started: ` + addressPattern + `(?: \(triggered by ` + addressPattern + `\))?`)
	actionEnd   = regexp.MustCompile(`^Action (complete|failed): `)
	planEnd     = regexp.MustCompile(`^(Plan: |Changes to Outputs:|No changes\.|This is a refresh-only plan)`)

	stillGoing = regexp.MustCompile(`: Still \w+\.\.\. \[.*elapsed\]$|^(Acquiring|Releasing) state lock\.`)
	duration   = regexp.MustCompile(`( complete) after \d[\dhms]*`)
	deposedKey = regexp.MustCompile(`(deposed object) [0-9a-f]{8}\b`)
	blankLines = regexp.MustCompile(`\n{3,}`)
)

func isProgress(line string) bool { return starts(line) != nil }

// starts returns the work that a line begins, if it begins any.
func starts(line string) *Work {
	if m := actionStart.FindStringSubmatch(line); m != nil {
		if m[2] == "" || m[2] == "CLI" {
			m[2] = m[1]
		}
		return &Work{Address: m[1], Trigger: m[2]}
	}
	m := progress.FindStringSubmatch(line)
	if m == nil || !strings.Contains(m[1], ".") {
		return nil
	}
	if deferred.MatchString(m[3] + m[4]) {
		return &Work{Address: m[1], Verb: "Opening"}
	}
	if !strings.Contains(line, "...") {
		return nil
	}
	if verb := strings.TrimSuffix(m[3], "..."); slices.Contains(verbs, verb) {
		return &Work{Address: m[1], DeposedKey: m[2], Verb: verb}
	}
	return nil
}

// Invocations returns the actions that a command started, in order.
func Invocations(stdout string) []Work {
	var all []Work
	for line := range strings.Lines(colour.ReplaceAllString(stdout, "")) {
		if w := starts(strings.TrimSpace(line)); w != nil && w.Trigger != "" {
			all = append(all, *w)
		}
	}
	return all
}

// Text returns the output without diagnostics and with nothing in it that
// differs between runs. Progress lines are sorted by rank, then by address.
func (o *Output) Text(rank func(Work) int) string {
	var out []string
	var run []*Work
	latest, applied := map[string]*Work{}, map[string]bool{}
	flush := func() {
		slices.SortStableFunc(run, func(a, b *Work) int {
			return cmp.Or(cmp.Compare(rank(*a), rank(*b)),
				cmp.Compare(addrs.SortKey(cmp.Or(a.Trigger, a.Address)), addrs.SortKey(cmp.Or(b.Trigger, b.Address))))
		})
		for _, w := range run {
			out = append(out, w.lines...)
		}
		run = nil
		clear(latest)
	}

	var action *Work
	applying := false
	for _, line := range o.lines {
		if stillGoing.MatchString(line) {
			continue
		}
		masked := deposedKey.ReplaceAllString(duration.ReplaceAllString(line, "$1 after …"), "$1 …")
		w := starts(line)
		switch m := progress.FindStringSubmatch(line); {
		case w != nil:
			// A destroy plans twice, and opens an ephemeral resource each time.
			if earlier := latest[w.Address]; w.Verb == "Opening" && earlier != nil {
				flush()
			}
			w.Applying, w.Applied = applying, applied[w.Trigger]
			applied[w.Address] = applied[w.Address] || w.Verb == "Creating" || w.Verb == "Modifying"
			if run, latest[w.Address] = append(run, w), w; w.Trigger != "" {
				action = w
			}
		case action != nil:
			if w = action; actionEnd.MatchString(line) {
				action = nil
			}
		case m != nil && latest[m[1]] != nil:
			w = latest[m[1]]
		default:
			flush()
			out, applying = append(out, masked), applying || planEnd.MatchString(line)
			continue
		}
		w.lines = append(w.lines, masked)
	}
	flush()
	for i, line := range out {
		out[i] = strings.TrimRight(line, " ")
	}
	return strings.Trim(blankLines.ReplaceAllString(strings.Join(sortListings(sortEntries(out)), "\n"), "\n\n"), "\n")
}
