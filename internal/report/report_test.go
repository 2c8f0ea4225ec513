package report

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/kballard/go-shellquote"
	"pgregory.net/rapid"
)

// TestMain seeds the property tests. -rapid.seed=0 draws a new seed.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func written(write func(io.Writer, []Finding), findings ...Finding) string {
	var b strings.Builder
	write(&b, findings)
	return b.String()
}

func lostPut(file string, line int) Finding {
	return Finding{
		Kind: Drift, File: file, Line: line, Step: "repair", Message: "PUT /servers/web-1 is no longer sent",
		Also: []string{"The size differs"}, Detail: "--- documented\n+++ actual\n- PUT", Hint: "The engine changed.",
		Accept: Command("update", file),
	}
}

func TestText(t *testing.T) {
	got := written(Text, lostPut("b.md", 3), lostPut("a.md", 20), lostPut("a.md", 9))
	want := `a.md:9: step "repair": PUT /servers/web-1 is no longer sent
    Also: The size differs

    --- documented
    +++ actual
    - PUT

    The engine changed.

a.md:20: step "repair": PUT /servers/web-1 is no longer sent
    Also: The size differs
    See the diff at a.md:9.
    To accept: tfrun update a.md

b.md:3: step "repair": PUT /servers/web-1 is no longer sent
    Also: The size differs
    See the diff at a.md:9.
    To accept: tfrun update b.md

`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := written(Text); got != "" {
		t.Errorf("no findings give %q", got)
	}
}

func TestTextDoesNotPromiseWhatUpdateRefuses(t *testing.T) {
	got := written(Text, lostPut("a.md", 9), Finding{Kind: Expect, File: "a.md", Line: 12, Message: "expected a PUT"})
	if !strings.Contains(got, "To accept, once the page's other failures are mended: tfrun update a.md") {
		t.Errorf("got\n%s", got)
	}
}

func TestFortyStepsAtOnce(t *testing.T) {
	findings := []Finding{{Kind: Orphaned, File: "z.snap", Message: "The page is gone"}}
	for i := range 40 {
		findings = append(findings, lostPut(fmt.Sprintf("p%d.md", i/4), i+1))
	}
	text := written(Text, findings...)
	summary := "41 findings in 11 files:\n   40 x PUT /servers/web-1 is no longer sent\n    1 x The page is gone\n" +
		"To accept all that can be accepted: tfrun update\n\n"
	if strings.Count(text, `step "repair"`) != 40 || strings.Count(text, "--- documented") != 1 || !strings.HasSuffix(text, summary) {
		t.Errorf("got\n%s", text)
	}
	if lines := strings.Split(written(GitHub, findings...), "\n"); len(lines) != 42 || !strings.Contains(lines[1], "z.snap") {
		t.Errorf("the one other finding is not the second of 41 annotations: %q", lines)
	}
}

func TestGitHubEscapes(t *testing.T) {
	got := written(GitHub, Finding{
		Kind: Drift, File: "a,b: 5%.md", Line: 7, Step: "x", Message: "100% a::b, c", Detail: "- a\n+ b\n", Accept: "tfrun update",
	})
	want := `::error file=a%2Cb%3A 5%25.md,line=7,title=tfrun%3A drift in step "x"::100%25 a::b, c%0A%0A- a%0A+ b%0A%0ATo accept: tfrun update` + "\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestJSONWithoutFindings(t *testing.T) {
	if got := strings.Join(strings.Fields(written(JSON)), ""); got != `{"format":1,"ok":true,"findings":[]}` {
		t.Errorf("got %s", got)
	}
}

var hostile = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{
		"a", " ", "\n", "\r", "\x1b]0;x\a", "\u009b", "\x7f", "\u202e", "\U000e0001", "::error::", "##[error]", "%0A", "é",
		"'", `"`, "$(x)", "*", "~", "#", "-", ";",
	}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5).Draw(t, "pieces"), "")
})

func TestTextFromProvidersStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := func() string { return hostile.Draw(t, "text") }
		f := Finding{Kind: Failed, File: text(), Step: text(), Message: text(), Also: []string{text()}, Hint: text(), Detail: text(), Accept: text()}
		plain, github, data := written(Text, f), written(GitHub, f), written(JSON, f)
		if strings.ContainsFunc(plain+github+data, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
			t.Fatalf("a control character is raw in %q", plain+github+data)
		}
		for line := range strings.Lines(plain) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
				t.Fatalf("a CI runner would obey %q", line)
			}
		}
		if strings.Count(github, "\n") != 1 {
			t.Fatalf("the annotation is not one line: %q", github)
		}
		var back struct{ Findings []Finding }
		if err := json.Unmarshal([]byte(data), &back); err != nil || !reflect.DeepEqual(back.Findings, []Finding{f}) {
			t.Fatalf("%v: %s", err, data)
		}
	})
}

func TestCommandSurvivesAShell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		page := hostile.Draw(t, "page")
		command := Command("update", page)
		if strings.IndexAny(page, "-#") == 0 {
			page = "./" + page // Otherwise it is a flag or a comment.
		}
		if words, err := shellquote.Split(command); err != nil || !slices.Equal(words, []string{"tfrun", "update", page}) {
			t.Fatalf("%s splits into %q, %v", command, words, err)
		}
	})
}
