package proc

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Isolate gives cmd a process group of its own. A Ctrl-C at the terminal then
// reaches tfrun alone, which stops its children in the right order.
func Isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
}

// Interrupt sends p a Ctrl-Break, which Go programs take as a Ctrl-C.
func Interrupt(p *os.Process) error {
	return windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(p.Pid))
}

// KillGroup ends an isolated process.
func KillGroup(p *os.Process) {
	_ = p.Kill() // It fails when the process has ended.
}
