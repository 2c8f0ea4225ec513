package suites

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tfrun/internal/snapshot"
	"tfrun/internal/testenv"
)

var runs = flag.Int("runs", 2, "how often TestStability checks its pages; every second run is under CPU load")

// TestStability records pages whose calls Terraform makes in another order on
// almost every run. It then checks and builds them in changing surroundings, and
// requires the same snapshots and the same site, byte for byte.
func TestStability(t *testing.T) {
	first := recorded(t, "stability")
	sources := readTree(t, first.Dir)
	first.Run(0, "build")
	site := readTree(t, filepath.Join(first.Dir, "public"))

	for run := range *runs {
		t.Run(fmt.Sprint("run ", run+1), func(t *testing.T) {
			p := elsewhere(t, run, sources)
			jobs := fmt.Sprint("--jobs=", pick(run, 1, 8, 2))
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			if run%2 == 1 {
				burn(ctx)
			}
			p.Run(0, "check", jobs)
			stop()

			// The project's cache is new, so the site shows the runs of that check.
			p.Run(0, "build", jobs)
			for page, trace := range map[string]string{"index": "trace.json", "newer": "newer/trace.json", "failures": "failures/trace.json"} {
				want := sources["content/"+page+".snap"]
				if got := string(snapshot.Encode(p.Trace("public/" + trace))); got != want {
					t.Errorf("the snapshot of %s.md differs\n%s", page, diff(want, got))
				}
			}
			got := readTree(t, filepath.Join(p.Dir, "public"))
			for _, name := range slices.Sorted(maps.Keys(site)) {
				if got[name] != site[name] {
					t.Errorf("%s differs\n%s", name, diff(site[name], got[name]))
				}
			}
			if len(got) != len(site) {
				t.Errorf("the site has %d files, not %d", len(got), len(site))
			}
		})
	}
}

// pick goes round the choices. Lists of different lengths make new combinations.
func pick[T any](run int, choices ...T) T { return choices[run%len(choices)] }

// elsewhere returns a copy of a project as another person's machine would have it.
func elsewhere(t *testing.T, run int, sources map[string]string) *testenv.Project {
	p := testenv.NewProject(t, nil)
	home := filepath.Join(p.Dir, pick(run, "tëst üser", "h"))
	p.Dir = filepath.Join(home, pick(run, "my docs (1)", "a/b/c/d", "文档"))
	for name, text := range sources {
		if pick(run, true, false, false, true, false) {
			text = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		p.Write(name, text)
	}

	rc := filepath.Join(home, ".terraformrc")
	overrides := fmt.Sprintf("provider_installation {\n  dev_overrides { \"example.com/tfrun/demo\" = %q }\n}\n", home)
	must(t, os.WriteFile(rc, []byte(pick(run, overrides, "not { HCL", "")), 0o644))
	locale := pick(run, "tr_TR.UTF-8", "C", "ja_JP.eucJP", "de_DE.UTF-8", "en_US.UTF-8")
	p.Env = append(p.Env, "HOME="+home, "LANG="+locale, "LC_ALL="+locale,
		"TZ="+pick(run, "Pacific/Kiritimati", "America/St_Johns", "UTC"), fmt.Sprint("COLUMNS=", pick(run, 40, 200)))
	p.Env = append(p.Env, pick(run,
		[]string{
			"TF_CLI_CONFIG_FILE=" + rc, "TF_CLI_ARGS=-no-such-flag", "TF_WORKSPACE=other", "TF_DATA_DIR=" + home,
			"TF_LOG=off", "TF_LOG_SDK=off", "TF_LOG_SDK_FRAMEWORK=off", "TF_LOG_SDK_HELPER_SCHEMA=off", "TF_LOG_PROVIDER_DEMO=off",
			"TF_VAR_name=other", "TF_ACC=1",
		},
		[]string{
			"TF_LOG=json", "TF_LOG_CORE=error", "TF_LOG_PROVIDER=trace", "TF_LOG_SDK_PROTO=error", "TF_LOG_PATH=" + filepath.Join(home, "log"),
			"TF_CLI_ARGS_apply=-refresh=false -parallelism=10", "TF_IN_AUTOMATION=1", "TF_INPUT=1", "TF_REATTACH_PROVIDERS={}",
		},
		nil,
	)...)
	return p
}

// burn keeps every core busy until the context ends.
func burn(ctx context.Context) {
	for range runtime.NumCPU() {
		go func() {
			for ctx.Err() == nil { //nolint:revive // Spinning is the point.
			}
		}()
	}
}
