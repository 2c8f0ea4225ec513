package suites

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/testenv"
)

// mutationVariable names the mutation that a mutant binary turns on.
const mutationVariable = "TFRUN_TEST_MUTATION"

const guards = `package %s

import "os"

func mutated(name string) bool { return os.Getenv(%q) == name }

func mutant[T any](name string, original, instead T) T {
	if mutated(name) {
		return instead
	}
	return original
}
`

type insertion struct {
	offset int
	text   string
}

// insertions returns what turns src into source that holds the mutation behind its guard.
func (m mutation) insertions(src []byte) ([]insertion, error) {
	file, err := parser.ParseFile(token.NewFileSet(), m.file, src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || f.Name.Name != m.function {
			continue
		}
		end := int(f.End() - file.FileStart)
		_, rest, _ := strings.Cut(string(src[f.Body.Pos()-file.FileStart:end]), m.behind)
		i := strings.Index(rest, m.text)
		switch at := end - len(rest) + i; {
		case i < 0:
		case m.before != "":
			return []insertion{{at, fmt.Sprintf("if mutated(%q) { %s }\n", m.name, m.before)}}, nil
		default:
			return []insertion{{at, fmt.Sprintf("mutant(%q, ", m.name)}, {at + len(m.text), ", " + m.instead + ")"}}, nil
		}
	}
	return nil, fmt.Errorf("mutation %q: %s has no function %s that holds %q; adapt the mutation", m.name, m.file, m.function, m.text)
}

// buildMutant builds one tfrun with all mutations, each behind a guard. The
// providers hold no switches, so the compiler is handed edited copies of their
// files, and the working tree stays as it is.
func buildMutant(t *testing.T) string {
	t.Helper()
	root := testenv.Root()
	dir := t.TempDir()
	replace := map[string]string{}
	put := func(path, text string) {
		if replace[path] == "" {
			replace[path] = filepath.Join(dir, fmt.Sprint(len(replace), ".go"))
		}
		must(t, os.WriteFile(replace[path], []byte(text), 0o644))
	}

	byFile := map[string][]mutation{}
	for _, m := range mutations {
		byFile[m.file] = append(byFile[m.file], m)
	}
	for file, list := range byFile {
		path := filepath.Join(root, "examplesprovider", "internal", file)
		src, err := os.ReadFile(path)
		must(t, err)
		var all []insertion
		for _, m := range list {
			some, err := m.insertions(src)
			must(t, err)
			all = append(all, some...)
		}
		slices.SortStableFunc(all, func(a, b insertion) int { return cmp.Compare(b.offset, a.offset) })
		for _, in := range all {
			src = slices.Insert(src, in.offset, []byte(in.text)...)
		}
		put(path, string(src))
		put(filepath.Join(filepath.Dir(path), "mutation_guards.go"), fmt.Sprintf(guards, filepath.Dir(file), mutationVariable))
	}

	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o644))
	binary := filepath.Join(dir, "tfrun.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-overlay", filepath.Join(dir, "overlay.json"), "-ldflags=-s -w", "-o", binary, "./cmd/tfrun")
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("the mutations do not compile: %v\n%s", err, out)
	}
	return binary
}

func TestAMutationWhoseSourceIsGoneIsAnError(t *testing.T) {
	src := []byte("package p\n\nfunc Read() { get() }\n\nfunc Update() { put() }\n")
	if got, err := (mutation{function: "Update", text: "put", instead: "patch"}).insertions(src); err != nil || string(src[got[0].offset:got[1].offset]) != "put" {
		t.Errorf("got %v, %v", got, err)
	}
	for _, m := range []mutation{{function: "Read", text: "put"}, {function: "Delete", text: "put"}, {function: "Update", behind: "x", text: "put"}} {
		if _, err := m.insertions(src); err == nil {
			t.Errorf("%+v was applied", m)
		}
	}
}
