package engine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-exec/tfexec"

	"tfrun/internal/proc"
)

// Command is one run of an engine, without prompts or colour.
type Command struct {
	Dir string
	// Name is "apply", "state rm" and so on; Args is what follows it.
	Name string
	Args []string
	// Env is the whole environment: nothing is inherited.
	Env      map[string]string
	Reattach tfexec.ReattachInfo
	// LogPath receives the trace log, if it is set.
	LogPath string
	// Grace is how long the engine may take to stop, once the context has
	// ended and it has been sent a Ctrl-C.
	Grace time.Duration
	// MayFork is set when the engine may start programs, which are then ended with it.
	MayFork bool
}

// Result is what a command printed, and whether it succeeded.
type Result struct {
	Stdout, Stderr string
	OK             bool
}

// Run runs a command once. The error is for an engine that did not start.
func (e Engine) Run(ctx context.Context, c Command) (Result, error) {
	var stdout, stderr bytes.Buffer
	err := e.runLibrary(ctx, c, &stdout, &stderr)
	if errors.Is(err, errors.ErrUnsupported) {
		err = e.runTyped(ctx, c, &stdout, &stderr)
	}
	result := Result{stdout.String(), stderr.String(), err == nil}
	var exit *exec.ExitError
	switch {
	case errors.As(err, &exit):
		// With this flag, 2 is a successful plan that has changes.
		result.OK = exit.ExitCode() == 2 && slices.Contains(c.Args, "-detailed-exitcode")
	case err != nil && ctx.Err() == nil:
		return result, err
	}
	return result, nil
}

// runLibrary runs a command through terraform-exec, if that can. It has no way
// to pass flags as they were typed or to reattach for every command, refuses
// TF_VAR_ variables, and cannot end what a provisioner started.
func (e Engine) runLibrary(ctx context.Context, c Command, stdout, stderr *bytes.Buffer) error {
	if len(c.Args) > 0 || c.MayFork || proc.LoopbackOnly {
		return errors.ErrUnsupported
	}
	tf, err := tfexec.NewTerraform(c.Dir, e.Path)
	if err != nil {
		return err
	}
	if errors.Join(tf.SetEnv(c.Env), tf.SetLogPath(c.LogPath), tf.SetWaitDelay(c.Grace)) != nil {
		return errors.ErrUnsupported
	}
	tf.SetStdout(stdout)
	tf.SetStderr(stderr)
	reattach, serial := tfexec.Reattach(c.Reattach), tfexec.Parallelism(1)
	switch c.Name {
	case "plan":
		_, err := tf.Plan(ctx, reattach, serial)
		return err
	case "apply":
		return tf.Apply(ctx, reattach, serial)
	case "destroy":
		return tf.Destroy(ctx, reattach, serial)
	case "get":
		return tf.Get(ctx)
	}
	return errors.ErrUnsupported
}

// unattended holds the flags that keep each command from asking, and its calls
// from overlapping.
var unattended = map[string][]string{
	"plan":    {"-input=false", "-parallelism=1"},
	"refresh": {"-input=false", "-parallelism=1"},
	"import":  {"-input=false", "-parallelism=1"},
	"apply":   {"-input=false", "-parallelism=1", "-auto-approve"},
	"destroy": {"-input=false", "-parallelism=1", "-auto-approve"},
	"init":    {"-input=false"},
}

func (e Engine) runTyped(ctx context.Context, c Command, stdout, stderr *bytes.Buffer) error {
	cmd := exec.CommandContext(ctx, e.Path, slices.Concat(strings.Fields(c.Name), []string{"-no-color"}, unattended[c.Name], c.Args)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.Dir, stdout, stderr
	cmd.Env = slices.Concat(Environ(c.Env), []string{"TF_IN_AUTOMATION=1", "TF_INPUT=0"}, TraceEnviron(c.Reattach, c.LogPath))
	cmd.Cancel, cmd.WaitDelay = func() error { return proc.Interrupt(cmd.Process) }, c.Grace
	proc.Isolate(cmd)
	if err := cmd.Start(); err != nil {
		return err
	}
	if c.MayFork {
		defer proc.KillGroup(cmd.Process)
	}
	return cmd.Wait()
}

// Environ returns an environment as os/exec takes it.
func Environ(env map[string]string) []string {
	pairs := []string{}
	for _, name := range slices.Sorted(maps.Keys(env)) {
		pairs = append(pairs, name+"="+env[name])
	}
	return pairs
}

// TraceEnviron returns the variables that make an engine use a recorder.
func TraceEnviron(reattach tfexec.ReattachInfo, logPath string) []string {
	var pairs []string
	if len(reattach) > 0 {
		data, _ := json.Marshal(reattach) // It is plain strings and numbers.
		pairs = append(pairs, "TF_REATTACH_PROVIDERS="+string(data))
	}
	if logPath != "" {
		pairs = append(pairs, "TF_LOG_CORE=trace", "TF_LOG_PATH="+logPath)
	}
	return pairs
}
