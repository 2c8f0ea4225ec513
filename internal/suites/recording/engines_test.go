package recording

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tfrun/examplesprovider"
	"tfrun/internal/engine"
	"tfrun/internal/host"
	"tfrun/internal/recorder"
	"tfrun/internal/testenv"
	"tfrun/internal/trace"
)

func onEveryEngine(t *testing.T, test func(*testing.T, engine.Engine)) {
	t.Parallel()
	guide := testenv.Guide(t)
	for _, spec := range append(guide.Compare, guide.Engine) {
		t.Run(spec, func(t *testing.T) {
			t.Parallel()
			test(t, testenv.Engine(t, spec))
		})
	}
}

// TestAddresses gives each object a name that tells its address, so that every
// call can be held against the address that Terraform's log gave it.
func TestAddresses(t *testing.T) {
	config := func(zone string) string {
		return strings.ReplaceAll(`
resource "demo_server" "a" {
  count = 3
  name  = "a${count.index}"
  zone  = "ZONE"
}
resource "sdkv2_server" "b" {
  for_each = toset(["x y", "z\"]"])
  name     = "b${length(each.key)}${substr(each.key, 0, 1)}"
  zone     = "ZONE"
  lifecycle { create_before_destroy = true }
}
resource "demo_server" "c" {
  name = "c"
  size = sdkv2_server.b["x y"].id
}
data "demo_server" "d" { name = demo_server.c.name }
module "m" {
  source = "./m"
  count  = 2
  name   = "m${count.index}"
}
-- m/main.tf --
variable "name" {}
resource "demo_server" "e" { name = var.name }`, "ZONE", zone)
	}
	names := map[string]string{
		"demo_server.a[0]": "a0", "demo_server.a[1]": "a1", "demo_server.a[2]": "a2", "demo_server.c": "c", "data.demo_server.d": "c",
		`sdkv2_server.b["x y"]`: "b3x", `sdkv2_server.b["z\"]"]`: "b3z",
		"module.m[0].demo_server.e": "m0", "module.m[1].demo_server.e": "m1",
	}
	page := testenv.Block("apply", config("one")) + testenv.Block("apply", config("two")) +
		testenv.Block("state rm demo_server.c") + testenv.Block("import demo_server.c c-1") + testenv.Block("destroy")

	onEveryEngine(t, func(t *testing.T, e engine.Engine) {
		p := testenv.NewProject(t, map[string]string{"content/index.md": page})
		p.Run(0, "build", "--terraform", e.Path)
		checked, steps := 0, p.Trace("public/trace.json").Steps
		for _, step := range steps {
			for _, c := range step.Calls {
				if c.Type == "" || c.Phase == trace.PhaseValidate {
					continue
				}
				checked++
				if name := nameIn(c); names[c.Address] != name {
					t.Errorf("%s: %s for %q has the address %q", step.Name, c.RPC, name, c.Address)
				}
			}
		}
		if checked < 150 {
			t.Errorf("only %d calls were checked", checked)
		}

		apply := func(address, operation string) int {
			return slices.IndexFunc(steps[1].Calls, func(c trace.Call) bool {
				return c.RPC == "ApplyResourceChange" && c.Address == address && c.Operation() == operation
			})
		}
		order := steps[1].Order()
		created, updated, deleted := apply(`sdkv2_server.b["x y"]`, "create"), apply("demo_server.c", "update"), apply(`sdkv2_server.b["x y"]`, "delete")
		if !order.Precedes(created, updated) || !order.Precedes(updated, deleted) || !steps[1].Calls[deleted].Deposed {
			t.Errorf("create, the dependent's update and the deposed delete are calls %d, %d and %d, and not known to be in that order", created, updated, deleted)
		}
		if !order.Precedes(apply("demo_server.a[1]", "delete"), apply("demo_server.a[1]", "create")) {
			t.Error("a replacement is not known to delete first")
		}
		if !order.Unordered(apply("demo_server.a[0]", "create"), apply("demo_server.a[1]", "create")) {
			t.Error("the instances of a count are said to be ordered")
		}
	})
}

func nameIn(c trace.Call) string {
	for _, v := range []trace.Value{c.Request["config"], c.Request["prior_state"], c.Request["raw_state"], c.Response["new_state"]} {
		if name, ok := (trace.Path{"name"}).Lookup(v); ok {
			return fmt.Sprint(name)
		}
	}
	return strings.TrimSuffix(fmt.Sprint(c.Request["id"]), "-1")
}

// TestPrintedAgreesWithJSON holds the reading of the printed output against
// what the same command says with -json.
func TestPrintedAgreesWithJSON(t *testing.T) {
	const providers = "terraform {\nrequired_providers {\ndemo = { source = \"example.com/tfrun/demo\" }\n}\n}\n"
	const before = `
resource "demo_server" "same" { name = "same" }
resource "demo_server" "updated" { name = "updated" }
resource "demo_server" "replaced" { name = "replaced" }
resource "demo_server" "deleted" { name = "deleted" }`
	configs := []string{`
resource "demo_server" "same" { name = "same" }
resource "demo_server" "updated" { name = "renamed" }
resource "demo_server" "replaced" {
  name = "replaced"
  zone = "b"
}
resource "demo_server" "new" {
  for_each = toset(["will be destroyed"])
  name     = "new"
}
data "demo_server" "later" { name = demo_server.replaced.id }
check "warns" {
  assert {
    condition     = demo_server.same.name == "other"
    error_message = "A warning that is long enough for Terraform to wrap it over more than one line of its output.\n\nError messages can have paragraphs."
  }
}`, `
resource "demo_server" "a" { name = "" }
resource "demo_server" "b" {
  name = "b"
  size = "gpu"
}
resource "demo_server" "c" { nme = "c" }`,
	}

	onEveryEngine(t, func(t *testing.T, e engine.Engine) {
		api := httptest.NewServer(examplesprovider.NewAPI())
		defer api.Close()
		dir := t.TempDir()
		run := func(config, name string, args ...string) (*trace.Step, string) {
			logPath := filepath.Join(t.TempDir(), "log")
			rec, err := recorder.Start(recorder.Options{Providers: host.Builtin(1, api.URL), LogPath: logPath})
			check(t, err, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(providers+config), 0o600))
			result, err := e.Run(context.Background(), engine.Command{
				Dir: dir, Name: name, Args: args, Env: map[string]string{"CHECKPOINT_DISABLE": "1", "HOME": dir},
				Reattach: rec.Reattach(), LogPath: logPath, Grace: time.Second,
			})
			step := &trace.Step{Command: name}
			check(t, err, rec.Finish(step, result.Stdout, result.Stderr, trace.Schemas{}))
			return step, result.Stdout
		}
		run(before, "apply")
		for _, config := range configs {
			step, _ := run(config, "plan")
			_, stream := run(config, "plan", "-json")
			actions, diagnostics := fromJSON(t, stream)
			maps.DeleteFunc(step.Actions, func(_, action string) bool { return action == "no-op" })
			if !maps.Equal(step.Actions, actions) {
				t.Errorf("read the actions %v, and -json has %v", step.Actions, actions)
			}
			var read []string
			for _, d := range step.Diagnostics {
				read = append(read, fmt.Sprintf("%s|%s|%s|%s|%s:%d", d.Severity, d.Summary, d.Detail, d.Address, d.File, d.Line))
			}
			if slices.Sort(read); !slices.Equal(read, diagnostics) || len(read) == 0 {
				t.Errorf("read the diagnostics\n%q\nand -json has\n%q", read, diagnostics)
			}
		}
	})
}

func fromJSON(t *testing.T, stream string) (actions map[string]string, diagnostics []string) {
	actions = map[string]string{}
	for text := range bytes.Lines([]byte(stream)) {
		var line struct {
			Type   string
			Change struct {
				Action   string
				Resource struct{ Addr string }
			}
			Diagnostic struct {
				Severity, Summary, Detail, Address string
				Range                              struct {
					Filename string
					Start    struct{ Line int }
				}
			}
		}
		check(t, json.Unmarshal(text, &line))
		switch d := line.Diagnostic; line.Type {
		case "planned_change":
			actions[line.Change.Resource.Addr] = line.Change.Action
		case "diagnostic":
			diagnostics = append(diagnostics, fmt.Sprintf("%s|%s|%s|%s|%s:%d", d.Severity, d.Summary, d.Detail, d.Address, d.Range.Filename, d.Range.Start.Line))
		}
	}
	slices.Sort(diagnostics)
	return actions, diagnostics
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}
