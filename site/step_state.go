package site

import (
	"maps"
	"path"
	"slices"
	"strings"

	"tfrun/internal/trace"
)

// stateView is the state before and after a step, beside what the API holds.
type stateView struct {
	Objects []objectView
	Outputs []field
	// Badges sums up the objects' own.
	Badges []badge
}

type objectView struct {
	// Address is empty for an object that only the API has.
	Address, Remote string
	Badges          []badge
	Table           *valueTable
	Stored          []field
}

type badge struct{ Class, Text string }

var (
	badgeAdded    = badge{"create", "added"}
	badgeChanged  = badge{"update", "changed"}
	badgeRemoved  = badge{"delete", "removed"}
	badgeTainted  = badge{"delete", "tainted"}
	badgeDrifted  = badge{"drift", "differs from the API"}
	badgeVanished = badge{"drift", "gone from the API"}
	badgeOrphan   = badge{"drift", "only in the API"}
)

func newStateView(in stepInput) *stateView {
	s := in.Step
	before, after := s.PriorState, s.State
	if s.Command == "api" && in.Earlier != nil {
		before, after = in.Earlier.State, in.Earlier.State
	}
	remote := newRemoteIndex(s.Remote, in.Existed)
	both := map[string]trace.Object{}
	maps.Copy(both, before)
	maps.Copy(both, after)
	v := &stateView{}
	claimed := map[string]bool{}
	for address, object := range after {
		claimed[remote.find(address, object)] = true
	}
	for _, address := range slices.Sorted(maps.Keys(both)) {
		at := remote.find(address, both[address])
		if after[address] == nil && claimed[at] {
			at = "" // The object has moved to another address, and is no orphan.
		}
		o := newObjectView(address, before[address], after[address], at, s.Remote[at])
		o.describe(s.Stored[address])
		claimed[at] = true
		v.Objects = append(v.Objects, o)
	}
	for _, at := range slices.Sorted(maps.Keys(s.Remote)) {
		if !claimed[at] {
			table := newValueTable([]column{{Label: "The API holds", Value: s.Remote[at], Against: -1}})
			v.Objects = append(v.Objects, objectView{Remote: at, Badges: []badge{badgeOrphan}, Table: table})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Outputs)) {
		v.Outputs = append(v.Outputs, field{trace.UnescapeKey(name), valueHTML(s.Outputs[name])})
	}
	if len(v.Objects)+len(v.Outputs) == 0 {
		return nil
	}
	for _, o := range v.Objects {
		for _, b := range o.Badges {
			if !slices.Contains(v.Badges, b) {
				v.Badges = append(v.Badges, b)
			}
		}
	}
	return v
}

// newObjectView compares one object. at is its path in the API, if it has or
// had one, and remote is what lies there now.
func newObjectView(address string, before, after trace.Object, at string, remote trace.Object) objectView {
	version := func(label string, o trace.Object, absent string, against int) column {
		if o == nil {
			return column{Label: label, Absent: absent, Against: -1}
		}
		return column{Label: label, Value: o, Against: against}
	}
	columns := []column{version("Before", before, "no object", -1), version("After", after, "no object", 0)}
	if at != "" {
		api := version("The API holds", remote, "nothing", 1)
		api.Class, api.differs = "drifted", differsFromAPI
		columns = append(columns, api)
	}
	o := objectView{Address: address, Remote: at, Table: newValueTable(columns)}
	switch {
	case before == nil:
		o.Badges = append(o.Badges, badgeAdded)
	case after == nil:
		o.Badges = append(o.Badges, badgeRemoved)
	case o.Table.marked("changed") > 0:
		o.Badges = append(o.Badges, badgeChanged)
	}
	switch {
	case after == nil && remote != nil && !isData(address):
		o.Badges = append(o.Badges, badgeOrphan)
	case after != nil && at != "" && remote == nil:
		o.Badges = append(o.Badges, badgeVanished)
	case o.Table.marked("drifted") > 0:
		o.Badges = append(o.Badges, badgeDrifted)
	}
	return o
}

// describe adds what the state file keeps beside the attributes.
func (o *objectView) describe(stored trace.Stored) {
	if stored.Tainted {
		o.Badges = append(o.Badges, badgeTainted)
	}
	if stored.SchemaVersion != 0 {
		o.Stored = append(o.Stored, field{"schema version", valueHTML(stored.SchemaVersion)})
	}
	if stored.Private != nil {
		o.Stored = append(o.Stored, field{"private state", valueHTML(stored.Private)})
	}
	if stored.Identity != nil {
		o.Stored = append(o.Stored, field{"identity", valueHTML(stored.Identity)})
	}
}

func isData(address string) bool {
	return strings.HasPrefix(address, "data.") || strings.Contains(address, ".data.")
}

// remoteIndex lists by id the paths that the API has or had.
type remoteIndex map[string][]string

func newRemoteIndex(now map[string]trace.Object, earlier map[string]bool) remoteIndex {
	ix := remoteIndex{}
	paths := slices.AppendSeq(slices.Collect(maps.Keys(now)), maps.Keys(earlier))
	slices.Sort(paths)
	for _, p := range slices.Compact(paths) {
		ix[path.Base(p)] = append(ix[path.Base(p)], p)
	}
	return ix
}

// find returns the path of the API's object that has this object's id. Where
// several collections have the id, the resource's type names the right one.
func (ix remoteIndex) find(address string, o trace.Object) string {
	id, _ := o["id"].(string)
	paths := ix[id]
	for _, p := range paths {
		if len(paths) == 1 || strings.Contains(address, strings.TrimSuffix(path.Base(path.Dir(p)), "s")) {
			return p
		}
	}
	return ""
}
