//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"
)

// Isolate gives cmd a process group of its own. A Ctrl-C at the terminal then
// reaches tfrun alone, which stops its children in the right order.
func Isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
}

// Interrupt sends p a Ctrl-C.
func Interrupt(p *os.Process) error { return p.Signal(os.Interrupt) }

// KillGroup ends an isolated process and all that it started.
func KillGroup(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL) // It fails when none is left.
}
