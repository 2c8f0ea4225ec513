// Package proxy stands between Terraform and its providers and keeps a copy of
// each message. It forwards bytes as they are, so it cannot change a call, and
// serves both protocols and any provider alike.
//
// Terraform opens a connection wherever it would start a provider process, so
// each connection gets a process of its own.
package proxy

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/hashicorp/terraform-exec/tfexec"
	"google.golang.org/grpc"
	"google.golang.org/grpc/stats"

	"tfrun/internal/host"
	"tfrun/internal/proc"
	"tfrun/internal/wire"
)

// Options configures a Proxy.
type Options struct {
	Providers []host.Provider
	// Clock is read as each call arrives.
	Clock func() int64
	// Admit can refuse a call, given how many there have been.
	Admit func(calls int) error
}

// Exchange is one RPC as it crossed the wire.
type Exchange struct {
	Connection *Connection
	Method     wire.Method
	// Arrived is Options.Clock at its arrival.
	Arrived   int64
	Request   []byte
	Responses [][]byte
	Err       error
}

// Connection is what Terraform takes for a provider process.
type Connection struct {
	// Number counts connections in the order of their arrival.
	Number   int
	Provider *host.Provider
	// Log is the process's whole log, once the proxy has stopped.
	Log []byte
	// StartErr says why there is no process.
	StartErr error

	start   sync.Once
	process *host.Process
	// turn lets one call at a time into the process, so that the provider's
	// log has them in the order of the recording.
	turn sync.Mutex
}

// Proxy serves providers to one Terraform command.
type Proxy struct {
	// Reattach is the value of TF_REATTACH_PROVIDERS.
	Reattach tfexec.ReattachInfo

	options Options
	dir     string
	servers []*grpc.Server

	mu          sync.Mutex
	connections []*Connection
	exchanges   []*Exchange
}

// Start listens for Terraform. It starts no provider until one is called.
func Start(options Options) (*Proxy, error) {
	p := &Proxy{Reattach: tfexec.ReattachInfo{}, options: options}
	for i := range options.Providers {
		provider := &options.Providers[i]
		listener, err := p.listen(strconv.Itoa(i))
		if err != nil {
			p.Stop()
			return nil, fmt.Errorf("cannot listen for Terraform: %w", err)
		}
		server := grpc.NewServer(
			grpc.ForceServerCodec(rawCodec{}), grpc.UnknownServiceHandler(p.forward), grpc.WaitForHandlers(true),
			grpc.StatsHandler(tagger{p, provider}), grpc.MaxRecvMsgSize(host.MaxMessage),
		)
		p.servers = append(p.servers, server)
		go func() { _ = server.Serve(listener) }() // It returns when stopped.
		p.Reattach[provider.Source] = tfexec.ReattachConfig{
			// Test keeps Terraform from killing this process when it is done.
			Protocol: "grpc", ProtocolVersion: provider.Protocol, Pid: os.Getpid(), Test: true,
			Addr: tfexec.ReattachConfigAddr{Network: listener.Addr().Network(), String: listener.Addr().String()},
		}
	}
	return p, nil
}

func (p *Proxy) listen(name string) (net.Listener, error) {
	if proc.LoopbackOnly {
		return net.Listen("tcp", "127.0.0.1:0")
	}
	if p.dir == "" {
		dir, err := proc.SocketDir()
		if err != nil {
			return nil, err
		}
		p.dir = dir
	}
	return net.Listen("unix", filepath.Join(p.dir, name))
}

// Stop ends every provider process and returns the calls in order of arrival.
func (p *Proxy) Stop() []*Exchange {
	for _, server := range p.servers {
		server.Stop()
	}
	var wg sync.WaitGroup
	for _, c := range p.connections {
		if c.process != nil {
			wg.Go(func() { c.Log = c.process.Stop() })
		}
	}
	wg.Wait()
	if p.dir != "" {
		_ = os.RemoveAll(p.dir) // Only the closed sockets' directory is left.
	}
	return p.exchanges
}

func (c *Connection) conn() (*grpc.ClientConn, error) {
	c.start.Do(func() { c.process, c.StartErr = c.Provider.Start() })
	if c.StartErr != nil {
		return nil, c.StartErr
	}
	return c.process.Conn, nil
}

type connectionKey struct{}

// tagger marks each connection's context with its Connection.
type tagger struct {
	proxy    *Proxy
	provider *host.Provider
}

func (t tagger) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context {
	t.proxy.mu.Lock()
	defer t.proxy.mu.Unlock()
	c := &Connection{Number: len(t.proxy.connections), Provider: t.provider}
	t.proxy.connections = append(t.proxy.connections, c)
	return context.WithValue(ctx, connectionKey{}, c)
}

func (tagger) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context { return ctx }
func (tagger) HandleConn(context.Context, stats.ConnStats)                     {}
func (tagger) HandleRPC(context.Context, stats.RPCStats)                       {}

// rawCodec passes messages through as *[]byte.
type rawCodec struct{}

func (rawCodec) Name() string { return "proto" }

func (rawCodec) Marshal(v any) ([]byte, error) {
	if data, ok := v.(*[]byte); ok {
		return *data, nil
	}
	return nil, errors.ErrUnsupported
}

func (rawCodec) Unmarshal(data []byte, v any) error {
	*v.(*[]byte) = data
	return nil
}
