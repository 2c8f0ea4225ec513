//go:build unix

// Package faults breaks runs in the ways that real ones break, and looks at
// what tfrun says and what it leaves behind.
package faults

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"tfrun/internal/testenv"
)

func thing(id string) string { return `resource "acme_thing" "` + id + `" { id = "` + id + `" }` }

const server = `resource "demo_server" "web" { name = "web" }`

func TestACrashOrAHangFailsItsStepAndOtherScenariosGoOn(t *testing.T) {
	t.Parallel()
	p, objects := testenv.Acme(t,
		testenv.Block("apply", "#| name: panics", "#| expect: {error: Plugin did not respond}", thing("panic"))+
			testenv.Block("plan", "#| name: after")+
			testenv.Block("apply", "#| name: exits", "#| scenario: b", thing("exit"))+
			testenv.Block("plan", "#| name: judged", "#| scenario: c", "#| expect: {calls: [Delete]}", server), "")
	testenv.Contains(t, p.Run(1, "check").Stdout,
		"content/index.md:1", "provider acme panicked in Create, during ApplyResourceChange of acme_thing.panic", "panic: acme is on fire", "thing.go:",
		"provider acme exited in Create", `"judged"`)

	// However slow the machine, the step cannot end before its time is up.
	p.Write("content/index.md", testenv.Block("apply", "#| timeout: 3s", thing("hang")))
	testenv.Contains(t, p.Run(1, "build").Stdout, "content/index.md:1", "timed out after 3s")
	if left := testenv.Names(t, objects); len(left) > 0 {
		t.Errorf("not destroyed: %q", left)
	}
}

func TestCtrlCLeavesNoProcessDirectoryOrObject(t *testing.T) {
	t.Parallel()
	p, objects := testenv.Acme(t, testenv.Block("apply", thing("first"))+testenv.Block("apply", thing("first"), thing("hang")), "")
	temp := t.TempDir()
	p.Env = append(p.Env, "TMPDIR="+temp)
	var output bytes.Buffer
	cmd := p.Command("update")
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	var written []byte
	for deadline := time.Now().Add(3 * time.Minute); len(written) == 0 && time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		written, _ = os.ReadFile(filepath.Join(objects, "hang"))
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Fatalf("%v\n%s", cmd.ProcessState, &output)
	}

	pid, _ := strconv.Atoi(strings.Fields(string(written))[0])
	if syscall.Kill(pid, 0) == nil {
		t.Error("the provider is still running")
	}
	links, _ := filepath.Glob("/proc/*/cwd")
	for _, link := range links {
		if dir, _ := os.Readlink(link); strings.HasPrefix(dir, temp) {
			t.Errorf("%s is still running in %s", link, dir)
		}
	}
	for _, dir := range []string{temp, objects} {
		if left := testenv.Names(t, dir); len(left) > 0 {
			t.Errorf("left in %s: %q", dir, left)
		}
	}
	if names := testenv.Names(t, filepath.Join(p.Dir, "content")); len(names) != 1 {
		t.Errorf("an interrupted update wrote %q", names)
	}
}

func TestKeepLeavesOnlyTheDirectoryOfAFailedScenario(t *testing.T) {
	t.Parallel()
	p := testenv.NewProject(t, map[string]string{
		"content/index.md": testenv.Block("apply", "#| expect: {never: [Create]}", server) + testenv.Block("plan", "#| scenario: fine", server),
	})
	temp := t.TempDir()
	p.Env = append(p.Env, "TMPDIR="+temp)
	stderr := p.Run(1, "check", "--keep").Stderr
	kept, _ := filepath.Glob(filepath.Join(temp, "*", "work", "terraform.tfstate"))
	if len(kept) != 1 || len(testenv.Names(t, temp)) != 1 {
		t.Fatalf("kept %q of %q", kept, testenv.Names(t, temp))
	}
	testenv.Contains(t, stderr, filepath.Dir(kept[0]))
}

func TestLimitsAndChanceAreRefused(t *testing.T) {
	t.Parallel()
	p := testenv.NewProject(t, map[string]string{"content/index.md": testenv.Block("plan", `
resource "demo_server" "web" {
  name = "web"
  size = format("%1000000s%100000s", "", "")
}`)})
	testenv.Contains(t, p.Run(1, "build").Stdout, "content/index.md:1", "more than 1048576 bytes")

	p.Write("content/index.md", testenv.Block("apply", "resource \"demo_server\" \"web\" {\ncount = 2\nname = \"web\"\n}"))
	testenv.Contains(t, p.Run(2, "update").Stderr, "content/index.md:1", "demo_server.web[0] and demo_server.web[1]", "distinct names")

	p.Write("content/index.md", testenv.Block("plan", `resource "dmeo_server" "web" {}`)+testenv.Block("plan", "#| release: 9"))
	testenv.Contains(t, p.Run(2, "update").Stderr, `no provider "dmeo"`, `did you mean "demo"`, "not 9")
}

func TestALocalBackendWorksOnceAllowed(t *testing.T) {
	t.Parallel()
	p := testenv.NewProject(t, map[string]string{
		"tfrun.yaml": "allow: {backends: true}",
		"content/index.md": testenv.Block("apply", "#| expect: {state: {demo_server.web.id: web-1}}",
			"terraform {\nbackend \"local\" { path = \"other.state\" }\n}", server) +
			testenv.Block("plan", "#| expect: {actions: {demo_server.web: no-op}}"),
	})
	p.Run(0, "build")
}
