package explain

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"tfrun/internal/mask"
	"tfrun/internal/testenv"
	"tfrun/internal/trace"
)

var record = flag.Bool("record", false, "rewrite testdata/recorded.json from a run of testdata/page.md")

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// compare requires the explanations in testdata/want.txt.
func compare(t *testing.T, page *trace.Page) {
	t.Helper()
	var b strings.Builder
	for _, step := range page.Steps {
		for _, e := range step.Explanations {
			call := ""
			if e.Call >= 0 {
				c := step.Calls[e.Call]
				call = fmt.Sprintf("%s of %s in %s", c.RPC, c.Address, c.Phase)
			}
			fmt.Fprintf(&b, "%s: %s\n  kind=%s cause=%s path=%s was=%s now=%s method=%s call=%s\n",
				step.Name, e.Sentence, e.Kind, e.Cause, e.Path, trace.Show(e.Was), trace.Show(e.Now), e.Method, call)
		}
	}
	if diff := udiff.Unified("want", "got", read(t, "want.txt"), b.String()); diff != "" {
		t.Error(diff)
	}
}

func TestRecorded(t *testing.T) {
	page, err := trace.Parse([]byte(read(t, "recorded.json")))
	if err != nil {
		t.Fatal(err)
	}
	for i := range page.Steps {
		Step(&page.Steps[i], nil)
	}
	compare(t, page)
}

// The same run, had the providers declared these attributes sensitive.
func TestRecordedWithSecrets(t *testing.T) {
	page, err := trace.Parse([]byte(read(t, "recorded.json")))
	if err != nil {
		t.Fatal(err)
	}
	in := mask.Input{Schemas: trace.Schemas{}}
	for typeName, name := range map[string]string{"demo_network": "mtu", "sdkv2_server": "zone", "demo_deployment_eager": "build"} {
		in.Schemas[trace.SchemaKey("resource", typeName)] = &trace.Attribute{Type: "single", Nested: map[string]*trace.Attribute{name: {Sensitive: true}}}
	}
	for i := range page.Steps {
		Step(&page.Steps[i], in.Schemas)
		in.Steps = append(in.Steps, mask.Step{Trace: &page.Steps[i]})
	}
	if err := mask.Scenario(in); err != nil {
		t.Fatal(err)
	}
	data, err := page.JSON()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"planning (Default) changed mtu from (sensitive) to another value.",
		"the configuration asks for zone = (sensitive), and state has another value.",
		"ModifyPlan planned (sensitive) for demo_deployment_eager.a.build during apply, but the plan promised another value.",
	} {
		if !strings.Contains(string(data), want) {
			t.Errorf("no sentence says %q", want)
		}
	}
	for _, secret := range []string{"1500", "9000", "shop-1", "shop-2"} {
		if strings.Contains(string(data), secret) {
			t.Errorf("%s is left in the trace", secret)
		}
	}
}

// Terraform's wording is no API, so it is read from each engine that is supported.
func TestEveryEngine(t *testing.T) {
	guide := testenv.Guide(t)
	for _, spec := range append([]string{guide.Engine}, guide.Compare...) {
		t.Run(spec, func(t *testing.T) {
			p := testenv.NewProject(t, map[string]string{"content/index.md": read(t, "page.md")})
			p.Run(0, "build", "--terraform", testenv.Engine(t, spec).Path)
			page := p.Trace("public/trace.json")
			compare(t, page)
			if *record && spec == guide.Engine {
				save(t, page)
			}
		})
	}
}

// save keeps of a trace what explanations are made from.
func save(t *testing.T, page *trace.Page) {
	page.Steps = slices.DeleteFunc(page.Steps, func(s trace.Step) bool { return len(s.Explanations) == 0 })
	for i, s := range page.Steps {
		kept := trace.Step{Name: s.Name, Args: s.Args, Actions: s.Actions, Diagnostics: s.Diagnostics, Output: s.Output, Tolerated: s.Tolerated}
		order := s.Order()
		var indexes []int
		for j, c := range s.Calls {
			if !slices.Contains([]string{"ImportResourceState", "ReadResource", "PlanResourceChange", "ApplyResourceChange"}, c.RPC) {
				continue
			}
			c.After = nil
			for n, earlier := range indexes {
				if order.Precedes(earlier, j) {
					c.After = append(c.After, n)
				}
			}
			kept.Calls, indexes = append(kept.Calls, c), append(indexes, j)
		}
		page.Steps[i] = kept
	}
	data, err := page.JSON()
	if err == nil {
		err = os.WriteFile("testdata/recorded.json", data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
