package mask

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"tfrun/internal/addrs"
	"tfrun/internal/trace"
)

// TestMain seeds the property tests. -rapid.seed=0 draws a new seed.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func encode(steps ...*trace.Step) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetIndent("", " ")
	enc.SetEscapeHTML(false)
	if err := enc.Encode(steps); err != nil {
		panic(err)
	}
	return b.String()
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

// echoing is a step whose provider repeats two secrets in every way it can.
func echoing(a, b string) *trace.Step {
	groups := []string{a, b, "m"}
	slices.Sort(groups)
	step := created(trace.Object{"name": "admin", "password": a, "key": []trace.Value{trace.Object{"value": b}}, "groups": []trace.Value{groups[0], groups[1], groups[2]}})
	step.Calls[0].Methods[0].Requests[0].Body = trace.Object{"pw": a, "by": trace.Object{a: "first", b: "second"}}
	for _, echo := range []string{
		a, quoted(a), quoted(quoted(a)), strconv.QuoteToASCII(a), html.EscapeString(a), strings.ReplaceAll(a, " ", "\n    "),
		url.QueryEscape(a), url.PathEscape(a), url.QueryEscape(base64.StdEncoding.EncodeToString([]byte(a))),
		base64.StdEncoding.EncodeToString([]byte(a)), base64.RawURLEncoding.EncodeToString([]byte(a)),
		base64.StdEncoding.EncodeToString([]byte("u:" + a)), base64.StdEncoding.EncodeToString([]byte("me:" + a + "!")),
		base64.StdEncoding.EncodeToString([]byte("you:" + a)), fmt.Sprintf("%x", a), fmt.Sprintf("%x", sha256.Sum256([]byte(a))),
	} {
		step.Diagnostics = append(step.Diagnostics, trace.Diagnostic{Detail: "refused: " + echo + " (403)"})
	}
	step.Stack, step.Stored = "panic: "+b, map[string]trace.Stored{"acme_user.a": {Private: trace.Object{"last": a + b}}}
	return step
}

// If every secret gives the same trace, the trace tells nothing of any.
func TestTraceDoesNotDependOnTheSecret(t *testing.T) {
	want := echoing("first secret", "second secret")
	run(t, Input{Steps: []Step{{Trace: want}}})
	secret := rapid.StringMatching(`[A-Z][0-9][ -~äß€😀]{5,40}[a-z]`)
	rapid.Check(t, func(t *rapid.T) {
		got := echoing(secret.Draw(t, "a")+"a", secret.Draw(t, "b")+"b")
		run(t, Input{Steps: []Step{{Trace: got}}})
		if encode(got) != encode(want) {
			t.Fatal(udiff.Unified("want", "got", encode(want), encode(got)))
		}
	})
}

func TestTraceWithoutSecretsIsUnchanged(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text")
		step := created(trace.Object{"name": text, "tags": trace.Object{trace.EscapeKey(text): text}, "password": nil})
		step.Output = text
		want := encode(step)
		run(t, Input{Steps: []Step{{Trace: step, Files: mainTF(text)}}, Volatile: []string{"other_type.*.id"}})
		if got := encode(step); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

const chanceConfig = `
resource "random_integer" "n" {}
resource "random_pet" "p" {}
resource "time_static" "t" { count = 2 }
resource "acme_user" "a" {
  name = "${random_pet.p.id}-${random_integer.n.result}-1"
  port = random_integer.n.result
  note = upper(random_pet.p.id)
  tags = { second = time_static.t[1].second + 1, fixed = 1 }
}
output "n" { value = random_integer.n.result }
`

// chance is a step with values that are small enough to coincide.
func chance(pet string, n int, times [2]time.Time) *trace.Step {
	number := func(n int) json.Number { return json.Number(strconv.Itoa(n)) }
	name := fmt.Sprintf("%s-%d-1", pet, n)
	step := &trace.Step{Command: "apply", Outputs: trace.Object{"n": number(n)}, State: map[string]trace.Object{}}
	add := func(address string, attributes trace.Object) {
		_, typeName := addrs.Type(address)
		step.State[address] = attributes
		step.Calls = append(step.Calls, trace.Call{RPC: "ApplyResourceChange", Type: typeName, Address: address, Response: trace.Object{"new_state": attributes}})
		step.Output += fmt.Sprintf("%s: Creation complete [id=%s]\n", address, attributes["id"])
	}
	add("random_integer.n", trace.Object{"id": strconv.Itoa(n), "result": number(n), "min": number(1), "max": number(3)})
	add("random_pet.p", trace.Object{"id": pet, "length": number(2)})
	for i, at := range times {
		add(fmt.Sprintf("time_static.t[%d]", i), trace.Object{
			"id": at.Format(time.RFC3339), "rfc3339": at.Format(time.RFC3339),
			"minute": number(at.Minute()), "second": number(at.Second()), "unix": number(int(at.Unix())),
		})
	}
	add("acme_user.a", trace.Object{
		"id": "user/" + name, "name": name, "port": number(n), "note": strings.ToUpper(pet),
		"tags": trace.Object{"second": number(times[1].Second() + 1), "fixed": number(1)},
	})
	step.Calls[len(step.Calls)-1].Requests = []trace.Request{{Path: "/users/" + name, Body: trace.Object{"port": number(n), "retries": number(2)}}}
	step.Output += fmt.Sprintf("\nApply complete! Resources: 3 added, 1 changed, 2 destroyed.\n\nOutputs:\n\nn = %d\n", n)
	step.Diagnostics = []trace.Diagnostic{{Detail: fmt.Sprintf("%s expires at %s (%d)", pet, times[1].Format(time.RFC3339), times[0].Unix())}}
	return step
}

func stabilized(t interface{ Fatal(...any) }, step *trace.Step) *trace.Step {
	computed := &trace.Attribute{Computed: true}
	run(t, Input{
		Steps: []Step{{Trace: step, Files: mainTF(chanceConfig)}}, Volatile: []string{"random_pet.*.id", "random_integer.*.id", "random_integer.*.result", "time_static.*.*"},
		Schemas: trace.Schemas{"resource.random_integer": {Type: "single", Nested: map[string]*trace.Attribute{"id": computed, "result": computed, "min": {}, "max": {}}}},
	})
	return step
}

func TestTraceDoesNotDependOnChance(t *testing.T) {
	start := time.Date(2030, 1, 1, 1, 0, 0, 0, time.UTC)
	want := stabilized(t, chance("calm-otter", 54321, [2]time.Time{start.Add(754 * time.Second), start.Add(1245 * time.Second)}))
	wantShown(t, "the user", want.State["acme_user.a"], `{id = "user/<random_pet.p.id>-<random_integer.n.result>-1", name = "<random_pet.p.id>-<random_integer.n.result>-1", `+
		`note = "<acme_user.a.note>", port = "<random_integer.n.result>", tags = {fixed = 1, second = "<acme_user.a.tags.second>"}}`)
	wantShown(t, "the detail", want.Diagnostics[0].Detail, `"<random_pet.p.id> expires at <time> (<number>)"`)

	rapid.Check(t, func(t *rapid.T) {
		first := start.Add(time.Duration(rapid.IntRange(0, 3).Draw(t, "minute"))*time.Minute + time.Duration(rapid.IntRange(0, 3).Draw(t, "second"))*time.Second)
		got := stabilized(t, chance(
			rapid.StringMatching(`[a-z]{2,8}-[a-z]{2,8}`).Draw(t, "pet"),
			rapid.OneOf(rapid.IntRange(1, 3), rapid.IntRange(1, 99999)).Draw(t, "n"),
			[2]time.Time{first, first.Add(time.Duration(rapid.IntRange(0, 1).Draw(t, "later")) * time.Second)},
		))
		if encode(got) != encode(want) {
			t.Fatal(udiff.Unified("want", "got", encode(want), encode(got)))
		}
	})
}
