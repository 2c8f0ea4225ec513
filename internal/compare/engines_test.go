package compare_test

import (
	"os"
	"strings"
	"testing"

	"tfrun/internal/compare"
	"tfrun/internal/page"
	"tfrun/internal/testenv"
)

// TestRealEngines has tfrun compare find the known differences between the
// supported engines, and no others.
func TestRealEngines(t *testing.T) {
	const old, previous, tofu = "terraform@1.5.7", "terraform@1.11.2", "opentofu@1.11.5"
	for _, spec := range []string{old, previous, tofu} {
		testenv.Engine(t, spec)
	}
	source, err := os.ReadFile("testdata/engines.md")
	if err != nil {
		t.Fatal(err)
	}
	p := testenv.NewProject(t, map[string]string{
		"tfrun.yaml":       "engine: terraform@1.15.5\ncompare: [" + old + ", " + previous + ", " + tofu + "]\n",
		"content/index.md": string(source),
	})
	// An expect of the page fails on Terraform 1.11.2, which must not count.
	if out := p.Run(0, "compare", "--update").Stdout; !strings.Contains(out, "block-removed: Terraform 1.11.2 plans the destroy before Read.") {
		t.Errorf("compare printed\n%s", out)
	}
	pg, err := page.Parse("content/index.md", "", source)
	if err != nil {
		t.Fatal(err)
	}
	differences, err := compare.Load(p.Dir, pg)
	if err != nil {
		t.Fatal(err)
	}

	const noIdentities, noApply = "does not call GetResourceIdentitySchemas", "starts no provider process for the apply phase"
	const emptyString = "prints `~ \"a\" = \"x\" -> \"\"` where Terraform 1.15.5 prints `~ \"a\" = \"x\" -> null`"
	want := map[[2]string][]string{
		{old, ""}:                   {noIdentities, "fetches the schema again in every provider process", "announces no client capabilities"},
		{old, "nothing-to-do"}:      {noApply},
		{old, "removed"}:            {"does not run this step, which requires >= 1.7"},
		{old, "forget"}:             {"does not run this step, which follows one"},
		{old, "empty-string"}:       {emptyString},
		{previous, ""}:              {noIdentities},
		{previous, "block-removed"}: {"plans the destroy before Read"},
		{previous, "removed"}:       {"plans the destroy before Read"},
		{tofu, ""}:                  {noIdentities, "calls itself and its command by its own name"},
		{tofu, "nothing-to-do"}:     {noApply},
		{tofu, "removed"}:           {"plans to forget demo_server.web, where Terraform 1.15.5 plans to delete it", "gives the warning"},
		{tofu, "forget"}:            {"calls Read in the plan phase, which Terraform 1.15.5 does not"},
		{tofu, "empty-string"}:      {emptyString},
	}
	for _, d := range differences {
		key, said := [2]string{d.Engine.String(), d.Step}, strings.Join(d.Sentences, "\n")
		if want[key] == nil || d.NotRun != strings.Contains(said, "does not run") {
			t.Errorf("unexpected: %+v", d)
		}
		for _, predicate := range want[key] {
			if !strings.Contains(said, d.Engine.Title()+" "+predicate) {
				t.Errorf("%v: want %q in\n%s", key, predicate, said)
			}
		}
		delete(want, key)
	}
	for key := range want {
		t.Errorf("no difference was found for %v", key)
	}
}
