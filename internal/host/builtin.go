package host

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-log/tfsdklog"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/grpc/test/bufconn"

	"tfrun/examplesprovider"
	"tfrun/internal/sdklog"
)

// The addresses of the built-in providers.
const (
	demoSource  = "example.com/tfrun/demo"
	sdkv2Source = "example.com/tfrun/sdkv2"
)

// Builtin returns a release of the demo providers, talking to the API at endpoint.
func Builtin(release int, endpoint string) []Provider {
	isolateLogging()
	demo := Provider{Name: "demo", Source: demoSource, Protocol: 6, Reports: true, Declaration: declarations(release)}
	demo.Start = func() (*Process, error) {
		return serve(func(hclog.Logger) plugin.GRPCPlugin {
			return &tf6server.GRPCProviderPlugin{
				Name:         demoSource,
				GRPCProvider: providerserver.NewProtocol6(examplesprovider.Demo(release, endpoint)),
				Opts:         []tf6server.ServeOpt{tf6server.WithoutLogLocation()},
			}
		})
	}
	sdkv2 := Provider{Name: "sdkv2", Source: sdkv2Source, Protocol: 5, Reports: true}
	sdkv2.Start = func() (*Process, error) {
		return serve(func(logger hclog.Logger) plugin.GRPCPlugin {
			return &tf5server.GRPCProviderPlugin{
				Name:         sdkv2Source,
				GRPCProvider: announceFuncs(examplesprovider.SDKv2(release, endpoint), logger).GRPCProvider,
				Opts:         []tf5server.ServeOpt{tf5server.WithoutLogLocation()},
			}
		})
	}
	return []Provider{demo, sdkv2}
}

// isolateLogging keeps the SDKs, which share this process, from reading log
// levels out of the caller's environment and from printing to its terminal.
var isolateLogging = sync.OnceFunc(func() {
	for _, pair := range os.Environ() {
		name, _, _ := strings.Cut(pair, "=")
		if strings.HasPrefix(name, "TF_LOG_SDK") || strings.HasPrefix(name, "TF_LOG_PROVIDER") {
			_ = os.Unsetenv(name) // It fails only for a malformed name.
		}
	}
	log.SetOutput(io.Discard)
})

// serve runs a new provider instance behind an in-memory connection. Its log
// reads like the standard error of the same provider run as a program.
func serve(instance func(hclog.Logger) plugin.GRPCPlugin) (*Process, error) {
	var out logBuffer
	options := &hclog.LoggerOptions{
		Level: hclog.Trace, Output: &out, JSONFormat: true, DisableTime: true, IndependentLevels: true,
		Exclude: func(_ hclog.Level, message string, _ ...any) bool { return !sdklog.Reads(message) },
	}
	logger := hclog.New(options)

	guard := func(ctx context.Context, handle func(context.Context) error) (err error) {
		defer func() {
			if r := recover(); r != nil {
				fmt.Fprintf(&out, "panic: %v\n\n%s", r, debug.Stack())
				err = status.Error(codes.Unavailable, "the provider panicked")
			}
		}()
		return handle(sinkContext{tfsdklog.ContextWithStandardLogging(ctx, ""), logger, options})
	}
	server := grpc.NewServer(
		grpc.MaxRecvMsgSize(MaxMessage), grpc.ReadBufferSize(0), grpc.WriteBufferSize(0),
		grpc.UnaryInterceptor(func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (resp any, err error) {
			err = guard(ctx, func(ctx context.Context) error {
				resp, err = next(ctx, req)
				return err
			})
			return resp, err
		}),
		grpc.StreamInterceptor(func(srv any, stream grpc.ServerStream, _ *grpc.StreamServerInfo, next grpc.StreamHandler) error {
			return guard(stream.Context(), func(ctx context.Context) error { return next(srv, contextStream{stream, ctx}) })
		}),
	)
	if err := instance(logger).GRPCServer(nil, server); err != nil {
		return nil, err
	}

	listener := bufconn.Listen(32 << 10)
	conn, err := grpc.NewClient("passthrough:///builtin",
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) }),
	)
	if err != nil {
		return nil, err
	}
	go func() { _ = server.Serve(listener) }() // It returns when stopped.
	return &Process{Conn: conn, Stop: func() []byte {
		_ = conn.Close()
		server.Stop()
		return out.bytes()
	}}, nil
}

// sinkContext sends the SDKs' logs to a logger of ours. They log to the sink in
// the request's context, but the only sinks that can be put there are global
// ones, so this answers the look-up of such a sink with another.
type sinkContext struct {
	context.Context
	logger  hclog.Logger
	options *hclog.LoggerOptions
}

func (c sinkContext) Value(key any) any {
	switch v := c.Context.Value(key).(type) {
	case hclog.Logger:
		return c.logger
	case *hclog.LoggerOptions:
		return c.options
	default:
		return v
	}
}

type contextStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s contextStream) Context() context.Context { return s.ctx }
