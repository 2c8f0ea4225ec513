package own

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/testenv"
)

func thing(id string) string { return `resource "acme_thing" "` + id + `" { id = "` + id + `" }` }

func TestAMuxedProviderWithAliases(t *testing.T) {
	t.Parallel()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusCreated) }))
	defer api.Close()
	p, objects := testenv.Acme(t, testenv.Block("apply", `#| expect:
#|   calls: [{call: Create, address: acme_legacy.l}, {call: POST /legacies, status: 201, body: {token: (sensitive)}}]
#|   count: [{call: ConfigureProvider, phase: apply, request: {config.region: west}, times: 1}]
provider "acme" {
  alias  = "west"
  region = "west"
}
resource "acme_thing" "undeletable" {
  provider = acme.west
  id       = "undeletable"
}
resource "acme_legacy" "l" { name = "l" }`)+testenv.Block("state rm acme_thing.undeletable"), "")
	p.Env = append(p.Env, "ACME_URL="+api.URL, "ACME_TOKEN=t0ps3cr3t-9f8e7d", "UNLISTED=1", "TMPDIR="+t.TempDir())
	// The object that cannot be deleted stays, with the environment that its provider had.
	p.Run(3, "build")
	environment, err := os.ReadFile(filepath.Join(objects, "undeletable"))
	if err != nil || strings.Contains(string(environment), "UNLISTED") || !strings.Contains(string(environment), "ACME_TOKEN") {
		t.Errorf("only the variables under env may reach the provider; it had (%v):\n%s", err, environment)
	}

	p.Write("content/index.md", strings.ReplaceAll(p.Read("content/index.md"), "undeletable", "t"))
	p.Run(0, "update")
	p.Run(0, "check")
	p.Run(0, "build")
	processes := map[int]bool{}
	for _, c := range p.Trace("public/trace.json").Steps[0].Calls {
		if c.RPC == "ApplyResourceChange" {
			processes[c.Process] = true
			if m := c.Methods[len(c.Methods)-1]; m.Name != "Create" || m.Inferred != (c.Type == "acme_legacy") {
				t.Errorf("%s ran %+v", c.Address, m)
			}
		}
	}
	if len(processes) != 2 {
		t.Errorf("the two provider configurations ran in the processes %v", processes)
	}
	if files := testenv.FilesWith(t, "t0ps3cr3t", p.Dir, p.Getenv("TFRUN_CACHE")); len(files) > 0 {
		t.Errorf("the token is in %q", files)
	}
}

func TestWhatAScenarioCreatedIsDestroyed(t *testing.T) {
	guarded := "resource \"acme_thing\" \"a\" {\nid = \"a\"\nlifecycle { prevent_destroy = true }\n}"
	for name, test := range map[string]struct {
		page   string
		status int
	}{
		"at the end":                 {testenv.Block("apply", thing("a")), 0},
		"after a failure":            {testenv.Block("apply", thing("a"), "resource \"acme_thing\" \"b\" {\nid = \"inconsistent\"\nsize = \"s\"\n}"), 1},
		"after an invalid last step": {testenv.Block("apply", thing("a")) + testenv.Block("plan", `resource "acme_thing" "a" {}`), 1},
		"despite prevent_destroy":    {testenv.Block("apply", guarded), 0},
		"when it left the state":     {testenv.Block("apply", thing("a")) + testenv.Block("state rm acme_thing.a"), 0},
		"but not what it imported":   {testenv.Block("import acme_thing.precious precious", thing("precious")) + testenv.Block("apply", thing("precious"), thing("a")), 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, objects := testenv.Acme(t, test.page, "")
			if err := os.WriteFile(filepath.Join(objects, "precious"), nil, 0o600); err != nil {
				t.Fatal(err)
			}
			p.Run(test.status, "build")
			if left := testenv.Names(t, objects); !slices.Equal(left, []string{"precious"}) {
				t.Errorf("the objects afterwards are %q", left)
			}
		})
	}
}

func TestTheStateIsKeptWhenDestroyFails(t *testing.T) {
	t.Parallel()
	p, _ := testenv.Acme(t, testenv.Block("apply", thing("undeletable")), "")
	p.Env = append(p.Env, "TMPDIR="+t.TempDir())
	stderr := p.Run(3, "build").Stderr
	testenv.Contains(t, stderr, "could not be destroyed", "This thing is for ever")
	state, err := os.ReadFile(regexp.MustCompile(`kept in (.+)`).FindStringSubmatch(stderr)[1])
	if err != nil {
		t.Fatal(err)
	}
	testenv.Contains(t, string(state), `"id": "undeletable"`)
}

func TestAProviderThatCannotStartIsNamedWithTheCause(t *testing.T) {
	t.Parallel()
	p := testenv.NewProject(t, map[string]string{
		"content/index.md": testenv.Block("plan", thing("a")),
		"plain":            "not a program",
		"broken/go.mod":    "module broken\n",
		"broken/main.go":   "package main\n\nfunc main() { missing() }\n",
	})
	for name, script := range map[string]string{"chatty": "echo hello; sleep 1", "failing": "echo 'no licence' >&2; exit 4"} {
		if err := os.WriteFile(filepath.Join(p.Dir, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for where, want := range map[string][]string{
		"path: absent":      {"absent does not exist"},
		"path: plain":       {"permission denied"},
		"path: chatty":      {"handshake", "hello"},
		"path: failing":     {"handshake", "no licence"},
		"package: ./broken": {"go build failed", "main.go:3:15: undefined: missing"},
	} {
		p.Write("tfrun.yaml", "providers:\n  acme: {source: example.com/acme/acme, "+where+"}\n")
		testenv.Contains(t, p.Run(2, "build").Stderr, append(want, "tfrun.yaml:2: provider acme: ")...)
	}
}

// The package is a launcher for the real provider, so that it compiles quickly.
func TestAChangedPackageIsRebuiltAndRerun(t *testing.T) {
	t.Parallel()
	launcher := `package main

import (
	"os"
	"syscall"
)

func main() { panic(syscall.Exec("` + testenv.Build(t, testenv.AcmePackage) + `", os.Args, append(os.Environ(), "EDITION=1"))) }
`
	p := testenv.NewProject(t, map[string]string{
		"content/index.md": testenv.Block("plan", thing("a")),
		"tfrun.yaml":       "providers:\n  acme: {source: example.com/acme/acme, package: ./}\n",
		"go.mod":           "module launcher\n",
		"main.go":          launcher,
	})
	testenv.Contains(t, p.Run(0, "build").Stderr, "ran content/index.md")
	if stderr := p.Run(0, "build").Stderr; stderr != "" {
		t.Errorf("an unchanged provider: %s", stderr)
	}
	p.Write("main.go", strings.Replace(launcher, "EDITION=1", "EDITION=2", 1))
	testenv.Contains(t, p.Run(0, "build").Stderr, "ran content/index.md")
}
