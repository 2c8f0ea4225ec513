package snapshot

import (
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"

	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// Absent stands for an attribute or element that one side does not have.
const Absent = "absent"

// Mismatch is a place where two values differ, with both as trace.Show writes
// them, or "absent".
type Mismatch struct {
	Path     trace.Path
	Was, Now string
}

// Mismatches returns the innermost places where two values differ, by path.
func Mismatches(was, now trace.Value) []Mismatch { return mismatches(nil, was, now) }

func mismatches(at trace.Path, was, now trace.Value) (all []Mismatch) {
	objectA, isObjectA := trace.AsObject(was)
	objectB, isObjectB := trace.AsObject(now)
	listA, isListA := was.([]trace.Value)
	listB, isListB := now.([]trace.Value)
	switch {
	case isObjectA && isObjectB:
		for _, k := range union(objectA, objectB) {
			a, inA := objectA[k]
			b, inB := objectB[k]
			switch path := at.With(trace.UnescapeKey(k)); {
			case !inA:
				all = append(all, Mismatch{path, Absent, trace.Show(b)})
			case !inB:
				all = append(all, Mismatch{path, trace.Show(a), Absent})
			default:
				all = append(all, mismatches(path, a, b)...)
			}
		}
	case isListA && isListB && len(listA) == len(listB):
		for i := range listA {
			all = append(all, mismatches(at.With(i), listA[i], listB[i])...)
		}
	default:
		if a, b := trace.Show(was), trace.Show(now); a != b {
			all = []Mismatch{{at, a, b}}
		}
	}
	return all
}

// Pairs aligns two lists by a key and returns the indexes of the elements that match.
func Pairs[T any](was, now []T, key func(*T) string) (pairs [][2]int) {
	keys := func(list []T) (all []string) {
		for i := range list {
			all = append(all, key(&list[i]))
		}
		return all
	}
	var i, j int
	for _, h := range append(lcs.DiffLines(keys(was), keys(now)), lcs.Diff{Start: len(was)}) {
		for ; i < h.Start; i, j = i+1, j+1 {
			pairs = append(pairs, [2]int{i, j})
		}
		i, j = h.End, h.ReplEnd
	}
	return pairs
}

// CallKey is equal for calls that play the same part in two runs of a step.
func CallKey(c *trace.Call) string {
	return fmt.Sprint(c.Phase, " ", c.Provider, " ", c.RPC, " ", c.Subject(), " ", c.Operation())
}

func requestsOf(c *trace.Call) (all []trace.Request) {
	for _, m := range c.Methods {
		all = append(all, m.Requests...)
	}
	return append(all, c.Requests...)
}

// valueWords words changed values. A value flows from call to call, so each
// change is told once, where it first appears.
type valueWords struct {
	told    map[[3]string]bool
	changes []change
}

// add compares two values; lead ends where the path goes: "Read now returns ".
func (w *valueWords) add(lead string, was, now trace.Value) {
	for _, m := range Mismatches(was, now) {
		var name string
		if len(m.Path) > 0 {
			name = fmt.Sprint(m.Path[len(m.Path)-1])
		}
		if w.told[[3]string{name, m.Was, m.Now}] {
			continue
		}
		w.told[[3]string{name, m.Was, m.Now}] = true
		c := change{clue: name}
		switch a, b := Around(m.Was, m.Now, 80); {
		case len(m.Path) == 0:
			c.sentence = fmt.Sprintf("%s %s, not %s", lead, b, a)
		case m.Now == Absent:
			c.sentence = fmt.Sprintf("%s no %s, which was %s", lead, m.Path, a)
		case m.Was == Absent:
			c.sentence = fmt.Sprintf("%s %s = %s, which was absent", lead, m.Path, b)
		default:
			c = change{fmt.Sprintf("%s %s = %s, not %s", lead, m.Path, b, a), m.Now}
		}
		w.changes = append(w.changes, c)
	}
}

func (w *valueWords) requests(was, now []trace.Request) {
	for _, p := range Pairs(was, now, (*trace.Request).String) {
		a, b := was[p[0]], now[p[1]]
		w.add(b.String()+" now sends", a.Body, b.Body)
		if a.Status != b.Status {
			sentence := fmt.Sprintf("%s now gets %s, not %s", b, status(b), status(a))
			w.changes = append(w.changes, change{sentence, b.String()})
			continue
		}
		w.add(b.String()+" is now answered with", a.Response, b.Response)
	}
}

// valueChanges follows the values through the calls that both runs have, and
// then into what the step leaves behind.
func valueChanges(was, now *trace.Step) (inCalls, afterwards []change) {
	w := valueWords{told: map[[3]string]bool{}}
	w.requests(was.Requests, now.Requests)
	for _, p := range Pairs(was.Calls, now.Calls, CallKey) {
		a, b := &was.Calls[p[0]], &now.Calls[p[1]]
		w.add(callName(b)+" now receives", a.Request, b.Request)
		w.requests(requestsOf(a), requestsOf(b))
		w.add(callName(b)+" now returns", a.Response, b.Response)
		if a.Error != b.Error {
			w.changes = append(w.changes, textChange(callName(b), "fails with", a.Error, b.Error))
		}
	}
	inCalls, w.changes = w.changes, nil

	w.objects("The state", was.State, now.State)
	storedA, storedB := StoredObjects(was), StoredObjects(now)
	for _, address := range union(storedA, storedB) {
		w.add("The state file's entry for "+address+" now has", storedA[address], storedB[address])
	}
	w.add("The outputs now have", was.Outputs, now.Outputs)
	if !slices.Equal(was.SensitiveOutputs, now.SensitiveOutputs) {
		w.add("The sensitive outputs are now", trace.Value(listOf(was.SensitiveOutputs)), listOf(now.SensitiveOutputs))
	}
	w.objects("The API", was.Remote, now.Remote)
	return inCalls, w.changes
}

func (w *valueWords) objects(holder string, was, now map[string]trace.Object) {
	var gone, come []string
	for _, key := range union(was, now) {
		a, inA := was[key]
		b, inB := now[key]
		switch {
		case !inB:
			gone = append(gone, key)
		case !inA:
			come = append(come, key)
		default:
			w.add(fmt.Sprintf("%s's %s now has", holder, key), a, b)
		}
	}
	if len(gone) > 0 {
		w.changes = append(w.changes, change{holder + " no longer holds " + words.And(gone), gone[0] + ":"})
	}
	if len(come) > 0 {
		w.changes = append(w.changes, change{holder + " now holds " + words.And(come), come[0] + ":"})
	}
}
