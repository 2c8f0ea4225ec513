package recording

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tfrun/examplesprovider"
	"tfrun/internal/testenv"
	"tfrun/internal/trace"
	"tfrun/internal/wire"
)

// TestTracingChangesNothing lets Terraform launch the demo provider by itself,
// with no tfrun anywhere, and reads from the provider's own log which RPCs each
// process received, and from its own dumps which values.
func TestTracingChangesNothing(t *testing.T) {
	t.Parallel()
	server := func(more string) string {
		return "resource \"demo_server\" \"web\" {\nname = \"web\"\n" + more + "\n}\n"
	}
	steps := [][2]string{{"apply", server("")}, {"apply", server(`size = "large"`)}, {"apply", server(`zone = "b"`)}, {"destroy", server(`zone = "b"`)}}
	var page strings.Builder
	for _, step := range steps {
		page.WriteString(testenv.Block(step[0], step[1]))
	}
	p := testenv.NewProject(t, map[string]string{"content/index.md": page.String()})
	p.Run(0, "build")

	api := httptest.NewServer(examplesprovider.NewAPI())
	defer api.Close()
	provider := testenv.Build(t, "./examplesprovider/cmd/terraform-provider-demo")
	plain := testenv.NewProject(t, map[string]string{
		"cli.tfrc":     fmt.Sprintf("provider_installation {\ndev_overrides {\n\"example.com/tfrun/demo\" = %q\n}\n}", filepath.Dir(provider)),
		"providers.tf": "terraform {\nrequired_providers {\ndemo = { source = \"example.com/tfrun/demo\" }\n}\n}",
	})
	for i, recorded := range p.Trace("public/trace.json").Steps {
		plain.Write("main.tf", steps[i][1])
		dumps := t.TempDir()
		cmd := exec.Command(testenv.Pinned(t).Path, steps[i][0], "-auto-approve")
		cmd.Dir = plain.Dir
		cmd.Env = append(slices.Clip(plain.Env), "TF_CLI_CONFIG_FILE=cli.tfrc", "DEMO_ENDPOINT="+api.URL, "TF_LOG=json",
			fmt.Sprintf("TF_LOG_PATH=%d.log", i), "TF_LOG_SDK_PROTO_DATA_DIR="+dumps)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}

		var want, wantValues []string
		for _, c := range recorded.Calls {
			want = append(want, fmt.Sprint(c.Process, " ", c.RPC))
			if c.RPC == "PlanResourceChange" || c.RPC == "ApplyResourceChange" {
				wantValues = append(wantValues, c.RPC+" config "+trace.Show(c.Request["config"]), c.RPC+" prior "+trace.Show(c.Request["prior_state"]))
			}
		}
		if got := received(plain.Read(fmt.Sprintf("%d.log", i))); !slices.Equal(got, want) || len(got) < 10 {
			t.Errorf("step %d: the launched provider received\n%s\nand the recording holds\n%s", i, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		slices.Sort(wantValues)
		if got := dumped(t, dumps); !slices.Equal(got, slices.Compact(wantValues)) {
			t.Errorf("step %d: the launched provider received\n%s\nand the recording holds\n%s", i, strings.Join(got, "\n"), strings.Join(wantValues, "\n"))
		}
	}
}

func received(log string) (calls []string) {
	process := 0
	for text := range bytes.Lines([]byte(log)) {
		var line struct {
			Message string `json:"@message"`
			RPC     string `json:"tf_rpc"`
		}
		_ = json.Unmarshal(text, &line)
		switch line.Message {
		case "plugin started":
			process++
		case "Received request":
			calls = append(calls, fmt.Sprint(process, " ", line.RPC))
		}
	}
	return calls
}

// dumped returns the distinct values. The dumps are named by the millisecond,
// so their order is not dependable.
func dumped(t *testing.T, dir string) (values []string) {
	for _, name := range testenv.Names(t, dir) {
		parts := strings.Split(strings.TrimSuffix(name, ".msgpack"), "_")
		field := map[string]string{"Config": " config ", "PriorState": " prior "}[parts[3]]
		if field == "" || !strings.HasSuffix(parts[1], "ResourceChange") {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		v, err := wire.FromMsgpack(data)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, parts[1]+field+trace.Show(v))
	}
	slices.Sort(values)
	return slices.Compact(values)
}
