package runner

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

// The limits of a step. Real pages stay far below them.
const (
	maxCalls      = 20_000
	maxValueBytes = 1 << 20
)

// scrub replaces what is particular to this run: its directory and its API's port.
func (r *run) scrub(text string) string {
	var pairs []string
	for _, p := range [][2]string{{r.space.dir, "."}, {r.space.root, ".."}} {
		quoted, _ := json.Marshal(p[0]) // A string always has a JSON form.
		pairs = append(pairs, string(quoted[1:len(quoted)-1]), p[1], p[0], p[1], filepath.ToSlash(p[0]), p[1])
	}
	return strings.NewReplacer(append(pairs, strings.TrimPrefix(r.api.url, "http://"), "demo-api")...).Replace(text)
}

// settle scrubs every text of a record, and holds it to the limit on values.
func (r *run) settle(record *trace.Step) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if len(data) > maxValueBytes {
		if where := oversized(record); where != "" {
			*record = trace.Step{
				Name: record.Name, Scenario: record.Scenario, Command: record.Command, Args: record.Args,
				Fault: fmt.Sprintf("holds a value of more than %d bytes, which is the limit, in %s", maxValueBytes, where),
			}
			return nil
		}
	}
	scrubbed := r.scrub(string(data))
	if scrubbed == string(data) {
		return nil
	}
	dec := json.NewDecoder(bytes.NewReader([]byte(scrubbed)))
	dec.UseNumber()
	*record = trace.Step{}
	return dec.Decode(record)
}

// oversized names the first place that holds a value beyond the limit.
func oversized(record *trace.Step) string {
	tooLarge := func(v trace.Value) bool { return len(trace.Show(v)) > maxValueBytes }
	for _, c := range record.Calls {
		for _, message := range []trace.Object{c.Request, c.Response} {
			for _, v := range message {
				if tooLarge(v) {
					return c.RPC + " of " + c.Subject()
				}
			}
		}
	}
	for _, object := range record.State {
		if tooLarge(object) {
			return "the state"
		}
	}
	if tooLarge(record.Outputs) {
		return "the outputs"
	}
	return ""
}

// distinctNames refuses a step that creates two objects of one name in no fixed
// order: which of them gets which id would be chance.
func (r *run) distinctNames(step *page.Step, record *trace.Step, created []string) error {
	creators := map[string][]int{}
	for i, c := range record.Calls {
		for _, m := range c.Methods {
			for _, request := range m.Requests {
				answer, _ := request.Response.(trace.Object)
				id, _ := answer["id"].(string)
				collection, _, _ := strings.Cut(request.Path, "?")
				made := slices.Contains(created, path.Join(collection, id)) || slices.Contains(created, path.Join(collection, url.PathEscape(id)))
				if generation := strings.LastIndex(id, "-"); request.Method == "POST" && generation > 0 && made {
					name := fmt.Sprintf("%q in %s", id[:generation], collection)
					creators[name] = append(creators[name], i)
				}
			}
		}
	}
	var order *trace.Order
	var problems problem.List
	for name, calls := range creators {
		if len(calls) > 1 && order == nil {
			order = new(record.Order())
		}
		for n := 1; n < len(calls); n++ {
			if a, b := calls[n-1], calls[n]; order.Unordered(a, b) {
				problems.Add(r.scenario.Page.Path, step.Line,
					"%s and %s both create an object named %s, so their ids would depend on which comes first; give them distinct names",
					record.Calls[a].Subject(), record.Calls[b].Subject(), name)
				break
			}
		}
	}
	slices.SortFunc(problems, func(a, b *problem.Problem) int { return strings.Compare(a.Message, b.Message) })
	return problems.Err()
}
