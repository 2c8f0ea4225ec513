// Package corelog reads from Terraform's own trace log what its RPCs do not
// carry: the graph walks, their graphs, and the object that each call is for.
//
// These lines are no API. All of them stand in this file, and a test checks
// them on every supported engine. Where one is missing the answer is "unknown".
package corelog

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/trace"
)

// Log is what one command logged. Positions in it are byte offsets.
type Log struct {
	Walks     []Walk
	Tolerated []trace.Diagnostic
	marks     []mark
}

// Walk is one walk of a graph.
type Walk struct {
	Phase string
	// Prepared is where Terraform began to build the graph, and Started where
	// it began to walk it. State is moved between the two.
	Prepared, Started int64
	// Ended is where Terraform next looked at the schemas, which it does between
	// walks, or 0.
	Ended int64
	// Graph maps each vertex to those that it waits for.
	Graph map[string][]string
}

// Object is the subject of a call: a resource instance or a provider's vertex.
type Object struct {
	Address string
	// DeposedKey is random, and must not reach a trace.
	DeposedKey string
}

type markKind int

const (
	walkStarted markKind = iota
	instance             // the calls that follow are for this instance
	sameObject           // as instance, but silent on whether it is deposed
	imported             // the call before was this instance's import
	closing              // the calls that follow close this ephemeral block
	configuring          // the calls that follow configure this provider
)

type mark struct {
	Object
	kind   markKind
	offset int64
}

var markers = []struct {
	prefix string
	kind   markKind
	// rest captures the address, then perhaps the deposed key.
	rest *regexp.Regexp
}{
	{"Re-validating config for ", instance, whole},
	{"readDataSource: Re-validating config for ", instance, whole},
	{"openEphemeralResource: Re-validating config for ", instance, whole},
	{"NodePlannableResourceInstance: Re-validating config for ", instance, whole},
	{"ephemeralResourceOpen: opening ", instance, whole},
	{"readResourceInstanceState: reading state for ", instance, whole},
	{"readResourceInstanceStateDeposed: reading state for ", instance, regexp.MustCompile(`^(.+) deposed object (\w+)$`)},
	{"NodeAbstractResourceInstance.refresh for ", instance, regexp.MustCompile(`^(.+?)(?: \(deposed object (\w+)\))?$`)},
	{"upgradeResourceState: schema version of ", sameObject, stillVersion},
	{"UpgradeResourceState: schema version of ", sameObject, stillVersion},
	{"graphNodeImportState: import ", imported, regexp.MustCompile(`^((?:[^ "]|"(?:[^"\\]|\\.)*")+) .*produced instance`)},
	{"nodeEphemeralResourceClose: closing all instances of ", closing, whole},
	{"NodeApplyableProvider: configuring ", configuring, firstWord},
	{"NodeApplyableProvider: validating configuration for ", configuring, firstWord},
}

var (
	whole        = regexp.MustCompile(`^(.+)$`)
	firstWord    = regexp.MustCompile(`^(\S+)`)
	stillVersion = regexp.MustCompile(`^(.+) is still \d+`)
	tolerating   = regexp.MustCompile(`^(Provider \S+ produced .*? for (.+)), but we are tolerating it`)

	phases = map[string]string{
		"walkValidate": trace.PhaseValidate, "walkPlan": trace.PhasePlan, "walkPlanDestroy": trace.PhasePlan,
		"walkApply": trace.PhaseApply, "walkDestroy": trace.PhaseApply, "walkImport": trace.PhaseImport,
	}
)

// Parse reads a log that was written with TF_LOG_CORE=trace.
func Parse(data []byte) *Log {
	log := &Log{}
	var dump []byte
	prepared, planning := int64(-1), false
	entries(data, func(offset int64, head, body []byte) {
		if bytes.Contains(head, []byte("Completed graph transform")) {
			if len(body) > 0 {
				dump = body
			}
		} else if bytes.HasPrefix(head, []byte("Building and walking ")) {
			prepared, planning = offset, bytes.Contains(head, []byte(" plan graph"))
		} else if name, ok := bytes.CutPrefix(head, []byte("Starting graph walk: ")); ok {
			if phase, calls := phases[string(name)]; calls {
				if prepared < 0 {
					prepared = offset
				}
				log.Walks = append(log.Walks, Walk{Phase: phase, Prepared: prepared, Started: offset, Graph: graph(dump)})
			}
			log.marks, prepared = append(log.marks, mark{offset: offset}), -1
		} else if n := len(log.Walks); n > 0 && bytes.HasPrefix(head, []byte("LoadSchemas: retrieving schema for provider")) {
			log.Walks[n-1].Ended = cmp.Or(log.Walks[n-1].Ended, offset)
		} else if bytes.HasPrefix(head, []byte("Provider ")) {
			log.tolerate(string(head), string(body))
		} else {
			log.mark(offset, head)
		}
	})
	if prepared >= 0 && planning {
		// A move that fails ends the plan before its walk.
		log.Walks = append(log.Walks, Walk{Phase: trace.PhasePlan, Prepared: prepared, Started: int64(len(data))})
	}
	slices.SortFunc(log.Tolerated, func(a, b trace.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Address, b.Address), cmp.Compare(a.Summary, b.Summary), cmp.Compare(a.Detail, b.Detail))
	})
	log.Tolerated = slices.Compact(log.Tolerated)
	return log
}

// entries calls visit with each entry's first line, less its time and level,
// and its further lines.
func entries(data []byte, visit func(offset int64, head, body []byte)) {
	var head []byte
	start, bodyStart, at := 0, 0, 0
	for line := range bytes.Lines(data) {
		// 2006-01-02T15:04:05.000Z [TRACE] message
		if level := bytes.IndexByte(line, ']'); level > 24 && level < 40 && line[4] == '-' && line[10] == 'T' {
			visit(int64(start), head, data[bodyStart:at])
			head, start, bodyStart = bytes.TrimSpace(line[level+1:]), at, at+len(line)
		}
		at += len(line)
	}
	visit(int64(start), head, data[bodyStart:])
}

func (l *Log) mark(offset int64, head []byte) {
	for _, marker := range markers {
		rest, ok := bytes.CutPrefix(head, []byte(marker.prefix))
		if !ok {
			continue
		}
		m := append(marker.rest.FindStringSubmatch(string(rest)), "", "", "")
		next := mark{Object{m[1], m[2]}, marker.kind, offset}
		if unquoted, err := strconv.Unquote(next.Address); err == nil {
			next.Address = unquoted
		}
		if next.kind == sameObject {
			if n := len(l.marks); n > 0 && l.marks[n-1].kind == instance && l.marks[n-1].Address == next.Address {
				return
			}
			next.kind = instance
		}
		l.marks = append(l.marks, next)
	}
}

func (l *Log) tolerate(head, body string) {
	m := tolerating.FindStringSubmatch(head)
	if m == nil {
		return
	}
	var problems []string
	for line := range strings.Lines(body) {
		if problem, ok := strings.CutPrefix(strings.TrimSpace(line), "- "); ok {
			problems = append(problems, problem)
		}
	}
	slices.Sort(problems) // Terraform finds them in the order of a map.
	l.Tolerated = append(l.Tolerated, trace.Diagnostic{
		Severity: "tolerated", Summary: m[1], Address: m[2], Detail: strings.Join(problems, "\n"),
	})
}

// graph reads a dump in which each vertex is followed by its dependencies, indented.
func graph(dump []byte) map[string][]string {
	g := map[string][]string{}
	vertex, margin := "", -1
	for line := range strings.Lines(string(dump)) {
		name := strings.TrimLeft(line, " ")
		indent := len(line) - len(name)
		end := strings.LastIndex(name, " - ")
		if end < 0 {
			continue
		}
		if name = name[:end]; margin < 0 || indent <= margin {
			vertex, margin = name, indent
			if _, seen := g[vertex]; !seen {
				g[vertex] = nil
			}
		} else {
			g[vertex] = append(g[vertex], name)
		}
	}
	return g
}

// Object returns the subject of a call that arrived when the log had offset
// bytes; the next call that had a subject arrived at next. The answer holds only
// for a walk that ran with a parallelism of 1.
func (l *Log) Object(c *trace.Call, offset, next int64) (Object, bool) {
	at := sort.Search(len(l.marks), func(i int) bool { return l.marks[i].offset >= offset })
	want := instance
	switch c.RPC {
	case "ValidateProviderConfig", "ConfigureProvider":
		want = configuring
	case "CloseEphemeralResource":
		want = closing
	case "ImportResourceState":
		want, at = imported, at+1
		if at > len(l.marks) || l.marks[at-1].offset >= next {
			return Object{}, false
		}
	case "ValidateResourceConfig", "ValidateDataResourceConfig", "ValidateEphemeralResourceConfig",
		"ValidateListResourceConfig", "UpgradeResourceState", "UpgradeResourceIdentity", "ReadResource",
		"PlanResourceChange", "ApplyResourceChange", "GenerateResourceConfig", "ReadDataSource",
		"OpenEphemeralResource", "ListResource":
	default:
		return Object{}, false
	}
	if at == 0 {
		return Object{}, false
	}
	m := l.marks[at-1]
	// Generating configuration follows the import directly.
	if m.kind != want && (m.kind != imported || want != instance) {
		return Object{}, false
	}
	if _, name := addrs.Type(m.Address); want != configuring && name != c.Type {
		return Object{}, false
	}
	return m.Object, true
}
