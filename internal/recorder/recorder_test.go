package recorder

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tfrun/internal/engine"
	"tfrun/internal/host"
	"tfrun/internal/testenv"
	"tfrun/internal/trace"
)

func TestCallsBeyondTheLimitAreRefusedAndTheLogIsRemoved(t *testing.T) {
	dir := t.TempDir()
	config := `terraform {
  required_providers {
    demo = { source = "example.com/tfrun/demo" }
  }
}
resource "demo_server" "web" {
  count = 20
  name  = "web${count.index}"
}`
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	logPath := filepath.Join(dir, "log")
	rec, err := Start(Options{Providers: host.Builtin(1, ""), LogPath: logPath, MaxCalls: 10})
	if err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(logPath); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the log is not private: %v, %v", info, err)
	}
	result, err := testenv.Pinned(t).Run(context.Background(), engine.Command{
		Dir: dir, Name: "plan", Env: map[string]string{"CHECKPOINT_DISABLE": "1"}, Reattach: rec.Reattach(), LogPath: logPath, Grace: time.Second,
	})
	var step trace.Step
	if err != nil || rec.Finish(&step, result.Stdout, result.Stderr, trace.Schemas{}) != nil {
		t.Fatal(err)
	}
	if result.OK || !strings.Contains(step.Fault, "more than 10 calls") {
		t.Errorf("ok: %v, fault: %q", result.OK, step.Fault)
	}
	if _, err := os.Stat(logPath); err == nil {
		t.Error("the log is still there")
	}
}
