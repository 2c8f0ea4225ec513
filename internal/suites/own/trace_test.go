package own

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/testenv"
)

// workdir returns a plain Terraform directory that has acme in dev_overrides.
func workdir(t *testing.T, config string) (p *testenv.Project, objects string) {
	p = testenv.NewProject(t, map[string]string{
		"main.tf": "terraform {\nrequired_providers {\nacme = { source = \"example.com/acme/acme\" }\n}\n}\n" + config,
		"cli.tfrc": fmt.Sprintf("provider_installation {\n  dev_overrides {\n    \"example.com/acme/acme\" = %q\n  }\n}\n",
			filepath.Dir(testenv.Build(t, testenv.AcmePackage))),
	})
	objects = t.TempDir()
	p.Env = append(p.Env, "TF_CLI_CONFIG_FILE="+filepath.Join(p.Dir, "cli.tfrc"), "ACME_DIR="+objects, "TMPDIR="+t.TempDir())
	return p, objects
}

func TestTraceNamesTheAttributeAndMethodOfAnInconsistentResult(t *testing.T) {
	t.Parallel()
	p, _ := workdir(t, "resource \"acme_thing\" \"a\" {\nid = \"inconsistent\"\nsize = \"small\"\n}")
	r := p.Run(1, "trace", "--", "apply", "-auto-approve")
	testenv.Contains(t, r.Stderr, "-parallelism=1", "acme_thing.a → Create", "Provider produced inconsistent result")

	step := p.Trace("tfrun-trace.json").Steps[0]
	if len(step.Explanations) != 1 {
		t.Fatalf("the explanations are %+v", step.Explanations)
	}
	e := step.Explanations[0]
	if e.Path != "size" || e.Method != "Create" || e.Was != "small" || e.Now != "SMALL" || step.Calls[e.Call].RPC != "ApplyResourceChange" {
		t.Errorf("the explanation is %+v", e)
	}
	testenv.Contains(t, r.Stderr, e.Sentence)
	testenv.Contains(t, p.Read("tfrun-trace.html"), "SMALL", "<svg")
}

func TestTraceLeavesPromptsStateAndStatusToTerraform(t *testing.T) {
	t.Parallel()
	p, objects := workdir(t, `
variable "size" { sensitive = true }
resource "acme_thing" "a" {
  id   = "a"
  size = upper(var.size)
}`)
	const secret = "h4rd-t0-gu3ss"
	p.Env = append(p.Env, "TF_VAR_size="+secret)
	p.Run(2, "trace", "--", "plan", "-detailed-exitcode", "-parallelism", "5")
	p.Run(1, "trace", "--", "apply") // Nobody answers the prompt.
	if left := testenv.Names(t, objects); len(left) > 0 {
		t.Fatalf("an apply that was not approved created %q", left)
	}

	reports := t.TempDir()
	cmd := p.Command("trace", "--out", reports, "apply")
	cmd.Stdin = strings.NewReader("yes\n")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	testenv.Contains(t, p.Read("terraform.tfstate"), strings.ToUpper(secret))
	if left := testenv.Names(t, objects); !slices.Equal(left, []string{"a"}) {
		t.Errorf("the objects are %q", left)
	}
	for _, text := range []string{secret, strings.ToUpper(secret)} {
		if files := testenv.FilesWith(t, text, reports, p.Getenv("TFRUN_CACHE")); len(files) > 0 || strings.Contains(string(out), text) {
			t.Errorf("the secret is in %q or in the output:\n%s", files, out)
		}
	}
	if info, err := os.Stat(filepath.Join(reports, "tfrun-trace.html")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the report is not private: %v, %v", info, err)
	}
	if left := testenv.Names(t, p.Getenv("TMPDIR")); len(left) > 0 {
		t.Errorf("left behind: %q", left)
	}
	testenv.Contains(t, p.Run(2, "trace", "--", "aply").Stderr, `did you mean "apply"`)
}

func TestTraceFindsWhatInitInstalled(t *testing.T) {
	t.Parallel()
	// The binary lies in MIRROR/HOST/NAMESPACE/TYPE/VERSION/PLATFORM.
	mirror := filepath.Join(testenv.Provider(t, "random", "3.9.0"), "..", "..", "..", "..", "..", "..")
	p := testenv.NewProject(t, map[string]string{"infra/main.tf": `resource "random_uuid" "u" {}`})
	init := exec.Command(testenv.Pinned(t).Path, "-chdir=infra", "init", "-plugin-dir="+mirror)
	init.Dir, init.Env = p.Dir, p.Env
	if out, err := init.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const id = "aabbccdd-eeff-0011-2233-445566778899"
	testenv.Contains(t, p.Run(0, "trace", "--", "-chdir=infra", "import", "random_uuid.u", id).Stderr, "random_uuid.u → ImportState")
	testenv.Contains(t, p.Run(0, "-C", "infra", "trace", "--", "refresh").Stderr, "random_uuid.u → Read")
	testenv.Contains(t, p.Run(0, "-C", "infra", "trace", "--", "destroy", "-auto-approve").Stderr, "random_uuid.u → Delete")
	if step := p.Trace("infra/tfrun-trace.json").Steps[0]; step.PriorState["random_uuid.u"]["id"] != id || len(step.State) > 0 {
		t.Errorf("the state was %v and is %v", step.PriorState, step.State)
	}
}
