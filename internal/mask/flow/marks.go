package flow

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// Any is the step of a Mark's path that stands for every key and index.
const Any = "*"

// Mark says that a part of a value depends on something that is being followed.
type Mark struct {
	// Path leads to the part, with indexes in decimal. It is empty for the whole.
	Path []string
	// Origin is the seed's own, and is passed on.
	Origin string
	Via    Via
	// Before and After are regular expressions for the text around a Spliced value.
	Before, After string
}

// Equal reports whether two marks say the same.
func (m Mark) Equal(o Mark) bool {
	return slices.Equal(m.Path, o.Path) && m.Origin == o.Origin && m.Via == o.Via && m.Before == o.Before && m.After == o.After
}

// Via is how a value came from its origin.
type Via int

// The ways of a value, from the most direct.
const (
	Copied   Via = iota // it is the origin's value
	Spliced             // it is a string that holds the origin's value
	Computed            // it is made from the origin's value, and may hold it
	Altered             // it is made from it, and holds it only by chance
)

// Marks is all the marks of one value.
type Marks []Mark

// Whole reports whether the value is marked as a whole.
func (ms Marks) Whole() bool {
	return slices.ContainsFunc(ms, func(m Mark) bool { return len(m.Path) == 0 })
}

// At returns the marks of the part under a key or index, or under Any.
func (ms Marks) At(step any) Marks {
	if len(ms) == 0 {
		return nil
	}
	key := fmt.Sprint(step)
	var out Marks
	for _, m := range ms {
		switch {
		case len(m.Path) == 0:
			out = append(out, m)
		case key == Any || m.Path[0] == Any || m.Path[0] == key:
			m.Path = m.Path[1:]
			out = append(out, m)
		}
	}
	return out
}

// Along returns the marks of the part at the end of a path.
func (ms Marks) Along(path trace.Path) Marks {
	for _, step := range path {
		ms = ms.At(step)
	}
	return ms
}

// Under returns the marks of a value that holds this one under a key.
func (ms Marks) Under(step any) Marks {
	return ms.each(func(m *Mark) { m.Path = append([]string{fmt.Sprint(step)}, m.Path...) })
}

// computed returns the marks of a value that was made from this one.
func (ms Marks) computed() Marks {
	return ms.each(func(m *Mark) { *m = Mark{Origin: m.Origin, Via: max(m.Via, Computed)} })
}

func (ms Marks) altered() Marks {
	return ms.each(func(m *Mark) { *m = Mark{Origin: m.Origin, Via: Altered} })
}

// shuffled returns the marks of this collection with its elements moved about.
func (ms Marks) shuffled() Marks {
	return ms.each(func(m *Mark) {
		if len(m.Path) > 0 {
			m.Path = append([]string{Any}, m.Path[1:]...)
		}
	})
}

// whole returns the marks that lie on the value itself, not on its parts.
func (ms Marks) whole() Marks {
	return slices.DeleteFunc(slices.Clone(ms), func(m Mark) bool { return len(m.Path) > 0 })
}

func (ms Marks) each(change func(*Mark)) Marks {
	out := slices.Clone(ms)
	for i := range out {
		change(&out[i])
	}
	return union(out)
}

// union drops repeats, without which marks would double at each local that
// reads another twice. Past a bound it gives up on telling the parts apart.
func union(all ...Marks) Marks {
	const most = 4096
	var out Marks
	seen := map[string]bool{}
	for _, m := range slices.Concat(all...) {
		key := fmt.Sprint(strings.Join(m.Path, "\x00"), len(m.Path), m.Origin, m.Via, m.Before, "\x00", m.After)
		if !seen[key] {
			seen[key], out = true, append(out, m)
		}
	}
	if len(out) > most {
		return Marks{{Origin: out[0].Origin, Via: Altered}}
	}
	return out
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
