//go:build linux

// Package bench measures what docs/performance.md states. Each benchmark prints
// its rows of that table; run them with make bench on an idle machine.
package bench

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"tfrun/internal/testenv"
)

func must(b *testing.B, errs ...error) {
	b.Helper()
	for _, err := range errs {
		if err != nil {
			b.Fatal(err)
		}
	}
}

func row(what, format string, args ...any) {
	fmt.Printf("| %s | %s |\n", what, fmt.Sprintf(format, args...))
}

func timed(do func()) float64 {
	start := time.Now()
	do()
	return time.Since(start).Seconds()
}

// medians times the contenders in turn, so that a slow spell of the machine
// falls on all of them, and returns each one's median in seconds.
func medians(rounds int, contenders ...func()) []float64 {
	times := make([][]float64, len(contenders))
	for range rounds {
		for i, do := range contenders {
			times[i] = append(times[i], timed(do))
		}
	}
	var out []float64
	for _, t := range times {
		slices.Sort(t)
		out = append(out, t[len(t)/2])
	}
	return out
}

// usage is what one command cost.
type usage struct {
	seconds float64
	// cpu includes the command's children; megabytes is its own peak alone.
	cpu, megabytes float64
}

var peak = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

func measure(b *testing.B, cmd *exec.Cmd) usage {
	b.Helper()
	var u usage
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	start := time.Now()
	must(b, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			if err != nil {
				b.Fatalf("%s: %v\n%s", cmd, err, &output)
			}
			u.seconds, u.cpu = time.Since(start).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
			return u
		case <-time.After(10 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
			if m := peak.FindSubmatch(status); m != nil {
				kilobytes, _ := strconv.ParseFloat(string(m[1]), 64)
				u.megabytes = kilobytes * 1024 / 1e6
			}
		}
	}
}

// terraform runs the pinned engine with nothing of the caller's environment.
func terraform(b *testing.B, path, dir string, env []string, args ...string) {
	b.Helper()
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = dir, append([]string{"CHECKPOINT_DISABLE=1", "HOME=" + dir}, env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// version returns a function that costs one Terraform process.
func version(b *testing.B) func() {
	path, dir := testenv.Pinned(b).Path, b.TempDir()
	return func() { terraform(b, path, dir, nil, "version") }
}
