package snapshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"tfrun/internal/trace"
)

// TestMain seeds the property tests. -rapid.seed=0 draws a new seed.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// awkward draws text from the pieces that mean something in a snapshot.
var awkward = rapid.Custom(func(t *rapid.T) string {
	pieces := []string{
		"a", "web-1", " ", "  ", ": ", ":", "|", "#", `"`, `\`, "\n", "\r", "\t", "\x1b[2J", "\u202e", "\u00a0", "é", "$",
		"$unknown", "as ", " but ", "above", "list", "-", "(", ")", "{", "]", ", ", " = ", "null", "<<<<<<< ", "'", " phase",
		strings.Repeat("long ", 12),
	}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 4).Draw(t, "pieces"), "")
})

func anyValue(t *rapid.T, depth int) trace.Value {
	switch rapid.IntRange(0, 5+min(depth, 1)*3).Draw(t, "kind") {
	case 0:
		return nil
	case 1:
		return rapid.Bool().Draw(t, "bool")
	case 2:
		return json.Number(rapid.SampledFrom([]string{"0", "-1.50", "1e+400", "12345678901234567890123"}).Draw(t, "number"))
	case 3:
		return rapid.SampledFrom([]trace.Value{trace.Unknown(), trace.Sensitive()}).Draw(t, "marker")
	case 4, 5:
		return awkward.Draw(t, "string")
	case 6:
		list := []trace.Value{}
		for range rapid.IntRange(0, 3).Draw(t, "length") {
			list = append(list, anyValue(t, depth-1))
		}
		return list
	}
	return anyObject(t, depth)
}

func anyObject(t *rapid.T, depth int) trace.Object {
	o := trace.Object{}
	for range rapid.IntRange(0, 3).Draw(t, "size") {
		o[trace.EscapeKey(awkward.Draw(t, "key"))] = anyValue(t, depth-1)
	}
	return o
}

func anyStep(t *rapid.T) trace.Step {
	text := func() string { return awkward.Draw(t, "text") }
	address := func() string { return "demo_server.web[" + strconv.Quote(text()) + "]" }
	// Calls draw on a few values of one shape, so that references and patches occur.
	x, y := anyValue(t, 2), anyValue(t, 2)
	pool := rapid.SampledFrom([]trace.Value{
		x, y, trace.Object{"id": x, "name": "a name that is long"}, trace.Object{"id": y, "name": "a name that is long"},
	})
	fields := func() trace.Object {
		names := rapid.SampledFrom([]string{"config", "prior_state", "planned_state", "above", "body"})
		return rapid.MapOfN(names, pool, 0, 3).Draw(t, "fields")
	}
	requests := func() []trace.Request {
		return []trace.Request{{
			Method: "PUT", Path: "/" + text(), Body: pool.Draw(t, "body"), Response: pool.Draw(t, "answer"),
			Status: rapid.SampledFrom([]int{0, 200}).Draw(t, "status"),
		}}
	}
	diagnostics := func(severity string) []trace.Diagnostic {
		return []trace.Diagnostic{{Severity: severity, Summary: text(), Detail: text(), Address: address(), Path: text()}}
	}
	s := trace.Step{
		Name: text(), Scenario: text(), Command: "state rm", Args: []string{text()}, OK: rapid.Bool().Draw(t, "ok"),
		Fault: text(), Output: text(), Actions: map[string]string{address(): "update"},
		Diagnostics: diagnostics("error"), Tolerated: diagnostics("tolerated"), Requests: requests(),
		State: map[string]trace.Object{address(): anyObject(t, 3)}, Remote: map[string]trace.Object{"/" + text(): anyObject(t, 2)},
		Outputs: anyObject(t, 2), SensitiveOutputs: []string{text()},
		Stored: map[string]trace.Stored{address(): {Tainted: true, SchemaVersion: 2, Private: x, Identity: y, Sensitive: []string{text()}}},
	}
	for i := range rapid.IntRange(0, 3).Draw(t, "calls") {
		s.Calls = append(s.Calls, trace.Call{
			Process: i / 2, Walk: i, Phase: trace.PhasePlan, Provider: "demo", RPC: "PlanResourceChange", Type: "other",
			Address: address(), Deposed: i == 1, Request: fields(), Response: fields(), Error: text(),
			Diagnostics: diagnostics("warning"), Requests: requests(),
			Methods: []trace.Method{
				{Name: "PlanModifyString", Path: "tags[" + strconv.Quote(text()) + "]", Description: text()},
				{Name: "Read", Field: "ReadContext", Inferred: true, Requests: requests()},
			},
		})
	}
	return s
}

// If nothing of a Behaviour is lost in the file, no change to it can be missed.
func TestDecodeGivesBackTheWholeBehaviour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tr := &trace.Page{Engine: engine, Steps: []trace.Step{anyStep(t)}}
		data := Encode(tr)
		if i := bytes.IndexFunc(data, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) }); i >= 0 {
			t.Fatalf("a control character is raw at byte %d of\n%q", i, data)
		}
		got, err := Decode(data)
		if err != nil {
			t.Fatalf("%v\n%s", err, data)
		}
		want, _ := (&trace.Page{Engine: engine, Steps: []trace.Step{*Behaviour(&tr.Steps[0])}}).JSON()
		if have, _ := got.JSON(); !bytes.Equal(have, want) {
			t.Fatalf("%s\nin\n%s", diffOf(want, have), data)
		}
		if findings, err := Check(pageOf(tr), tr, append(data, "# not the same bytes\n"...)); len(findings) > 0 || err != nil {
			t.Fatalf("false alarm: %v %v", findings, err)
		}
	})
}

func FuzzCheck(f *testing.F) {
	tr := traceOf(update("resize", "large"))
	f.Add(Encode(tr))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := Decode(data)
		_, isDamage := errors.AsType[*DamageError](err)
		_, isNewer := errors.AsType[*FormatError](err)
		if err != nil && !isDamage && !isNewer {
			t.Fatalf("Decode returned a %T", err)
		}
		findings, checkErr := Check(pageOf(tr), tr, data)
		if err != nil && checkErr == nil && len(findings) == 0 {
			t.Fatalf("an unreadable snapshot passes: %v", err)
		}
	})
}
