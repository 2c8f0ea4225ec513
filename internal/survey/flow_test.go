package survey

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/testenv"
)

// Each condition is a claim about why Terraform made a call, so real runs must bear it out.
func TestConditions(t *testing.T) {
	server := func(kind, body string) string {
		return fmt.Sprintf("resource %q \"web\" {\n  name = %[1]q\n%s\n}\n", kind+"_server", body)
	}
	const first = "  lifecycle {\n    create_before_destroy = true\n  }"
	steps := []struct{ command, body, want string }{
		{"apply", server("demo", ""), "not in state, create"},
		{"plan", "", "in state, object exists, plan equals state"},
		{"plan -refresh=false", "", "-refresh=false, plan equals state"},
		{"plan -replace=demo_server.web", "", "in state, object exists, -replace"},
		{"apply", server("demo", `size = "large"`), "in state, object exists, plan differs from state"},
		{"apply", server("demo", `zone = "b"`), "in state, object exists, requires replace, replace, replace"},
		{"apply", server("demo", "zone = \"c\"\n"+first), "in state, object exists, requires replace, create_before_destroy, create_before_destroy"},
		{"taint demo_server.web", "", ""},
		{"plan", "", "in state, tainted"},
		{"state rm demo_server.web", "", ""},
		{"apply", server("demo", `zone = "c"`) + "import {\n  to = demo_server.web\n  id = \"demo_server-3\"\n}\n", "import, object exists, plan equals state"},
		{"apply", "#| empty: true\n", "no block to validate, in state, not in configuration, delete"},
		{"apply", server("demo", ""), "not in state, create"},
		{"destroy", "", "in state, object exists, terraform destroy, delete"},
		{"plan -out=saved", server("sdkv2", ""), "not in state"},
		{"apply saved", "", "saved plan, not in state"},
		{"destroy", "", "in state, object exists, delete without a plan call"},
	}
	var page strings.Builder
	for _, s := range steps {
		fmt.Fprintf(&page, "```tf-run %s\n%s```\n", s.command, s.body)
	}
	p := testenv.NewProject(t, map[string]string{"content/index.md": page.String()})
	p.Run(0, "build")
	recorded := p.Trace("public/trace.json").Steps
	for i, s := range steps {
		run := &Run{Step: &recorded[i], Before: &recorded[max(0, i-1)]}
		var conditions []string
		for _, e := range Paths([]*Run{run}).Edges {
			conditions = append(conditions, e.Condition)
		}
		if got := strings.Join(slices.DeleteFunc(conditions, func(c string) bool { return c == "" }), ", "); got != s.want {
			t.Errorf("step %d, %s: got %q, want %q", i+1, s.command, got, s.want)
		}
	}
}
