package diagrams

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"tfrun/internal/testenv"
)

// sharedCache spares each test the fetching of Mermaid.
var sharedCache string

func TestMain(m *testing.M) {
	var err error
	if sharedCache, err = os.MkdirTemp("", "tfrun-diagrams-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedCache)
	m.Run()
}

func render(t *testing.T, all ...Diagram) []Picture {
	t.Helper()
	pictures, err := Render(t.Context(), sharedCache, all)
	if errors.Is(err, ErrNoRenderer) {
		testenv.Absent(t, "a renderer ("+err.Error()+")")
	} else if err != nil {
		t.Fatal(err)
	}
	return pictures
}

func callHref(link int) string { return fmt.Sprintf("#call&%d", link) }

// svg is what a test looks for in a picture.
type svg struct {
	root       map[string]string
	links      []map[string]string
	texts, ids []string
}

func parseSVG(t *testing.T, text string) (s svg) {
	t.Helper()
	for dec := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := dec.Token()
		if errors.Is(err, io.EOF) {
			return s
		} else if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		switch token := token.(type) {
		case xml.CharData:
			s.texts = append(s.texts, string(token))
			if len(s.links) > 0 {
				s.links[len(s.links)-1]["text"] += string(token)
			}
		case xml.StartElement:
			attributes := map[string]string{}
			for _, a := range token.Attr {
				attributes[a.Name.Local] = a.Value
			}
			if id := attributes["id"]; id != "" {
				s.ids = append(s.ids, id)
			}
			if s.root == nil {
				s.root = attributes
			} else if token.Name.Local == "a" {
				s.links = append(s.links, attributes)
			}
		}
	}
}

var own = Diagram{Text: "flowchart LR\naccTitle: Two boxes\naccDescr: A leads to B.\nA --> B\n"}

// onlyPrograms makes PATH hold nothing but the given shell scripts.
func onlyPrograms(t *testing.T, scripts map[string]string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		testenv.Absent(t, "a POSIX shell")
	}
	dir := t.TempDir()
	for name, script := range scripts {
		script = fmt.Sprintf("#!/bin/sh\nPATH='%s'\n%s\n", os.Getenv("PATH"), script)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
}

func TestAuthorsDiagram(t *testing.T) {
	pictures := render(t, own, Diagram{}, Diagram{Text: "flowchart LR\n\nA --> B\nB -->> [\n"}, Diagram{Text: "pie\n\"a\": 1\n", Title: `"Pie"`})
	first, second := parseSVG(t, pictures[0].HTML("one", nil)), parseSVG(t, pictures[0].HTML("two", nil))
	if first.root["role"] != "img" || !slices.Contains(first.ids, first.root["aria-labelledby"]) || !slices.Contains(first.texts, "Two boxes") {
		t.Errorf("the picture has no name: %v", first)
	}
	for _, id := range first.ids {
		if slices.Contains(second.ids, id) {
			t.Errorf("two copies of the picture have the id %q", id)
		}
	}
	if html := pictures[1].HTML("empty", nil); html != "" || !pictures[1].Drawn() {
		t.Errorf("no text gives %q", html)
	}
	if err := pictures[2].Err; err == nil || err.Line != 4 {
		t.Errorf("the error on line 4 is reported as %v", err)
	}
	if name := parseSVG(t, pictures[3].HTML("pie", nil)).root["aria-label"]; name != `"Pie"` {
		t.Errorf("the title gives the name %q", name)
	}
}

func TestNodeRunsOnceAndOnlyForWhatIsLacking(t *testing.T) {
	render(t, own)
	log := filepath.Join(t.TempDir(), "log")
	onlyPrograms(t, map[string]string{"node": fmt.Sprintf(`echo >> '%s'; exec node "$@"`, log)})
	fresh := []Diagram{own, {Text: "flowchart TD\nA\n%% " + log}, {Text: "flowchart TD\nB\n%% " + log}, {Text: "no diagram " + log}}
	for range 2 {
		if pictures := render(t, fresh...); !pictures[2].Drawn() || pictures[3].Err == nil {
			t.Errorf("got %v", pictures)
		}
		if data, _ := os.ReadFile(log); len(data) != 1 {
			t.Errorf("Node ran %d times", len(data))
		}
	}
}

func TestDamagedCacheAndBuildsAtOnce(t *testing.T) {
	want := render(t, own)[0].HTML("d", nil)
	dir := t.TempDir()
	for _, name := range []string{"mermaid/mermaid-" + version + ".min.cjs", "diagrams/" + own.key()} {
		data, err := os.ReadFile(filepath.Join(sharedCache, name))
		path := filepath.Join(dir, name)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data[:len(data)/2], 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	var builds sync.WaitGroup
	for range 2 {
		builds.Go(func() {
			if pictures, err := Render(t.Context(), dir, []Diagram{own}); err != nil || pictures[0].HTML("d", nil) != want {
				t.Errorf("the picture differs, or %v", err)
			}
		})
	}
	builds.Wait()
}

func TestWithoutARenderer(t *testing.T) {
	for want, programs := range map[string]map[string]string{
		"node is not on PATH":        {},
		"npm, which fetches Mermaid": {"node": ""},
		"npm error code ENOTFOUND":   {"node": "", "npm": "echo npm error code ENOTFOUND >&2; exit 1"},
		"pinned integrity hash":      {"node": "", "npm": "echo other > mermaid-" + version + ".tgz"},
	} {
		t.Run(want, func(t *testing.T) {
			onlyPrograms(t, programs)
			dir := t.TempDir()
			pictures, err := Render(t.Context(), dir, []Diagram{{Text: "flowchart TD\nA[</pre>] --> B"}})
			if !errors.Is(err, ErrNoRenderer) || !strings.Contains(err.Error(), want) {
				t.Fatalf("got %v", err)
			}
			if html := pictures[0].HTML("d", nil); pictures[0].Drawn() || !strings.Contains(html, "A[&lt;/pre&gt;] --&gt; B") {
				t.Errorf("the picture is %s", html)
			}
			if entries, _ := os.ReadDir(dir); len(entries) > 0 {
				t.Errorf("the cache holds %v", entries)
			}
		})
	}
}

func TestBrokenNodeKeepsWhatIsCached(t *testing.T) {
	render(t, own)
	onlyPrograms(t, map[string]string{"node": "echo SyntaxError >&2; exit 1"})
	pictures, err := Render(t.Context(), sharedCache, []Diagram{own, {Text: "flowchart TD\nNever"}})
	if !errors.Is(err, ErrNoRenderer) || !strings.Contains(err.Error(), "Node.js 20") || !pictures[0].Drawn() || pictures[1].Drawn() {
		t.Errorf("got %v, %v", pictures, err)
	}
}
