package expect

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/trace"
)

type set map[string]bool

func (s set) sorted() []string { return slices.Sorted(maps.Keys(s)) }

// vocabulary is all that a page's steps and their runs ever name.
type vocabulary struct {
	addresses, apiPaths, keys, descriptions set
}

var word = regexp.MustCompile(`[\pL\pN_-]+`)

func newVocabulary(pg *page.Page, tr *trace.Page) *vocabulary {
	v := &vocabulary{addresses: set{}, apiPaths: set{}, keys: set{}, descriptions: set{}}
	for i, step := range pg.Steps {
		if step.HasBody {
			for _, f := range step.Files {
				v.addWords(f.Text)
			}
		}
		v.addStep(&tr.Steps[i])
	}
	return v
}

func (v *vocabulary) addWords(text string) {
	for _, w := range word.FindAllString(text, -1) {
		v.keys[w] = true
	}
}

func (v *vocabulary) addStep(step *trace.Step) {
	for address := range step.Actions {
		v.addresses[address] = true
	}
	for address, object := range step.State {
		v.addresses[address] = true
		v.addKeys(object)
	}
	for path, object := range step.Remote {
		v.addRequests([]trace.Request{{Path: path, Response: object}})
	}
	v.addKeys(step.Outputs)
	v.addRequests(step.Requests)
	for _, call := range step.Calls {
		v.addresses[call.Address] = true
		v.addKeys(call.Request)
		v.addKeys(call.Response)
		v.addRequests(call.Requests)
		for _, m := range call.Methods {
			v.descriptions[m.Description] = true
			v.addWords(m.Path)
			v.addRequests(m.Requests)
		}
	}
}

func (v *vocabulary) addRequests(requests []trace.Request) {
	for _, r := range requests {
		v.apiPaths[r.Path] = true
		// An object's collection is a path too.
		path, _, _ := strings.Cut(r.Path, "?")
		for ; strings.Contains(path, "/"); path = path[:strings.LastIndex(path, "/")] {
			v.apiPaths[path] = true
		}
		v.addKeys(r.Body)
		v.addKeys(r.Response)
	}
}

func (v *vocabulary) addKeys(value trace.Value) {
	switch value := value.(type) {
	case trace.Object:
		for key, inner := range value {
			v.keys[trace.UnescapeKey(key)] = true
			v.addKeys(inner)
		}
	case []trace.Value:
		for _, inner := range value {
			v.addKeys(inner)
		}
	}
}

// vacuity looks for assertions of absence that hold only because they name what
// exists nowhere, and so would hold for ever.
type vacuity struct {
	*vocabulary
	file     string
	problems problem.List
	// skipped is set when this engine did not run every step, so that a name is
	// suspect only if it is near to another.
	skipped bool
}

func findVacuous(pg *page.Page, tr *trace.Page) problem.List {
	v := &vacuity{vocabulary: newVocabulary(pg, tr), file: pg.Path}
	v.skipped = slices.ContainsFunc(tr.Steps, func(s trace.Step) bool { return s.Skipped != "" })
	for i, step := range pg.Steps {
		if tr.Steps[i].Skipped == "" {
			v.checkStep(&step.Expect)
		}
	}
	return v.problems
}

func (v *vacuity) checkStep(e *page.Expect) {
	for _, call := range e.Calls {
		v.checkCall(newSelector(call), false)
	}
	for _, call := range slices.Concat(e.Never, e.Count) {
		v.checkCall(newSelector(call), call.Times == 0)
	}
	for _, value := range e.State {
		if address, path, _ := splitAddress(value.Key); isAbsent(path, value.Want) {
			v.checkAddress(value.Line, address)
		} else {
			v.checkClaims(value.Line, claims(path, value.Want, len(path) == 0), false)
		}
	}
	for _, value := range e.Remote {
		key, path, _ := splitRemote(value.Key, func(key string) bool { return v.apiPaths[key] })
		if !isAbsent(path, value.Want) {
			v.checkClaims(value.Line, claims(path, value.Want, len(path) == 0), false)
		} else if !v.apiPaths[key] && !v.couldExist(key) {
			v.unseen(value.Line, "path", key, v.apiPaths)
		}
	}
	for _, value := range e.Outputs {
		path, _ := trace.ParsePath(value.Key)
		v.checkClaims(value.Line, []claim{{path, value.Want}}, false)
	}
}

func (v *vacuity) checkCall(s *selector, never bool) {
	for _, value := range slices.Concat(s.Request, s.Response) {
		for _, cl := range fieldClaims(value) {
			if len(cl.path) > 0 { // Validate has seen to the field.
				v.checkClaims(value.Line, []claim{{cl.path[1:], cl.want}}, never)
			}
		}
	}
	for _, value := range s.Body {
		path, _ := trace.ParsePath(value.Key)
		v.checkClaims(value.Line, []claim{{path, value.Want}}, never)
	}
	if !never {
		return
	}
	v.checkAddress(s.Line, s.Address)
	path, _ := trace.ParsePath(s.Path)
	v.checkClaims(s.Line, []claim{{path: path}}, true)
	if s.Description != "" && !slices.ContainsFunc(v.descriptions.sorted(), func(d string) bool { return contains(d, s.Description) }) {
		v.unseen(s.Line, "description", s.Description, v.descriptions)
	}
	if s.level == apiLevel && s.target != "*" && !slices.ContainsFunc(v.apiPaths.sorted(), s.matchesTarget) {
		v.unseen(s.Line, "path", s.target, v.apiPaths)
	}
}

// checkClaims checks the keys in the claims of absence, or in all claims.
func (v *vacuity) checkClaims(line int, claims []claim, all bool) {
	for _, cl := range claims {
		if object, ok := cl.want.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(object)) {
				v.checkClaims(line, []claim{{trace.Path{key}, object[key]}}, all)
			}
		}
		for _, step := range cl.path {
			if key, ok := step.(string); ok && (all || cl.want == page.Absent) && !v.keys[key] && strings.Trim(key, "0123456789") != "" {
				v.unseen(line, "attribute or key", key, v.keys)
			}
		}
	}
}

// checkAddress checks instance keys; Validate has seen to the rest.
func (v *vacuity) checkAddress(line int, address string) {
	address = strings.TrimSuffix(address, deposed)
	if address != addrs.Block(address) && len(covered(address, v.addresses)) == 0 {
		v.unseen(line, "instance", address, v.addresses)
	}
}

var demoObject = regexp.MustCompile(`^(/[^/]+)/(.+)-\d+$`)

// couldExist reports whether path is one that the demo API would give to an
// object of the page: a known collection, and a name that the page has. So one
// can assert that a failed Create left nothing behind.
func (v *vacuity) couldExist(path string) bool {
	m := demoObject.FindStringSubmatch(path)
	return m != nil && v.apiPaths[m[1]] && v.keys[m[2]]
}

func (v *vacuity) unseen(line int, noun, name string, known set) {
	delete(known, "")
	hint := problem.Suggest(name, known.sorted())
	if hint == "" && v.skipped {
		return
	}
	if hint == "" && noun == "path" {
		hint = fmt.Sprintf("; to rule out a request to any path, write one such as %q", "POST *")
	}
	v.problems.Add(v.file, line, "no step of the page has the %s %q, so this would hold whatever happened%s", noun, name, hint)
}
