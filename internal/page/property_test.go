package page_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"tfrun/internal/config"
	"tfrun/internal/expect"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/tfconfig"
	"tfrun/internal/trace"
)

func TestMain(m *testing.M) {
	// A seed on the command line still overrides this one.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// style is one of the ways in which people save the same page.
type style struct {
	fence, program, option, trailing, newline, encoding string
	// first starts a block's first line, and rest its other lines.
	first, rest string
}

func drawStyle(t *rapid.T) style {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	s := style{
		fence: pick("fence", "```", "~~~", "`````", "``` "), program: pick("program", " ", "\t", " terraform ", "  tofu "),
		option: pick("option", "#| ", "#|\t", "#|   ", "  #| "), trailing: pick("trailing", "", "  ", "\t"),
		newline: pick("newline", "\n", "\r\n", "\r"), encoding: pick("encoding", "utf-8", "bom", "utf-16"),
	}
	container := rapid.SampledFrom([][2]string{{}, {"  ", "  "}, {"> ", "> "}, {"- ", "  "}, {"1.\t", "\t"}, {"> - ", ">   "}}).Draw(t, "container")
	s.first, s.rest = container[0], container[1]
	return s
}

type draft struct {
	command        string
	options, lines []string
}

func drawSteps(t *rapid.T) []draft {
	steps := make([]draft, rapid.IntRange(1, 5).Draw(t, "steps"))
	for i := range steps {
		d := &steps[i]
		d.command = rapid.SampledFrom([]string{"apply", "plan -var 'a=b c'", "destroy", "state rm a.b"}).Draw(t, "command")
		if rapid.Bool().Draw(t, "options") {
			d.options = []string{fmt.Sprint("name: step-", i), "expect:", "  calls:", "    - Read", "  state: {a.b.c: größe}"}
		}
		if i == 0 || rapid.Bool().Draw(t, "body") {
			text := rapid.StringMatching(`[ -~äß€]{0,20}`).Draw(t, "text")
			d.lines = []string{"locals {", "\t" + fmt.Sprintf("a = %q", text), "", "}", "-- m/b.tf --", "locals {}"}
		}
	}
	return steps
}

func (s style) write(steps []draft) []byte {
	lines := []string{"---", "title: Größe", "---"}
	for _, d := range steps {
		lines = append(lines, "", "# Heading", "", s.first+s.fence+"tf-run"+s.program+d.command)
		for _, option := range d.options {
			lines = append(lines, s.rest+s.option+option)
		}
		for _, line := range append(slices.Clone(d.lines), strings.TrimSpace(s.fence)) {
			lines = append(lines, s.rest+line)
		}
	}
	text := strings.Join(lines, s.trailing+s.newline)
	switch s.encoding {
	case "bom":
		text = "\uFEFF" + text
	case "utf-16":
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	}
	return []byte(text)
}

// meaning returns the steps without the spacing of their files, which are kept
// as typed.
func meaning(t *rapid.T, source []byte) (steps []page.Step) {
	p, err := page.Parse("a.md", "a", source)
	if err != nil || p.Title != "Größe" {
		t.Fatalf("%q: %v", source, err)
	}
	for _, s := range p.Steps {
		step := *s
		step.Files = slices.Clone(step.Files)
		for i, f := range step.Files {
			step.Files[i].Text = strings.Join(strings.Fields(f.Text), " ")
		}
		steps = append(steps, step)
	}
	return steps
}

func TestHowAPageIsSavedDoesNotMatter(t *testing.T) {
	plain := style{fence: "```", program: " ", option: "#| ", newline: "\n"}
	rapid.Check(t, func(t *rapid.T) {
		steps := drawSteps(t)
		want, got := meaning(t, plain.write(steps)), meaning(t, drawStyle(t).write(steps))
		if len(got) != len(steps) || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v\nwant %+v", got, want)
		}
	})
}

func TestNoAcceptedPathLeavesTheDirectory(t *testing.T) {
	part := rapid.SampledFrom([]string{"a", "b.txt", "..", "..", ".", "", "/", `\`, "C:", " ", "...", "~"})
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(part, 1, 5).Draw(t, "parts"), "/")
		if _, err := page.Parse("a.md", "a", []byte(block("plan -out='"+name+"'", server))); err == nil && !filepath.IsLocal(name) {
			t.Fatalf("-out=%s is accepted", name)
		}
		checkParse(t, []byte(block("", server+"-- "+name+" --\n")))
	})
}

// checkParse holds for any input: it is refused with problems that lie in the
// file, or gives steps that are safe to run and that later stages can take.
func checkParse(t interface{ Fatalf(string, ...any) }, source []byte) {
	p, err := page.Parse("a.md", "a", source)
	if err != nil {
		if len(problem.In(err)) == 0 {
			t.Fatalf("not a problem: %v", err)
		}
		for _, found := range problem.In(err) {
			if last := strings.Count(string(source), "\n") + strings.Count(string(source), "\r") + 1; found.Line < 0 || found.Line > last {
				t.Fatalf("the file has %d lines: %v", last, found)
			}
		}
		return
	}
	ids := anchors(p)
	if slices.Sort(ids); slices.Contains(ids, "") || len(slices.Compact(slices.Clone(ids))) != len(ids) {
		t.Fatalf("the anchors are not distinct: %q", ids)
	}
	lines := strings.Split(string(p.Source), "\n")
	for _, step := range p.Steps {
		if !strings.Contains(lines[step.Line-1], "tf-run") || step.EndLine <= step.Line || step.EndLine > len(lines) {
			t.Fatalf("no step lies on the lines %d to %d", step.Line, step.EndLine)
		}
		for _, f := range step.Files {
			first, _, _ := strings.Cut(f.Text, "\n")
			if !filepath.IsLocal(f.Path) || !strings.Contains(lines[f.Line-1], strings.TrimSpace(first)) {
				t.Fatalf("the file %+v is not local or not on its line", f)
			}
		}
	}
	if tfconfig.Guard(p, config.Allow{}) == nil && expect.Validate(p) == nil {
		tr := &trace.Page{Steps: slices.Repeat([]trace.Step{{OK: true}}, len(p.Steps))}
		if _, err := expect.Check(p, tr); err != nil && len(problem.In(err)) == 0 {
			t.Fatalf("not a problem: %v", err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		sample,
		"> - ~~~tf-run terraform plan -var 'a=b'\r\n>   #|\tname: x\r\n>   locals {}\r\n>   ~~~\r\n",
		"# A {#b}\n<details>\n\n````md\n```tf-run\n```\n````\n",
		block("", server+"module \"m\" { source = \"./m\" }\nmoved {\nfrom = a.b[0]\nto = module.m.a.c\n}\n-- m/a.tf.json --\n{\"resource\": {\"a\": {\"b\": {}}}}\n"),
		options("requires: {terraform: '>= 1'}", "expect:", "  actions: {demo_server.web: create}", "  tainted: []", "  error: [a]",
			"  never: [PUT /a/*, {call: Read, address: 'demo_server.web[0]', request: {config: {a: (absent)}}}]",
			"  count: [{Read: 1}, {call: GET /a, body: {a: [1, null]}, times: 0}]",
			"  state: {demo_server.web.a: &x {b: 1.5}}", "  remote: {/a/b-1.c: *x}"),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) { checkParse(t, source) })
}
