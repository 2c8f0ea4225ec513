//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tfrun/internal/browsertest"
	"tfrun/internal/testenv"
)

// served is a running tfrun serve.
type served struct {
	t   *testing.T
	cmd *exec.Cmd
	url string
	log string
}

func startServe(t *testing.T, p *testenv.Project) *served {
	t.Helper()
	s := &served{t: t, cmd: p.Command("serve", "--port", "0"), log: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(s.log)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	s.cmd.Stdout, s.cmd.Stderr = log, log
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = s.cmd.Process.Signal(os.Interrupt)
		_ = s.cmd.Wait()
	})
	s.await("Ctrl-C stops", s.output)
	s.url = regexp.MustCompile(`http://\S+`).FindString(s.output())
	return s
}

func (s *served) output() string {
	data, _ := os.ReadFile(s.log)
	return string(data)
}

func (s *served) home() string {
	response, err := http.Get(s.url)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

// await returns when read gives a text with want in it. Its limit only ends a test that would hang.
func (s *served) await(want string, read func() string) {
	s.t.Helper()
	for start := time.Now(); !strings.Contains(read(), want); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 3*time.Minute {
			s.t.Fatalf("%q never appeared; the output is\n%s", want, s.output())
		}
	}
}

// servedPage has a step far down the page, and a second scenario.
func servedPage(prose, size string) string {
	step := "```tf-run plan\n#| name: %s\n#| scenario: %[1]s\nresource \"demo_server\" \"web\" {\n  name = \"web\"\n  size = %s\n}\n```\n"
	return "# Home\n\n" + strings.Repeat("A line.\n\n", 40) + prose + "\n\n" + fmt.Sprintf(step, "edited", size) + fmt.Sprintf(step, "other", `"small"`)
}

func TestServeInTheBrowser(t *testing.T) {
	tab := browsertest.Open(t)
	p := testenv.NewProject(t, map[string]string{"content/index.md": servedPage("First.", `"small"`)})
	p.Run(0, "update")
	p.Write("tfrun.yaml", "titel: x\n")
	s := startServe(t, p)
	shows := func(selector, text string) {
		t.Helper()
		tab.Wait(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))", selector, text))
	}

	tab.Go(s.url)
	shows("#tfrun-problems", "tfrun.yaml:1:")
	p.Write("tfrun.yaml", "title: Mended\n")
	shows("main", "First.")
	tab.Wait(`document.readyState === "complete"`)

	before := len(s.output())
	tab.Do(`window.same = true; scrollTo({top: 900, behavior: "instant"})`)
	p.Write("content/index.md", servedPage("Second.", `"small"`))
	shows("main", "Second.")
	if !browsertest.Eval[bool](tab, "window.same === true && scrollY === 900") {
		t.Error("the page was not reloaded in place")
	}
	if said := s.output()[before:]; strings.Contains(said, "ran ") {
		t.Errorf("an edit of prose ran Terraform:\n%s", said)
	}

	p.Write("content/index.md", servedPage("Second.", `"large"`))
	shows("#edited .finding", "large")
	if said := s.output()[before:]; !strings.Contains(said, "(1 of 1 step)") || tab.Count("#other .finding") > 0 {
		t.Errorf("more than the edited scenario ran, or drifted:\n%s", said)
	}
	p.Run(0, "update")
	tab.Wait(`!document.querySelector(".finding")`)

	p.Write("content/index.md", servedPage("Third.", `"unclosed`))
	shows("#edited .finding.problem", "content/index.md:")
	if !strings.Contains(s.home(), "Second.") {
		t.Error("the last good site is not served")
	}
	p.Write("content/index.md", servedPage("Fourth.", `"large"`))
	shows("main", "Fourth.")
	tab.Wait(`!document.querySelector(".finding")`)

	p.Write("content/new/page.md", "# A new page\n")
	shows("nav a", "A new page")
	if !browsertest.Eval[bool](tab, "window.same === true") {
		t.Error("the page was loaded whole")
	}
	tab.Go("about:blank")
}

func TestServeFollowsAProvidersBinary(t *testing.T) {
	p := testenv.NewProject(t, map[string]string{
		"tfrun.yaml":       "providers:\n  acme: {source: example.com/acme/acme, path: bin/provider}\n",
		"content/index.md": "```tf-run validate\nprovider \"acme\" {}\n```\n",
	})
	s := startServe(t, p)
	s.await("bin/provider does not exist", s.output)
	binary := testenv.Build(t, "./examplesprovider/cmd/terraform-provider-demo")
	p.Write("bin/provider", "#!/bin/sh\nexec '"+binary+"'\n")
	if err := os.Chmod(filepath.Join(p.Dir, "bin/provider"), 0o755); err != nil {
		t.Fatal(err)
	}
	s.await("acme provider", s.home)

	before := len(s.output())
	p.Write("bin/provider", "#!/bin/sh\n# Another release.\nexec '"+binary+"'\n")
	s.await("ran content/index.md", func() string { return s.output()[before:] })
}

func TestServeFollowsAProvidersPackage(t *testing.T) {
	p := testenv.NewProject(t, map[string]string{
		"tfrun.yaml":            "providers:\n  acme: {source: example.com/acme/acme, package: ./cmd/acme}\n",
		"go.mod":                "module example.com/acme\n",
		"cmd/acme/main.go":      "package main\n\nimport \"example.com/acme/internal/disk\"\n\nfunc main() { disk.Create() }\n",
		"internal/disk/disk.go": "package disk\n\nfunc Create() { println(\"one\") }\n",
		"content/index.md":      "```tf-view source disk.Create\n```\n",
	})
	s := startServe(t, p)
	s.await("&#34;one&#34;", s.home)
	p.Write("internal/disk/disk.go", "package disk\n\nfunc Create() { println(\"two\") }\n")
	s.await("&#34;two&#34;", s.home)
}

func TestServePortAndInterrupt(t *testing.T) {
	p := testenv.NewProject(t, map[string]string{"content/index.md": "# Home\n"})
	temporary := t.TempDir()
	p.Env = append(p.Env, "TMPDIR="+temporary)
	s := startServe(t, p)
	address, _ := url.Parse(s.url)
	if address.Hostname() != "127.0.0.1" {
		t.Errorf("it listens at %s", s.url)
	}
	if said := p.Run(3, "serve", "--port", address.Port()).Stderr; !strings.Contains(said, "is in use") {
		t.Errorf("a port in use gives %q", said)
	}
	p.Run(2, "serve", "-C", "missing")

	// Ctrl-C comes while a long scenario runs and a page listens.
	s.await("Built ", s.output)
	events, err := http.Get(s.url + ".tfrun/events")
	if err != nil {
		t.Fatal(err)
	}
	defer events.Body.Close()
	left := func() string {
		entries, _ := os.ReadDir(temporary)
		return fmt.Sprint(entries)
	}
	p.Write("content/index.md", servedPage("", `"small"`)+strings.Repeat("```tf-run plan\n```\n", 50))
	s.await("tfrun", left)
	if err := s.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := s.cmd.Wait(); err != nil || left() != "[]" {
		t.Errorf("Ctrl-C gives %v and leaves %s:\n%s", err, left(), s.output())
	}
	if entries, _ := os.ReadDir(p.Dir); len(entries) != 1 {
		t.Errorf("serve wrote in the project: %v", entries)
	}
}
