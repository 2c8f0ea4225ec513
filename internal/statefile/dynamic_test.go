package statefile

import (
	"testing"

	"tfrun/internal/trace"
)

func TestOnlyDynamicAttributesLoseTheirType(t *testing.T) {
	const wrapped = `{"type": "string", "value": "x"}`
	f, err := Parse([]byte(`{"version": 4, "resources": [{"module": "module.m[0]", "mode": "managed", "type": "acme_user", "name": "a", "instances": [
		{"deposed": "0000000a", "attributes": {"any": ` + wrapped + `, "rule": [{"any": ` + wrapped + `}], "tags": ` + wrapped + `}}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	var step trace.Step
	f.Fill(&step, trace.Schemas{"resource.acme_user": {Type: "single", Nested: map[string]*trace.Attribute{
		"any": anyType, "tags": {Type: "map(string)"}, "rule": {Type: "list", Nested: map[string]*trace.Attribute{"any": anyType}},
	}}})
	got := trace.Show(step.State["module.m[0].acme_user.a (deposed)"])
	if got != `{any = "x", rule = [{any = "x"}], tags = {type = "string", value = "x"}}` {
		t.Error(got)
	}
}
