// Package live records one command in a user's own Terraform directory. The
// terminal, the environment, the state and the exit status stay Terraform's.
package live

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/hashicorp/terraform-exec/tfexec"
	"golang.org/x/term"

	"tfrun/internal/engine"
	"tfrun/internal/explain"
	"tfrun/internal/host"
	"tfrun/internal/mask"
	"tfrun/internal/proc"
	"tfrun/internal/recorder"
	"tfrun/internal/statefile"
	"tfrun/internal/trace"
	"tfrun/internal/workdir"
)

// Options says what to record.
type Options struct {
	Engine engine.Engine
	// Dir is absolute.
	Dir     string
	Command Command
	Notify  func(message string)
}

// Run runs the command and returns its masked record and Terraform's exit
// status. The status is -1 if Terraform did not run, and otherwise holds even
// beside an error.
func Run(ctx context.Context, o Options) (*trace.Step, int, error) {
	dir := workdir.Dir{Path: o.Dir, OpenTofu: o.Engine.Name == "opentofu"}
	secrets := mask.Input{Schemas: trace.Schemas{}, Env: environment()}
	attached := tfexec.ReattachInfo{}
	if text := os.Getenv("TF_REATTACH_PROVIDERS"); text != "" {
		if err := json.Unmarshal([]byte(text), &attached); err != nil {
			return nil, -1, fmt.Errorf("TF_REATTACH_PROVIDERS: %w", err)
		}
		o.Notify("the providers in TF_REATTACH_PROVIDERS stay attached, and are not traced")
	}
	providers, err := o.providers(dir, attached, secrets)
	if err != nil {
		return nil, -1, err
	}

	private, err := os.MkdirTemp("", "tfrun-")
	if err != nil {
		return nil, -1, err
	}
	defer os.RemoveAll(private)
	logPath := filepath.Join(private, "terraform.log")
	rec, err := recorder.Start(recorder.Options{Providers: providers, LogPath: logPath})
	if err != nil {
		return nil, -1, err
	}
	maps.Copy(attached, rec.Reattach())

	step := &trace.Step{Name: o.Command.Name, Scenario: "main", Command: o.Command.Name, Args: o.Command.Args}
	masked := mask.Step{Trace: step, Args: step.Args, Files: dir.Files(o.Command.values("-var-file"))}
	prior := o.state(ctx, "-state")
	if err := ctx.Err(); err != nil {
		rec.Discard()
		return nil, -1, err
	}

	var stdout, stderr bytes.Buffer
	status, err := o.attend(engine.TraceEnviron(attached, logPath), &stdout, &stderr)
	if err != nil {
		rec.Discard()
		return nil, -1, err
	}
	step.OK = status == 0 || status == 2 && slices.Contains(step.Args, "-detailed-exitcode")
	if err := rec.Finish(step, stdout.String(), stderr.String(), secrets.Schemas); err != nil {
		return nil, status, err
	}
	var before trace.Step
	prior.Fill(&before, secrets.Schemas)
	step.PriorState, masked.PriorStored = before.State, before.Stored
	o.state(context.WithoutCancel(ctx), "-state", "-state-out").Fill(step, secrets.Schemas)
	explain.Step(step, secrets.Schemas)
	secrets.Steps = []mask.Step{masked}
	return step, status, mask.Scenario(secrets)
}

func environment() map[string]string {
	env := map[string]string{}
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		env[name] = value
	}
	return env
}

// providers returns those that can be traced. Any other is left to Terraform,
// which may not need it: dev_overrides hold for every directory.
func (o Options) providers(dir workdir.Dir, attached tfexec.ReattachInfo, secrets mask.Input) ([]host.Provider, error) {
	programs, err := dir.Providers()
	if err != nil {
		return nil, err
	}
	var providers []host.Provider
	for _, p := range programs {
		if slices.ContainsFunc(slices.Collect(maps.Keys(attached)), func(source string) bool { return strings.HasSuffix("/"+p.Source, "/"+source) }) {
			continue
		}
		if err := p.Probe(o.Dir, os.Environ()); err != nil {
			o.Notify(fmt.Sprintf("provider %s is not traced: %s", p.Source, mask.Text(secrets, err.Error())))
			continue
		}
		providers = append(providers, p.Provider(o.Dir, os.Environ()))
	}
	if len(programs) == 0 {
		o.Notify("found no provider in .terraform or dev_overrides; has init been run here?")
	}
	return providers, nil
}

// state reads the file that the last of these flags names, or else asks
// Terraform, which knows the backend and the workspace.
func (o Options) state(ctx context.Context, flags ...string) *statefile.File {
	var data []byte
	var err error
	if named := o.Command.values(flags...); len(named) > 0 {
		name := named[len(named)-1]
		if !filepath.IsAbs(name) {
			name = filepath.Join(o.Dir, name)
		}
		data, _ = os.ReadFile(name) // No file is no state.
	} else {
		cmd := exec.CommandContext(ctx, o.Engine.Path, "state", "pull")
		cmd.Dir, cmd.Env = o.Dir, append(os.Environ(), "TF_CLI_ARGS=", "TF_LOG=", "TF_LOG_CORE=", "TF_LOG_PATH=", "CHECKPOINT_DISABLE=1")
		data, err = cmd.Output()
	}
	// Terraform may print a warning before the state.
	state, parseErr := statefile.Parse(data[max(0, bytes.IndexByte(data, '{')):])
	if cmp.Or(err, parseErr) != nil {
		o.Notify("the state could not be read, and is left out of the report")
		return &statefile.File{}
	}
	return state
}

// attend runs Terraform on this terminal until it ends by itself.
func (o Options) attend(env []string, stdout, stderr io.Writer) (int, error) {
	cmd := exec.Command(o.Engine.Path, slices.Concat([]string{o.Command.Name, "-parallelism=1"}, o.Command.Args)...)
	cmd.Dir, cmd.Env = o.Dir, append(os.Environ(), env...)
	// Recording goes on if whoever reads the output stops, as head does.
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, io.MultiWriter(stdout, lenient{os.Stdout}), io.MultiWriter(stderr, lenient{os.Stderr})

	// To prompt, Terraform must share the terminal, and then gets each Ctrl-C
	// from it. One more from tfrun would make it quit without saving state.
	shared := term.IsTerminal(int(os.Stdin.Fd()))
	if !shared {
		proc.Isolate(cmd)
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return -1, err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case s := <-signals:
			if s == syscall.SIGTERM || s == os.Interrupt && !shared {
				_ = proc.Interrupt(cmd.Process) // It fails only if Terraform has ended.
			}
		case err := <-ended:
			if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
				return max(exit.ExitCode(), 1), nil
			}
			return 0, err
		}
	}
}

// lenient is a writer that never fails.
type lenient struct{ w io.Writer }

func (l lenient) Write(p []byte) (int, error) {
	_, _ = l.w.Write(p)
	return len(p), nil
}
