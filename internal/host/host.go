// Package host starts providers: the built-in ones inside this process, anyone
// else's as a program. Either way the caller gets a gRPC connection and, at the
// end, the provider's log. It does not know what is sent over the connection.
package host

import (
	"bytes"
	"sync"

	"google.golang.org/grpc"

	"tfrun/internal/trace"
)

// MaxMessage is the size that Terraform and the SDKs allow a gRPC message.
const MaxMessage = 256 << 20

// Provider can start any number of independent processes of one provider.
type Provider struct {
	// Name is the local name, and Source the full address.
	Name, Source string
	// Protocol is 5 or 6.
	Protocol int
	Start    func() (*Process, error)
	// Reports is set when the log is known to name every method that runs.
	Reports bool
	// Declaration names the Go source of a method. It is nil where the
	// provider's source is not at hand.
	Declaration func(*trace.Call, *trace.Method) string
}

// Process is one running instance of a provider.
type Process struct {
	Conn *grpc.ClientConn
	// Stop ends the process and returns all that it wrote to its log.
	Stop func() []byte
}

// logBuffer collects a log that several goroutines write.
type logBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buf.Write(p)
}

func (l *logBuffer) bytes() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	return bytes.Clone(l.buf.Bytes())
}
