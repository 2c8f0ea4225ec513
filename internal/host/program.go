package host

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"

	"tfrun/internal/proc"
	"tfrun/internal/sdklog"
)

// handshake is what Terraform presents to a provider that it launches.
var handshake = plugin.HandshakeConfig{
	MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
	MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
}

// Program is a provider's executable.
type Program struct {
	Name, Source, Path string
	// Protocol is set by Probe.
	Protocol int
}

// Probe starts the program once, to see that it is a provider and which
// protocol it speaks: Terraform must be told that before it connects.
func (p *Program) Probe(dir string, env []string) error {
	if _, err := os.Stat(p.Path); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist", p.Path)
	}
	process, protocol, err := p.launch(dir, env)
	if err != nil {
		return err
	}
	process.Stop()
	p.Protocol = protocol
	return nil
}

// Provider returns the program as it runs in dir with exactly the environment env.
func (p *Program) Provider(dir string, env []string) Provider {
	return Provider{Name: p.Name, Source: p.Source, Protocol: p.Protocol, Start: func() (*Process, error) {
		process, _, err := p.launch(dir, env)
		return process, err
	}}
}

func (p *Program) launch(dir string, env []string) (*Process, int, error) {
	cmd := exec.Command(p.Path)
	cmd.Dir = dir
	// An SDK logs everything unless one of these variables says otherwise.
	cmd.Env = slices.DeleteFunc(slices.Clone(env), func(pair string) bool { return strings.HasPrefix(pair, "TF_LOG") })
	proc.Isolate(cmd)

	var out logBuffer
	plugins := plugin.PluginSet{"provider": connPlugin{}}
	client := plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  handshake,
		VersionedPlugins: map[int]plugin.PluginSet{5: plugins, 6: plugins},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd:              cmd,
		SkipHostEnv:      true,
		StartTimeout:     30 * time.Second,
		Stderr:           &out,
		Logger:           hclog.NewNullLogger(),
		// The connection must be as private as the one that Terraform would make.
		AutoMTLS: proc.LoopbackOnly,
	})
	stop := func() []byte {
		client.Kill()
		return out.bytes()
	}
	protocol, err := client.Client()
	if err != nil {
		return nil, 0, handshakeError(p.Path, err, stop(), cmd.ProcessState)
	}
	return &Process{Conn: protocol.(*plugin.GRPCClient).Conn, Stop: stop}, client.NegotiatedVersion(), nil
}

func handshakeError(path string, err error, log []byte, state *os.ProcessState) error {
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		return fmt.Errorf("cannot start %s: %w", path, pathErr.Err)
	}
	// Below its first line, go-plugin's message is a list of guesses.
	reason, _, _ := strings.Cut(err.Error(), "\n")
	if reason = strings.TrimSpace(reason); strings.HasSuffix(reason, "message:") || strings.HasPrefix(reason, "plugin exited") {
		reason = "it ended without a word on standard output"
	}
	if state != nil && state.ExitCode() > 0 {
		reason += " (" + state.String() + ")"
	}
	if said := sdklog.PlainText(log); said != "" {
		reason += "; it printed:\n" + said
	}
	return fmt.Errorf("%s failed the plugin handshake: %s", path, reason)
}

// connPlugin satisfies go-plugin's wish for a plugin; only the connection is used.
type connPlugin struct{ plugin.NetRPCUnsupportedPlugin }

func (connPlugin) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error { return errors.ErrUnsupported }

func (connPlugin) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}
