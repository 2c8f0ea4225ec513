package main

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"tfrun/internal/cache"
	"tfrun/internal/config"
	"tfrun/internal/problem"
	"tfrun/internal/project"
	"tfrun/internal/serve"
)

func (a *app) serveCommand() *cobra.Command {
	var host string
	var port int
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Build, watch and reload in the browser",
		Long: `Serve builds the site in memory and builds again when a page, a snapshot,
tfrun.yaml or one of your providers changes. Only the scenarios that changed
run again. Errors and drift are shown in the browser, at the step concerned.`,
		Example: `  tfrun serve
  tfrun serve --port 0     use any free port`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), host, port) },
	}
	cmd.Flags().StringVar(&host, "host", "127.0.0.1", "listen on `ADDRESS`; 0.0.0.0 is every interface")
	cmd.Flags().IntVarP(&port, "port", "p", 8000, "listen on `PORT`; 0 is any free one")
	return cmd
}

func (a *app) serve(ctx context.Context, host string, port int) error {
	dir, err := filepath.Abs(a.options.Dir)
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return problem.Usage("the project %q is not a directory", a.options.Dir)
	}
	listener, err := serve.Listen(host, port)
	if err != nil {
		return err
	}
	address := listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		a.terminal.notify("anyone who can reach this machine can read the site")
	}
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	a.say("Serving at http://%s/ (Ctrl-C stops)", net.JoinHostPort(host, strconv.Itoa(address.Port)))

	a.options.Memo = &cache.Memo{}
	// A remark such as that Node is missing holds for every build.
	var said sync.Map
	a.options.Notify = func(message string) {
		if _, before := said.LoadOrStore(message, true); !before {
			a.terminal.notify(message)
		}
	}
	return serve.Run(ctx, listener, serve.Project{
		Inputs: func() []serve.Input {
			cfg, err := config.Load(dir)
			if err != nil {
				return serve.Inputs(dir, nil) // The build reports it.
			}
			return serve.Inputs(dir, cfg)
		},
		Build: a.preview,
	})
}

// preview builds the site once, and tells the terminal how that went.
func (a *app) preview(ctx context.Context) (map[string][]byte, error) {
	start := time.Now()
	var built project.Built
	p, err := project.Open(a.options)
	if err == nil {
		p.Config.URL = "" // The preview lies at the top of its server, wherever the site is published.
		built, err = p.Render(ctx, nil, true)
	}
	if ctx.Err() == nil {
		a.printFindings(built.Findings)
	}
	// What an interrupted run could not clean up must be told too.
	a.explain(err)
	switch now := time.Now(); {
	case ctx.Err() != nil:
	case built.Files == nil:
		a.say("%s The build failed; waiting for a change.", now.Format(time.TimeOnly))
	default:
		a.say("%s Built %s, in %v.", now.Format(time.TimeOnly), extent(built.Outcome), now.Sub(start).Round(time.Millisecond))
	}
	return built.Files, err
}
