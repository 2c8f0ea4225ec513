//go:build linux

package bench

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-exec/tfexec"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"tfrun/examplesprovider"
	"tfrun/internal/engine"
	"tfrun/internal/testenv"
)

const (
	scenarios = 20
	source    = "example.com/tfrun/demo"
	required  = "terraform {\nrequired_providers {\ndemo = { source = \"" + source + "\" }\n}\n}\n"
)

// configs are applied in turn: a create, an update and a replacement. A destroy follows.
var configs = []string{
	"resource \"demo_server\" \"web\" {\nname = \"web\"\n}",
	"resource \"demo_server\" \"web\" {\nname = \"web\"\nsize = \"large\"\n}",
	"resource \"demo_server\" \"web\" {\nname = \"web\"\nsize = \"large\"\nzone = \"b\"\n}",
}

func BenchmarkCheck(b *testing.B) {
	files := map[string]string{}
	for i := range scenarios {
		files[fmt.Sprintf("content/%d.md", i)] = testenv.Block("apply", configs[0]) + testenv.Block("apply", configs[1]) +
			testenv.Block("apply", configs[2]) + testenv.Block("destroy")
	}
	p := testenv.NewProject(b, files)
	p.Run(0, "update")

	path := testenv.Pinned(b).Path
	api := httptest.NewServer(examplesprovider.NewAPI())
	defer api.Close()
	b.Setenv("TF_LOG_SDK", "off")
	b.Setenv("TF_LOG_PROVIDER_DEMO", "off")
	newProvider := func() tfprotov6.ProviderServer {
		return providerserver.NewProtocol6(examplesprovider.Demo(1, api.URL))()
	}
	plain := func(env []string, init ...string) func() {
		return func() {
			for range scenarios {
				dir := b.TempDir()
				for i, config := range configs {
					must(b, os.WriteFile(filepath.Join(dir, "main.tf"), []byte(required+config), 0o600))
					if i == 0 && init != nil {
						terraform(b, path, dir, env, init...)
					}
					terraform(b, path, dir, env, "apply", "-auto-approve")
				}
				terraform(b, path, dir, env, "destroy", "-auto-approve")
			}
		}
	}
	attached := reattach(b, newProvider)
	var serial, parallel usage
	t := medians(3,
		func() { serial = measure(b, p.Command("check", "--no-cache", "--jobs", "1")) },
		func() { parallel = measure(b, p.Command("check", "--no-cache", "--jobs", "2")) },
		plain(attached),
		plain(append([]string{"GOGC=off"}, attached...)),
	)
	// These two are slow, and far enough from their target for one round.
	slow := medians(1, plain([]string{"DEMO_ENDPOINT=" + api.URL}, "init", "-plugin-dir="+mirror(b)), func() { pluginTesting(b, path, api.URL) })

	row("tfrun check --jobs 1", "%.1f s", t[0])
	row("bare reattached Terraform", "%.1f s; tfrun takes %.2f×", t[2], t[0]/t[2])
	row("the same with GOGC=off, as tfrun runs it", "%.1f s; tfrun takes %.2f×", t[3], t[0]/t[3])
	row("typed by hand: init, and Terraform launches the provider", "%.1f s; tfrun is %.1f× faster", slow[0], slow[0]/t[0])
	row("terraform-plugin-testing", "%.1f s; tfrun is %.1f× faster", slow[1], slow[1]/t[0])
	row("tfrun check --jobs 2", "%.1f s; %.2f× faster; busy cores %.2f, against %.2f with one job",
		t[1], t[0]/t[1], parallel.cpu/parallel.seconds, serial.cpu/serial.seconds)
}

// reattach serves one untraced provider instance, and returns the environment that attaches to it.
func reattach(b *testing.B, newProvider func() tfprotov6.ProviderServer) []string {
	ctx, stop := context.WithCancel(context.Background())
	b.Cleanup(stop)
	ready := make(chan *plugin.ReattachConfig)
	go func() {
		_ = tf6server.Serve(source, newProvider, tf6server.WithDebug(ctx, ready, make(chan struct{})), tf6server.WithGoPluginLogger(hclog.NewNullLogger()))
	}()
	c := <-ready
	return engine.TraceEnviron(tfexec.ReattachInfo{source: {
		Protocol: "grpc", ProtocolVersion: 6, Pid: c.Pid, Test: true,
		Addr: tfexec.ReattachConfigAddr{Network: c.Addr.Network(), String: c.Addr.String()},
	}}, "")
}

// mirror returns a directory from which init can install the demo provider.
func mirror(b *testing.B) string {
	root := b.TempDir()
	dir := filepath.Join(root, source, "1.0.0", runtime.GOOS+"_"+runtime.GOARCH)
	binary, err := os.ReadFile(testenv.Build(b, "./examplesprovider/cmd/terraform-provider-demo"))
	must(b, err, os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, "terraform-provider-demo"), binary, 0o700))
	return root
}

// asTest lets terraform-plugin-testing run inside a benchmark.
type asTest struct{ *testing.B }

func (asTest) Parallel() {}

func pluginTesting(b *testing.B, path, endpoint string) {
	b.Setenv("TF_ACC_TERRAFORM_PATH", path)
	b.Setenv("CHECKPOINT_DISABLE", "1")
	b.Setenv("TF_CLI_CONFIG_FILE", os.DevNull)
	for range scenarios {
		test := resource.TestCase{ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"demo": providerserver.NewProtocol6WithError(examplesprovider.Demo(1, endpoint)),
		}}
		for _, config := range configs {
			test.Steps = append(test.Steps, resource.TestStep{Config: config})
		}
		resource.UnitTest(asTest{b}, test)
	}
}
