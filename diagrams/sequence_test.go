package diagrams

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tfrun/internal/trace"
)

// recorded returns a step of testdata/content/index.md.
func recorded(t *testing.T, name string) *trace.Step {
	t.Helper()
	data, err := os.ReadFile("testdata/trace.json")
	if err != nil {
		t.Fatal(err)
	}
	page, err := trace.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return &page.Steps[slices.IndexFunc(page.Steps, func(s trace.Step) bool { return s.Name == name })]
}

func TestFoldedReplacement(t *testing.T) {
	const want = `sequenceDiagram
participant T as Terraform
participant P as demo provider
participant A as API
Note over T,A: schema · process 1 · 2 routine calls
Note over T,A: validate · process 2 · 1 routine call
Note over T,A: plan · process 3 · 4 routine calls
  T->>P: ReadResource<br/>Read
  P->>A: GET /servers/web-1
  T->>P: PlanResourceChange<br/>ModifyPlan (existing)
  P-->>T: requires replace#58; zone
  T->>P: PlanResourceChange<br/>ModifyPlan (new)
Note over T,A: apply · process 4 · 4 routine calls
  T->>P: ApplyResourceChange<br/>Delete
  P->>A: DELETE /servers/web-1
  T->>P: PlanResourceChange<br/>ModifyPlan (new)
  T->>P: ApplyResourceChange<br/>Create
  P->>A: POST /servers
`
	d := Folded(recorded(t, "replace"))
	if d.Text != want {
		t.Errorf("got\n%s", d.Text)
	}
	if height, _ := strconv.Atoi(parseSVG(t, render(t, d)[0].HTML("d", nil)).root["height"]); height < 300 || height > 560 {
		t.Errorf("it is %d pixels high, and a laptop has room for 560", height)
	}
}

func TestMarks(t *testing.T) {
	for step, lines := range map[string][]string{
		"fails":    {"P-xA: GET /servers/web-2 (404)", "P-->>T: the object is gone", "P-xA: POST /servers (500)", "P--xT: Error#58; Cannot create server"},
		"validate": {"T->>P: ValidateResourceConfig<br/>ValidateConfig"},
		"outside":  {"participant U as Outside Terraform", "U->>A: DELETE /servers/web-2"},
		"two":      {"as sdkv2 provider", "par in any order", "PlanResourceChange · demo_server.a<br/>", "\nand\n", "CustomizeDiff (new)\nend\n"},
	} {
		text := Folded(recorded(t, step)).Text
		for _, line := range lines {
			if !strings.Contains(text, line) {
				t.Errorf("step %s lacks %q:\n%s", step, line, text)
			}
		}
	}
	if d := Folded(&trace.Step{Command: "state rm"}); d.Text != "" {
		t.Errorf("a step without calls gives\n%s", d.Text)
	}
}

func TestArrowsLinkToTheirCalls(t *testing.T) {
	for _, name := range []string{"create", "replace", "fails", "two"} {
		step := recorded(t, name)
		for form, picture := range render(t, Full(step), Folded(step)) {
			var want, stops []int
			for i := range step.Calls {
				if form == 0 || !Routine(&step.Calls[i]) {
					want = append(want, i)
				}
			}
			for _, link := range parseSVG(t, picture.HTML("d", callHref)).links {
				i, _ := strconv.Atoi(link["data-call"])
				if link["href"] != callHref(i) {
					t.Errorf("%s: call %d links to %q", name, i, link["href"])
				}
				if link["tabindex"] == "-1" {
					continue
				}
				stops = append(stops, i)
				failed := len(step.Calls[i].Diagnostics) > 0
				if !strings.Contains(link["text"], step.Calls[i].RPC) || strings.Contains(link["class"], "dg-failed") != failed {
					t.Errorf("%s: the arrow of %s is %v", name, step.Calls[i].RPC, link)
				}
			}
			if !slices.Equal(stops, want) {
				t.Errorf("%s: the keyboard reaches the calls %v, want %v", name, stops, want)
			}
		}
	}
}

// many repeats the calls for the one resource of a step as those of n independent ones.
func many(step *trace.Step, n int) *trace.Step {
	out := &trace.Step{Command: step.Command}
	for start, end := 0, 0; start < len(step.Calls); start = end {
		own := func(i int) bool { return step.Calls[i].Address != "" }
		for end < len(step.Calls) && own(end) == own(start) {
			end++
		}
		var before []int
		for i := range out.Calls {
			before = append(before, i)
		}
		for instance := range n {
			for i, c := range step.Calls[start:end] {
				if c.After = before; i > 0 {
					c.After = []int{len(out.Calls) - 1}
				}
				if own(start) {
					c.Address += fmt.Sprintf("[%d]", instance)
				}
				out.Calls = append(out.Calls, c)
			}
			if !own(start) {
				break
			}
		}
	}
	return out
}

func TestLargeStepsStayLinear(t *testing.T) {
	ten, hundred := many(recorded(t, "create"), 10), many(recorded(t, "create"), 100)
	pictures := render(t, Full(ten), Full(hundred), Folded(hundred))
	var sizes []int
	for _, p := range pictures {
		if p.Err != nil {
			t.Fatal(p.Err)
		}
		sizes = append(sizes, len(p.HTML("d", callHref)))
	}
	if sizes[1] > 11*sizes[0] {
		t.Errorf("10 resources take %d bytes, and 100 take %d", sizes[0], sizes[1])
	}
	if folded := parseSVG(t, pictures[2].HTML("d", callHref)); len(folded.links) > 5 || !slices.Contains(folded.texts, "Create, 100 times ") {
		t.Errorf("the folded diagram says %q", folded.texts)
	}
}

func TestFlowchartLinksEachEdgeOnce(t *testing.T) {
	a, b := Node{Title: "end"}, Node{Group: "Apply", Caption: "RPC", Title: `x["k"]`, Strong: true}
	edges := []Edge{{From: a, To: b, Label: "why; #1"}, {From: a, To: b}, {From: b, To: a, Label: "back"}}
	picture := parseSVG(t, render(t, Flowchart("Chart", edges))[0].HTML("d", callHref))
	var names []string
	for _, link := range picture.links {
		if link["tabindex"] != "-1" {
			names = append(names, link["href"]+" "+link["aria-label"])
		}
	}
	slices.Sort(names)
	if want := []string{`#call&0 end to x["k"]: why; #1`, `#call&1 end to x["k"]`, `#call&2 x["k"] to end: back`}; !slices.Equal(names, want) {
		t.Errorf("the links are %q", names)
	}
}
