// Package serve is the author's loop: build, serve from memory, wait for a
// change, build again, and tell the open pages. It knows nothing of how a site
// is built, and writes no file.
package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"tfrun/internal/problem"
)

// Project is what Run serves.
type Project struct {
	// Inputs is asked before each build what that build will read.
	Inputs func() []Input
	// Build returns the files of the site, or nil to leave the last good ones in
	// place. Its error is shown in the browser either way.
	Build func(ctx context.Context) (map[string][]byte, error)
}

// Listen opens the server's port. Port 0 is any free one.
func Listen(host string, port int) (net.Listener, error) {
	if port < 0 || port > 65535 {
		return nil, problem.Usage("--port %d is no port; use one from 1 to 65535, or 0 for any free one", port)
	}
	if host == "" {
		return nil, problem.Usage("--host is empty; use 0.0.0.0 to listen on every interface")
	}
	address := net.JoinHostPort(host, strconv.Itoa(port))
	listener, err := net.Listen("tcp", address)
	const windowsAddressInUse = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return nil, fmt.Errorf("%s is in use, perhaps by another tfrun serve; choose another port with --port, or any free one with --port 0", address)
	}
	return listener, err
}

// Run serves the project until ctx ends, which is no error.
func Run(ctx context.Context, listener net.Listener, project Project) error {
	defer listener.Close()
	files, err := newWatcher()
	if err != nil {
		return err
	}
	defer files.close()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	address, _ := listener.Addr().(*net.TCPAddr)
	site := newPreview(address != nil && address.IP.IsLoopback())
	server := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	go func() { stop(serverError{server.Serve(listener)}) }()

	for ctx.Err() == nil {
		// Watching starts before reading, so no change falls between the two.
		if err := files.watch(project.Inputs()); err != nil {
			return err
		}
		site.begin()
		built, err := project.Build(ctx)
		if ctx.Err() == nil {
			site.finish(built, err)
			files.wait(ctx)
		}
	}
	if failed, ok := errors.AsType[serverError](context.Cause(ctx)); ok {
		return failed
	}
	return nil
}

type serverError struct{ error }
