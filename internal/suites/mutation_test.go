package suites

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/report"
	"tfrun/internal/testenv"
)

// TestMutations records snapshots with the real tfrun, and checks them with one
// whose providers behave otherwise. The pages have no expect, so each mutation
// must be caught by a snapshot alone.
func TestMutations(t *testing.T) {
	p, mutant := recorded(t, "mutation"), buildMutant(t)
	check := func(t *testing.T, mutation string, args ...string) (status int, stdout string) {
		cmd := exec.CommandContext(t.Context(), mutant, append([]string{"check"}, args...)...)
		var stderr strings.Builder
		cmd.Dir, cmd.Env, cmd.Stderr = p.Dir, append(slices.Clone(p.Env), mutationVariable+"="+mutation), &stderr
		out, err := cmd.Output()
		if cmd.ProcessState == nil || cmd.ProcessState.ExitCode() > 1 {
			t.Fatalf("%v\n%s%s", err, out, &stderr)
		}
		return cmd.ProcessState.ExitCode(), string(out)
	}

	t.Run("no mutation passes", func(t *testing.T) {
		if status, out := check(t, ""); status != 0 {
			t.Errorf("exit status %d\n%s", status, out)
		}
	})
	t.Run("the text report", func(t *testing.T) {
		status, out := check(t, "Update skips its API call", "demo-update")
		for _, want := range []string{
			fmt.Sprintf(`content/demo-update.md:%d: step "resize": PUT /servers/web-1 is no longer sent`, fenceLine(p, "demo-update", "resize")),
			"--- documented", "+++ actual", "-       PUT /servers/web-1: 200", "To accept: tfrun update content/demo-update.md",
		} {
			if status != 1 || !strings.Contains(out, want) {
				t.Errorf("want exit status 1 and %q, got %d and\n%s", want, status, out)
			}
		}
	})
	for _, m := range mutations {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			status, out := check(t, m.name, "--format=json", m.page)
			var got struct{ Findings []report.Finding }
			must(t, json.Unmarshal([]byte(out), &got))
			named := slices.ContainsFunc(got.Findings, func(f report.Finding) bool {
				return f.Kind == report.Drift && f.File == "content/"+m.page+".md" && f.Line == fenceLine(p, m.page, m.step) &&
					f.Step == m.step && strings.Contains(f.Message, m.want) && f.Detail != ""
			})
			if status != 1 || !named {
				t.Errorf("want exit status 1 and %q at step %s, got %d and\n%s", m.want, m.step, status, out)
			}
		})
	}
}

// fenceLine returns the line on which a named step starts: the one above its name.
func fenceLine(p *testenv.Project, page, step string) int {
	return slices.Index(strings.Split(p.Read("content/"+page+".md"), "\n"), "#| name: "+step)
}
