// Package recording holds the recorder against real Terraform: what it records
// is what happens, on every supported engine.
package recording

import (
	"regexp"
	"strings"
	"testing"

	"tfrun/internal/testenv"
	"tfrun/internal/trace"
)

// summary writes a step as the methods that ran, with "/" where a new provider
// process takes over. The first process, which serves only schemas, is left out.
func summary(t *testing.T, step trace.Step) string {
	var words []string
	process := 1
	for _, c := range step.Calls {
		if (c.Process == 1) != (c.Phase == trace.PhaseSchema) {
			t.Errorf("%s: %s is in process %d and phase %s", step.Name, c.RPC, c.Process, c.Phase)
		}
		if c.Process != process && len(words) > 0 {
			words = append(words, "/")
		}
		process = c.Process
		for _, m := range c.Methods {
			switch m.Name {
			case "provider.Configure":
				words = append(words, "Cfg")
			case "ModifyPlan", "CustomizeDiff":
				words = append(words, map[string]string{"create": "MP(new)", "update": "MP(existing)", "delete": "MP(destroy)"}[c.Operation()])
			case "Create", "Read", "Update", "Delete", "ImportState":
				words = append(words, m.Name)
			}
		}
		// SDKv2 validates by itself, with no method of the provider.
		if c.RPC == "ValidateResourceConfig" && (c.Provider == "sdkv2" || len(c.Methods) > 1 && c.Methods[1].Name == "ValidateConfig") {
			words = append(words, "V")
		}
	}
	return strings.Join(words, " ")
}

func TestCallOrderOfOneResource(t *testing.T) {
	t.Parallel()
	server := func(more string) string { return "resource \"TYPE\" \"web\" {\nname = \"web\"\n" + more + "\n}" }
	rows := []struct{ name, command, body, want string }{
		{"first-plan", "plan -out=saved", server(""), "V / Cfg V MP(new)"},
		{"saved-plan", "apply saved", "", "Cfg V MP(new) Create"},
		{"no-op", "plan", "", "V / Cfg Read V MP(existing)"},
		{"no-refresh", "plan -refresh=false", "", "V / Cfg V MP(existing)"},
		{"refresh-only", "plan -refresh-only", "", "V / Cfg Read"},
		{"resize", "api", `PATCH /servers/web-1 {"size": "large"}`, ""},
		{"drift", "plan", "", "V / Cfg Read V MP(existing)"},
		{"update-plan", "plan", server(`size = "small"`), "V / Cfg Read V MP(existing)"},
		{"update", "apply", "", "V / Cfg Read V MP(existing) / Cfg V MP(existing) Update"},
		{"replace", "apply", server(`zone = "a"`), "V / Cfg Read V MP(existing) MP(new) / Cfg Delete V MP(new) Create"},
		{"create-before-destroy", "apply", server("zone = \"b\"\nlifecycle { create_before_destroy = true }"),
			"V / Cfg Read V MP(existing) MP(new) / Cfg V MP(new) Create MP(destroy) Delete"},
		{"destroy", "destroy", "", "V / Cfg Read V MP(existing) / Cfg MP(destroy) / Cfg Delete"},
		{"first-apply", "apply", server(""), "V / Cfg V MP(new) / Cfg V MP(new) Create"},
		{"taint", "taint TYPE.web", "", ""},
		{"tainted", "plan", "", "V / Cfg Read V MP(new)"},
		{"removed", "apply", "#| empty: true", "Cfg Read MP(destroy) / Cfg Delete"},
		{"make", "api", `POST /servers {"name": "web"}`, ""},
		{"import", "plan", server("") + "\nimport {\nto = TYPE.web\nid = \"web-5\"\n}", "V / Cfg ImportState Read V MP(existing)"},
		{"adopt", "apply", "", "V / Cfg ImportState Read V MP(existing) / Cfg"},
		{"vanish", "api", "DELETE /servers/web-5", ""},
		{"gone", "plan", server(""), "V / Cfg Read V MP(new)"},
	}
	for _, typeName := range []string{"demo_server", "sdkv2_server"} {
		t.Run(typeName, func(t *testing.T) {
			t.Parallel()
			var page strings.Builder
			for _, row := range rows {
				page.WriteString(testenv.Block(row.command, "#| name: "+row.name, row.body))
			}
			p := testenv.NewProject(t, map[string]string{"content/index.md": strings.ReplaceAll(page.String(), "TYPE", typeName)})
			p.Run(0, "build")
			for i, step := range p.Trace("public/trace.json").Steps {
				want := rows[i].want
				if typeName == "sdkv2_server" {
					// SDKv2 plans no destroy, and runs CustomizeDiff again inside a call that replaces.
					want = strings.ReplaceAll(want, " MP(destroy)", "")
				}
				got := summary(t, step)
				if typeName == "sdkv2_server" {
					got = regexp.MustCompile(`(MP\(new\) )+MP\(new\)`).ReplaceAllString(got, "MP(new)")
					got = strings.ReplaceAll(got, "MP(existing) MP(existing)", "MP(existing)")
				}
				if got != want {
					t.Errorf("%s:\n got %s\nwant %s", step.Name, got, want)
				}
				for j, c := range step.Calls {
					if c.RPC == "ReadResource" && step.Calls[j-1].RPC != "UpgradeResourceState" && step.Calls[j-1].RPC != "ImportResourceState" {
						t.Errorf("%s: ReadResource follows %s, not UpgradeResourceState", step.Name, step.Calls[j-1].RPC)
					}
				}
			}
		})
	}
}
