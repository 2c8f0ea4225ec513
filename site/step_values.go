package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"slices"

	"tfrun/internal/trace"
	"tfrun/internal/words"
)

// valueTable sets several versions of an object side by side, a row for each
// attribute.
type valueTable struct {
	Columns []column
	Rows    []valueRow
	// Sent counts the leading columns that Terraform sent, and Returned the rest.
	Sent, Returned int
}

type column struct {
	Label string
	Value trace.Value
	// Absent says what it means that there is no object at all.
	Absent string
	// Against is the index of the column that changes are marked against, or -1.
	Against int
	// Class is that of a cell that differs, and differs decides whether it does.
	Class   string
	differs func(was, now trace.Value) bool
	// Returned is set for what the provider answered.
	Returned bool
}

type valueRow struct {
	Path  string
	Cells []cell
	// attribute is the first step of Path.
	attribute string
}

type cell struct {
	HTML  template.HTML
	Class string
	// value is meaningful if exists is set.
	value  trace.Value
	exists bool
}

func newValueTable(columns []column) *valueTable {
	t := &valueTable{Columns: columns}
	paths := map[string]trace.Path{}
	for _, col := range columns {
		if col.Returned {
			t.Returned++
		} else {
			t.Sent++
		}
		trace.Leaves(col.Value, func(p trace.Path, _ trace.Value) {
			if len(p) > 0 {
				paths[p.String()] = p
			}
		})
	}
	for _, p := range slices.SortedFunc(maps.Values(paths), comparePaths) {
		row := valueRow{Path: p.String(), Cells: make([]cell, len(columns)), attribute: fmt.Sprint(p[0])}
		for i, col := range columns {
			c := &row.Cells[i]
			if c.value, c.exists = p.Lookup(col.Value); c.exists {
				c.HTML = cellHTML(c.value)
			}
			if col.Against >= 0 && col.Value != nil && columns[col.Against].Value != nil && col.changed(row.Cells[col.Against], *c) {
				c.Class = cmp.Or(col.Class, "changed")
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func (col column) changed(was, now cell) bool {
	if col.differs != nil {
		return was.exists && now.exists && col.differs(was.value, now.value)
	}
	return was.HTML != now.HTML
}

// marked counts the cells of a class.
func (t *valueTable) marked(class string) (n int) {
	for _, row := range t.Rows {
		for _, c := range row.Cells {
			if c.Class == class {
				n++
			}
		}
	}
	return n
}

// comparePaths puts a path before those below it, and [2] before [10].
func comparePaths(a, b trace.Path) int {
	return slices.CompareFunc(a, b, func(x, y any) int {
		i, xIsIndex := x.(int)
		j, yIsIndex := y.(int)
		switch {
		case xIsIndex && yIsIndex:
			return cmp.Compare(i, j)
		case xIsIndex:
			return -1
		case yIsIndex:
			return 1
		}
		return cmp.Compare(x.(string), y.(string))
	})
}

// cellHTML only sums up a collection, whose elements have rows of their own.
func cellHTML(v trace.Value) template.HTML {
	if o, ok := trace.AsObject(v); ok && len(o) > 0 {
		return template.HTML(`<i>{` + words.Count(len(o), "key") + `}</i>`)
	}
	if l, ok := v.([]trace.Value); ok && len(l) > 0 {
		return template.HTML(`<i>[` + words.Count(len(l), "element") + `]</i>`)
	}
	return valueHTML(v)
}

// valueHTML writes a value so that null, empty, unknown and sensitive each look
// like nothing else.
func valueHTML(v trace.Value) template.HTML {
	switch {
	case v == nil:
		return `<i>null</i>`
	case trace.IsUnknown(v):
		return `<i class="unknown">unknown</i>`
	case trace.IsSensitive(v):
		return `<i class="sensitive">sensitive</i>`
	}
	text := trace.Show(v)
	if text == `""` || text == "[]" || text == "{}" {
		return template.HTML(escape(text) + ` <i>empty</i>`)
	}
	return template.HTML(escape(text))
}

// stateFields are the fields of the protocol that hold an object's attributes,
// in the order in which one becomes the next.
var stateFields = []struct{ name, label, absent string }{
	{"config", "Config", "no block"},
	{"raw_state", "Stored state", ""},
	{"source_state", "Source state", ""},
	{"current_state", "Prior state", "no object"},
	{"prior_state", "Prior state", "no object"},
	{"proposed_new_state", "Proposed", "no object"},
	{"planned_state", "Planned", "no object"},
	{"new_state", "New state", "no object"},
	{"upgraded_state", "Upgraded", ""},
	{"target_state", "Moved", ""},
	{"state", "New state", ""},
	{"result", "Result", ""},
}

// alwaysShown names, for each RPC, the fields of its request and its response
// that say something by being null.
var alwaysShown = map[string][2][]string{
	"ReadResource":        {{"current_state"}, {"new_state"}},
	"PlanResourceChange":  {{"config", "prior_state", "proposed_new_state"}, {"planned_state"}},
	"ApplyResourceChange": {{"config", "prior_state", "planned_state"}, {"new_state"}},
}

// field is one value of a request or response outside the attribute table.
type field struct {
	Name  string
	Value template.HTML
}

// callValues splits a call's request and response into the table of attributes,
// which may be nil, and all other fields.
func callValues(c *trace.Call) (table *valueTable, sent, returned []field) {
	sides := [2]trace.Object{maps.Clone(c.Request), maps.Clone(c.Response)}
	var columns []column
	previous := -1
	for side, fields := range sides {
		for _, f := range stateFields {
			value, isObject := trace.AsObject(fields[f.name])
			expected := fields[f.name] == nil && slices.Contains(alwaysShown[c.RPC][side], f.name) && (side == 0 || c.Error == "")
			if !expected && (!isObject || len(value) == 0 || c.RPC == "CallFunction") {
				continue
			}
			col := column{Label: f.label, Value: fields[f.name], Against: previous, Returned: side == 1}
			if col.Value == nil {
				col.Absent = f.absent
			}
			if f.name != "config" {
				previous = len(columns)
			}
			columns = append(columns, col)
			delete(fields, f.name)
		}
	}
	if imported, _ := sides[1]["imported_resources"].([]trace.Value); len(imported) == 1 {
		if o, ok := trace.AsObject(imported[0]); ok && o["state"] != nil {
			columns = append(columns, column{Label: "Imported", Value: o["state"], Against: -1, Returned: true})
			o = maps.Clone(o)
			delete(o, "state")
			delete(sides[1], "imported_resources")
			maps.Copy(sides[1], o)
		}
	}
	if table = newValueTable(columns); len(table.Rows) == 0 {
		table = nil
	}
	return table, otherFields(nil, sides[0]), otherFields(nil, sides[1])
}

// otherFields gives each field a line, and takes apart one that is too long.
func otherFields(at trace.Path, v trace.Value) (fields []field) {
	const longest = 100
	o, isObject := trace.AsObject(v)
	list, isList := v.([]trace.Value)
	switch {
	case len(at) > 0 && (!isObject && !isList || len(trace.Show(v)) <= longest):
		return []field{{at.String(), valueHTML(v)}}
	case isList:
		for i, e := range list {
			fields = append(fields, otherFields(at.With(i), e)...)
		}
	default:
		for _, key := range slices.Sorted(maps.Keys(o)) {
			fields = append(fields, otherFields(at.With(trace.UnescapeKey(key)), o[key])...)
		}
	}
	return fields
}

// differsFromAPI ignores what only tells JSON from Terraform's types: an API
// has its own ways to write nothing, and may quote a number.
func differsFromAPI(state, remote trace.Value) bool {
	if trace.IsSensitive(state) || trace.IsSensitive(remote) {
		return false
	}
	normal := func(v trace.Value) string {
		switch v.(type) {
		case nil:
			return ""
		case string, bool, json.Number:
			return fmt.Sprint(v)
		}
		if text := trace.Show(v); text != "[]" && text != "{}" {
			return text
		}
		return ""
	}
	return normal(state) != normal(remote)
}
