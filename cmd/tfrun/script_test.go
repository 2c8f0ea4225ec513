package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"tfrun/internal/testenv"
)

// TestScripts runs testdata/script/*.txtar against the real binary and the
// pinned Terraform. Each script has a cache of its own in $TFRUN_CACHE, and
// beside testscript's commands these:
//
//	status N ARGS...       run tfrun with ARGS and require exit status N
//	replace FILE OLD NEW   replace every OLD, of which there must be one
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(testenv.Environ(t, t.TempDir()), "WORK="+env.WorkDir, "TMPDIR="+env.Getenv("TMPDIR"), "$=$")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": scriptStatus, "replace": scriptReplace},
	})
}

func scriptStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) == 0 {
		ts.Fatalf("usage: status N ARGS...")
	}
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec("tfrun", args[1:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func scriptReplace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}
