package expect_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tfrun/internal/expect"
	"tfrun/internal/page"
	"tfrun/internal/trace"
)

func TestMain(m *testing.M) {
	// A seed on the command line still overrides this one.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// verdict says what becomes of expect.calls in a step with the given calls.
func verdict(t interface{ Fatal(...any) }, calls []trace.Call, sequence string) string {
	p, err := page.Parse("a.md", "a", []byte(step("apply", "calls: ["+sequence+"]", "locals {}\n")))
	if err != nil {
		t.Fatal(err)
	}
	findings, err := expect.Check(p, &trace.Page{Steps: []trace.Step{{OK: true, Calls: calls}}})
	switch {
	case err != nil:
		return "unordered"
	case len(findings) > 0:
		return "fails"
	}
	return "holds"
}

func TestOrderWithinAnRPC(t *testing.T) {
	calls := []trace.Call{{
		RPC:      "PlanResourceChange",
		Requests: []trace.Request{{Method: "GET", Path: "/outside"}},
		Methods: []trace.Method{
			{Name: "Configure"},
			{Name: "Default", Path: "size"},
			{Name: "PlanModifyString", Path: "id"},
			{Name: "PlanModifyList", Path: "rule"},
			{Name: "PlanModifyInt64", Path: "rule[0].port"},
			{Name: "PlanModifyBool", Path: "rules"},
			{Name: "ModifyPlan", Requests: []trace.Request{{Method: "GET", Path: "/a"}, {Method: "GET", Path: "/b?c=d"}}},
			{Name: "ValidateString", Path: "zone"},
		},
	}}
	for sequence, want := range map[string]string{
		"PlanResourceChange, Configure, Default, PlanModifyString, ModifyPlan, GET /a, GET /b": "holds",

		"PlanModifyList, PlanModifyInt64":  "holds",
		"PlanModifyString, ValidateString": "holds",
		"PlanResourceChange, GET /outside": "holds",
		"'GET /b?c=*'":                     "holds",
		"'GET /b?c=e'":                     "fails",
		"PlanModifyInt64, PlanModifyList":  "fails",
		"ModifyPlan, PlanModifyString":     "fails",
		"Configure, PlanResourceChange":    "fails",
		"GET /b, GET /a":                   "fails",
		"ModifyPlan, ModifyPlan":           "fails",
		"PlanModifyString, PlanModifyList": "unordered",
		"PlanModifyList, PlanModifyString": "unordered",
		"PlanModifyList, PlanModifyBool":   "unordered",
		"GET /outside, ModifyPlan":         "unordered",
	} {
		if got := verdict(t, calls, sequence); got != want {
			t.Errorf("%s: %s, want %s", sequence, got, want)
		}
	}
}

// eachOrder visits every order in which Terraform could make the calls.
func eachOrder(calls []trace.Call, done []int, visit func(order []int)) {
	if len(done) == len(calls) {
		visit(done)
	}
	for i, c := range calls {
		waiting := slices.ContainsFunc(c.After, func(j int) bool { return !slices.Contains(done, j) })
		if !waiting && !slices.Contains(done, i) {
			eachOrder(calls, append(slices.Clone(done), i), visit)
		}
	}
}

// The verdict is held against the definition: trying every order.
func TestOrderAmongRPCs(t *testing.T) {
	name := rapid.SampledFrom([]string{"ReadResource", "PlanResourceChange", "ApplyResourceChange"})
	rapid.Check(t, func(t *rapid.T) {
		calls := make([]trace.Call, rapid.IntRange(3, 6).Draw(t, "calls"))
		for j := range calls {
			calls[j].RPC = name.Draw(t, "rpc")
			for i := range j {
				if rapid.Bool().Draw(t, fmt.Sprint(i, " before ", j)) {
					calls[j].After = append(calls[j].After, i)
				}
			}
		}
		sequence := rapid.SliceOfN(name, 1, 4).Draw(t, "sequence")

		always, ever := true, false
		eachOrder(calls, nil, func(order []int) {
			rest := sequence
			for _, i := range order {
				if len(rest) > 0 && calls[i].RPC == rest[0] {
					rest = rest[1:]
				}
			}
			always, ever = always && len(rest) == 0, ever || len(rest) == 0
		})
		got := verdict(t, calls, strings.Join(sequence, ", "))
		if got == "holds" && !always || got == "unordered" && !ever || got == "fails" && always {
			t.Fatalf("%s, though it is so always: %v, ever: %v", got, always, ever)
		}
	})
}
