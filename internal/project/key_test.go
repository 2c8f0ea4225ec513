package project

import (
	"reflect"
	"testing"
	"time"

	"tfrun/internal/config"
	"tfrun/internal/host"
	"tfrun/internal/page"
)

func inputs() keyInputs {
	return keyInputs{
		tool: "tool", engine: "terraform@1.15.5", env: map[string]string{"TOKEN": "a"}, config: &config.Config{},
		own: []*ownProvider{{Program: host.Program{Name: "acme", Source: "acme/acme"}, hash: "1"}},
		steps: []*page.Step{
			{Command: "apply", Files: []page.File{{Path: "main.tf", Text: "a"}}},
			{Command: "api", Requests: []page.Request{{Method: "PUT", Path: "/a", Body: "{}"}}},
		},
	}
}

func TestEachInputChangesTheKey(t *testing.T) {
	keys := map[string]string{scenarioKey(inputs()): "nothing"}
	for name, change := range map[string]func(*keyInputs){
		"tool":            func(in *keyInputs) { in.tool = "other" },
		"engine":          func(in *keyInputs) { in.engine = "opentofu@1.11.5" },
		"env value":       func(in *keyInputs) { in.env["TOKEN"] = "b" },
		"env name":        func(in *keyInputs) { in.env["MORE"] = "" },
		"volatile":        func(in *keyInputs) { in.config.Volatile = []string{"a.*.id"} },
		"allow":           func(in *keyInputs) { in.config.Allow.Backends = true },
		"timeout":         func(in *keyInputs) { in.config.Timeout = time.Second },
		"provider name":   func(in *keyInputs) { in.own[0].Name = "other" },
		"provider source": func(in *keyInputs) { in.own[0].Source = "other/acme" },
		"provider binary": func(in *keyInputs) { in.own[0].hash = "2" },
		"step order":      func(in *keyInputs) { in.steps[0], in.steps[1] = in.steps[1], in.steps[0] },
		"step removed":    func(in *keyInputs) { in.steps = in.steps[:1] },
		"file path":       func(in *keyInputs) { in.steps[0].Files[0].Path = "other.tf" },
		"file text":       func(in *keyInputs) { in.steps[0].Files[0].Text = "b" },
		"request method":  func(in *keyInputs) { in.steps[1].Requests[0].Method = "POST" },
		"request path":    func(in *keyInputs) { in.steps[1].Requests[0].Path = "/b" },
		"request body":    func(in *keyInputs) { in.steps[1].Requests[0].Body = "[]" },
	} {
		in := inputs()
		change(&in)
		if same, taken := keys[scenarioKey(in)]; taken {
			t.Errorf("changing %s gives the key of changing %s", name, same)
		}
		keys[scenarioKey(in)] = name
	}
}

// A new field of a step fails this test until it is in the key, or listed as
// one that cannot reach a run.
func TestEachFieldOfAStepIsInTheKeyOrKnownToBeHarmless(t *testing.T) {
	harmless := map[string]bool{
		"Name": true, "Named": true, "Line": true, "EndLine": true, "Title": true, "Scenario": true,
		"Hidden": true, "Show": true, "Expect": true, "HasBody": true, "Empty": true,
	}
	for field := range reflect.TypeFor[page.Step]().Fields() {
		in := inputs()
		switch v := reflect.ValueOf(in.steps[0]).Elem().FieldByIndex(field.Index); {
		case v.Kind() == reflect.String:
			v.SetString("changed")
		case v.Kind() == reflect.Bool:
			v.SetBool(true)
		case v.CanInt():
			v.SetInt(7)
		case v.Kind() == reflect.Slice:
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		}
		if same := scenarioKey(in) == scenarioKey(inputs()); same != harmless[field.Name] {
			t.Errorf("%s: leaves the key alone: %v; listed as harmless: %v", field.Name, same, harmless[field.Name])
		}
	}
}
