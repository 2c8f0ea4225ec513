package mask

import (
	"strings"
	"testing"

	"tfrun/internal/trace"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, address, path string
		want                   bool
	}{
		{"random_pet.*.id", "random_pet.a", "id", true},
		{"random_pet.*.id", `module.m["a.b"].random_pet.a[0]`, "id", true},
		{"random_pet.*.id", "data.random_pet.a", "id", false},
		{"random_pet.*.id", "random_pet.a", "identity", false},
		{"random_pet.a.id", "random_pet.ab", "id", false},
		{"random_pet.a[0].id", "random_pet.a[1]", "id", false},
		{`random_pet.a["x"].id`, `random_pet.a["x"]`, "id", true},
		{"random_*.*.*", "random_id.a", "hex", true},
		{"*.*.etag", "acme_user.a", "etag", true},
		{"data.acme_user.*.id", "data.acme_user.a", "id", true},
		{"module.m.acme_user.*.id", "acme_user.a", "id", false},
		{"module.*.acme_user.*.id", "module.m[0].acme_user.a", "id", true},
		{"local_file.*.content_*", "local_file.a", "content_md5", true},
		{"acme_user.*.rule[*].id", "acme_user.a", "rule[3].id", true},
		{"acme_user.*.tags", "acme_user.a", `tags["a/b"]`, true},
		{"acme_user.*.tags.*", "acme_user.a", `tags["a/b"]`, true},
		{"output.now", "output", "now", true},
	} {
		p, err := parsePattern(c.pattern)
		if err != nil {
			t.Fatal(err)
		}
		address, _, _ := splitAddress(c.address)
		path, _ := trace.ParsePath(c.path)
		if got := p.names(address) && p.covers(path); got != c.want {
			t.Errorf("%s on %s.%s is %v", c.pattern, c.address, c.path, got)
		}
		if suggested, err := parsePattern(Pattern(c.address, path)); err != nil || !suggested.names(address) || !suggested.covers(path) {
			t.Errorf("the suggestion %s does not cover %s.%s: %v", Pattern(c.address, path), c.address, c.path, err)
		}
	}
	for _, bad := range []string{"", "id", "random_pet.id", "random_pet.*", "random_pet..id", "module.m.random_pet.a", "output", "a.b.c[", "a b.c.d"} {
		if err := CheckPattern(bad); err == nil || !strings.Contains(err.Error(), "random_pet.*.id") {
			t.Errorf("%q: %v", bad, err)
		}
	}
}

func TestPlaceholdersKeepIdentity(t *testing.T) {
	first, second := created(trace.Object{"id": "u-81f3", "note": "u-81f3"}), created(trace.Object{"id": "u-07cc", "note": "was u-81f3, not u-81f33"})
	second.Args = []string{"acme_user.b", "u-07cc"}
	second.Actions[`acme_grant.g["u-07cc"]`] = "create"
	run(t, Input{Steps: []Step{{Trace: first}, {Trace: second}}, Volatile: []string{"acme_user.*.id"}})
	wantShown(t, "first", first.State["acme_user.a"], `{id = "<acme_user.a.id>", note = "<acme_user.a.id>"}`)
	wantShown(t, "second", second.State["acme_user.a"], `{id = "<acme_user.a.id#2>", note = "was <acme_user.a.id>, not u-81f33"}`)
	wantShown(t, "import id", second.Args[1], `"<acme_user.a.id#2>"`)
	wantShown(t, "instance key", second.Actions[`acme_grant.g["<acme_user.a.id#2>"]`], `"create"`)
}

func TestVolatileOutsideAttributes(t *testing.T) {
	step := created(trace.Object{"name": "a"})
	step.Calls[0].Methods[0].Requests[0].Response = object(`{"meta": {"request": "r-81f3"}}`)
	step.Calls[0].Response["private"] = object(`{"etag": "e-07cc"}`)
	step.Outputs, step.Output = trace.Object{"now": "2030-01-01T00:00:00Z"}, "r-81f3 e-07cc 2030-01-01T00:00:00Z"
	run(t, Input{Steps: []Step{{Trace: step}}, Volatile: []string{"http.meta.request", "private.etag", "output.now"}})
	wantShown(t, "output", step.Output, `"<http.meta.request> <private.etag> <output.now>"`)
}

func TestVolatileInSets(t *testing.T) {
	for _, set := range []string{`[{"id": "aaa", "port": 80}, {"id": "bbb", "port": 22}]`, `[{"id": "aaa", "port": 22}, {"id": "bbb", "port": 80}]`} {
		step := created(object(`{"rule": ` + set + `}`))
		run(t, Input{Steps: []Step{{Trace: step}}, Volatile: []string{"acme_user.*.rule[*].id"}, Schemas: trace.Schemas{
			"resource.acme_user": {Type: "single", Nested: map[string]*trace.Attribute{"rule": {Type: "set(object({id=string,port=number}))"}}},
		}})
		wantShown(t, set, step.State["acme_user.a"], `{rule = [{id = "<acme_user.a.rule[0].id>", port = 22}, {id = "<acme_user.a.rule[1].id>", port = 80}]}`)
	}
}

func TestPrintedSetsAreSorted(t *testing.T) {
	plan := func(first, second string) string {
		return strings.NewReplacer("FIRST", first, "SECOND", second).Replace(`  # acme_user.a must be replaced
-/+ resource "acme_user" "a" {
      ~ groups = [ # forces replacement
          + "FIRST",
          + "SECOND",
            # (1 unchanged element hidden)
        ]
      + list   = [
          + "z",
          + "y",
        ]

      + key {
          + label = "FIRST"
        }
      + key {
          + label = "SECOND"
        }
    }
`)
	}
	got := sortPrintedSets(plan("<b>", "<a>"), map[[2]string]bool{{"acme_user.a", "groups"}: true, {"acme_user.a", "key"}: true})
	if got != plan("<a>", "<b>") {
		t.Error(got)
	}
}

func TestWhatAFunctionMakesOfAVolatileValue(t *testing.T) {
	call := func(argument, result string) trace.Call {
		return trace.Call{
			RPC: "CallFunction", Provider: "acme", Type: "parse",
			Request: trace.Object{"arguments": []trace.Value{argument}}, Response: trace.Object{"result": object(result)},
		}
	}
	step := created(trace.Object{"id": "u-81f3"})
	step.Calls = append(step.Calls, call("constant", `{"sum": 7}`), call("u-81f3", `{"of": "u-81f3", "sum": 7, "zone": null}`))
	step.Calls[len(step.Calls)-1].Process++
	run(t, Input{Steps: []Step{{Trace: step}}, Volatile: []string{"acme_user.*.id"}})
	calls := step.Calls[len(step.Calls)-2:]
	wantShown(t, "constant", calls[0].Response["result"], `{sum = 7}`)
	wantShown(t, "volatile", calls[1].Response["result"], `{of = "<acme_user.a.id>", sum = "<parse.result>", zone = null}`)
}
