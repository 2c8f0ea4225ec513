package config_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"tfrun/internal/config"
	"tfrun/internal/mask"
	"tfrun/internal/problem"
)

func load(t *testing.T, name, text string) (*config.Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(dir)
}

func TestDefaults(t *testing.T) {
	want := &config.Config{Content: "content", Out: "public", Timeout: config.DefaultTimeout}
	for _, file := range [][2]string{{"other", "x"}, {config.FileName, ""}, {config.FileName, "---\n# nothing\n"}, {config.FileName, "out:\nenv:\nallow:\n"}} {
		if got, err := load(t, file[0], file[1]); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", file, got, err)
		}
	}
}

func TestEveryKey(t *testing.T) {
	const text = `title: 2024
url: https://example.com/docs/
content: docs
out: site\public
mermaid: vendor/mermaid.min.js
engine: terraform@1.15.5
compare: [opentofu@1.11.5, terraform@1.16.0-rc1, terraform@1.15.5, opentofu@1.11.5]
providers:
  random: {source: hashicorp/random, path: bin/random}
  acme:
    source: example.com/acme/acme
    package: ./
env: ACME_TOKEN
volatile: ["random_pet.*.id"]
allow: {provisioners: true, backends: no, remote_modules: yes}
timeout: 90s
`
	want := &config.Config{
		Title: "2024", URL: "https://example.com/docs/", Content: "docs", Out: "site/public", Mermaid: "vendor/mermaid.min.js",
		Engine: "terraform@1.15.5", Compare: []string{"opentofu@1.11.5", "terraform@1.16.0-rc1", "terraform@1.15.5"},
		Providers: map[string]config.Provider{
			"random": {Source: "hashicorp/random", Path: "bin/random", Line: 9},
			"acme":   {Source: "example.com/acme/acme", Package: "./", Line: 10},
		},
		Env: []string{"ACME_TOKEN"}, Volatile: []string{"random_pet.*.id"},
		Allow: config.Allow{Provisioners: true, RemoteModules: true}, Timeout: 90 * time.Second,
	}
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", " \r\n"), strings.ReplaceAll(text, " ", "\u00a0")} {
		if got, err := load(t, config.FileName, saved); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	// The mistake is on the last line of each.
	for text, want := range map[string]string{
		"engin: x":                     `unknown key "engin"; did you mean "engine"?`,
		"title: again":                 "given twice",
		"out: [a]":                     "out must be text, not a list",
		"url: example.com":             "full address",
		"timeout: -1s":                 "a duration",
		"engine: 1.15.5":               `did you mean "terraform@1.15.5"?`,
		"engine: tofu v1.11.5":         `did you mean "opentofu@1.11.5"?`,
		"engine: terraform@1.15":       "exact version",
		"compare:\n- terraform@../x":   "not an engine",
		"allow: true":                  `allow must be "key: value" pairs`,
		"allow:\n  remote-modules: on": `did you mean "remote_modules"?`,
		"allow:\n\tbackends: true":     "indent with spaces",
		"env: [TOKEN=hunter2]":         `mend the entry "TOKEN"`,
		"env: {TOKEN: hunter2}":        "a list of variable names",
		"env: [TF_LOG_CORE]":           "cannot pass on TF_LOG_CORE",
		"volatile:\n- *.id":            "put quotes around text that starts with *",
		"volatile: [id]":               `"id"`,
		"volatile: [random_pet.id]":    "random_pet.*.id",
		"out: a\n---":                  "a second document",

		"providers:\n  demo: {source: a/b, path: x}":                                 "is built in",
		"providers:\n  sdkv2: {source: a/b, path: x}":                                "is built in",
		"providers:\n  my_cloud: {source: a/b, path: x}":                             "not a provider's local name",
		"providers:\n  a: hashicorp/a":                                               "must be a mapping such as",
		"providers:\n  a: {path: x}":                                                 "needs a source",
		"providers:\n  a: {source: a/b}":                                             "needs either path",
		"providers:\n  a: {source: a/b, path: x, package: y}":                        "needs either path",
		"providers:\n  a:\n    path: x\n    source: a":                               "such as hashicorp/a",
		"providers:\n  a: {source: https://example.com/a/b, path: x}":                "not a provider source",
		"providers:\n  a: {source: example.com/tfrun/demo, path: x}":                 "built-in providers",
		"providers:\n  a: {source: a/b, path: x, version: 1}":                        `unknown key of a provider "version"`,
		"providers:\n  a: {source: a/b, path: x}\n  b: {source: A/b, package: ./b/}": "the same source",
	} {
		line := strings.Count(text, "\n") + 2
		if strings.HasSuffix(text, "---") {
			text += "\nout: b"
		}
		_, err := load(t, config.FileName, "title: x\n"+text+"\n")
		got := problem.In(err)
		if len(got) != 1 || got[0].File != config.FileName || got[0].Line != line || !strings.Contains(got[0].Message, want) {
			t.Errorf("%s\n got %v\nwant one problem at line %d with %q", text, err, line, want)
		} else if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the message repeats a secret: %v", err)
		}
	}
}

func TestVolatileIsReadAsMaskingReadsIt(t *testing.T) {
	for _, pattern := range []string{
		"a.b", "a.b.c", "a.*.c[*].d", `a.b["x.y"].c`, `a.b["x.y"]`, "a.b[0]", "data.a.b", "data.a.b.c", "module.m.a.b", "module.m[0].a.b.c",
		"ephemeral.a.b.c", "output", "output.a", "http.a[0]", "private.a", "a..b.c", "a b.c.d",
	} {
		_, err := load(t, config.FileName, "volatile: '"+pattern+"'")
		if want := mask.CheckPattern(pattern); (err == nil) != (want == nil) {
			t.Errorf("%s gives %v, and in package mask %v", pattern, err, want)
		}
	}
}

func TestMisplacedFile(t *testing.T) {
	if _, err := load(t, "tfrun.yml", "title: x\n"); len(problem.In(err)) != 1 || !strings.Contains(err.Error(), "rename it") {
		t.Errorf("tfrun.yml gives %v", err)
	}
	if _, err := config.Load(filepath.Join(t.TempDir(), "missing")); len(problem.In(err)) != 1 {
		t.Errorf("a missing project gives %v", err)
	}
}
