// Package proc holds what differs between operating systems about child processes.
package proc

import (
	"os"
	"runtime"
)

// LoopbackOnly is set where plugins talk over TCP, which any local user can
// reach, and not over a socket in a private directory.
const LoopbackOnly = runtime.GOOS == "windows"

// SocketDir makes a private directory whose path is short enough for a Unix
// socket, which a long TMPDIR is not.
func SocketDir() (string, error) {
	parent := os.TempDir()
	if len(parent) > 60 && !LoopbackOnly {
		parent = "/tmp"
	}
	return os.MkdirTemp(parent, "tfrun-")
}
