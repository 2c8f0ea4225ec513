package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"tfrun/internal/problem"
	"tfrun/internal/project"
)

// The exit statuses.
const (
	exitBehaviour   = 1
	exitUsage       = 2
	exitEnvironment = 3
	exitInterrupted = 130
)

// exitStatus ends a command that has already said what there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// version is set by the release build.
var version string

// app is what the subcommands share.
type app struct {
	options  project.Options
	format   string
	terminal *terminal
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	a := &app{terminal: newTerminal()}
	a.options.Notify, a.options.Progress = a.terminal.notify, a.terminal.progress

	started := false
	root := a.rootCommand(func() { started = true })
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	a.terminal.clear()
	if err != nil && !started {
		fmt.Fprintf(os.Stderr, "tfrun: %v\nSee %q.\n", err, cmd.CommandPath()+" --help")
		return exitUsage
	}
	status := a.explain(err)
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "tfrun: interrupted")
		return exitInterrupted
	}
	return status
}

// explain prints each error in err, and returns the gravest exit status.
func (a *app) explain(err error) int {
	var status exitStatus
	switch joined, isJoined := err.(interface{ Unwrap() []error }); {
	case err == nil:
		return 0
	// An error that wraps several, but has words of its own, is told as one.
	case isJoined && fmt.Sprint(errors.Join(joined.Unwrap()...)) == err.Error():
		worst := 0
		for _, e := range joined.Unwrap() {
			worst = max(worst, a.explain(e))
		}
		return worst
	case errors.As(err, &status):
		return int(status)
	case errors.Is(err, context.Canceled):
		return 0
	case problem.In(err) != nil:
		a.printProblems(problem.In(err))
		return exitUsage
	}
	fmt.Fprintf(os.Stderr, "tfrun: %v\n", err)
	return exitEnvironment
}

func (a *app) rootCommand(start func()) *cobra.Command {
	root := &cobra.Command{
		Use:   "tfrun",
		Short: "Documentation whose Terraform examples are run, traced and checked",
		Long: `tfrun builds a site from Markdown pages. It runs each tf-run block with the real
Terraform CLI, and shows every call that Terraform makes to the provider.

Exit status: 0 fine; 1 behaviour is not as documented; 2 a fault in pages,
configuration or usage; 3 a fault in the environment.`,
		Example: `  tfrun init demo && tfrun -C demo serve   start a project and watch it
  tfrun check                              fail if behaviour has changed
  tfrun trace -- plan                      see the calls in your own directory`,
		Version:       versionText(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if err := a.checkFlags(); err != nil {
				return err
			}
			start()
			return nil
		},
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&a.options.Dir, "directory", "C", ".", "the project's `DIR`")
	flags.StringVar(&a.options.Out, "out", "", "write to `DIR` instead of the configured directory")
	flags.StringVar(&a.options.Terraform, "terraform", "", "run the Terraform or OpenTofu at `PATH`")
	flags.IntVarP(&a.options.Jobs, "jobs", "j", 0, "run `N` scenarios at once (default: one for each core)")
	flags.BoolVar(&a.options.NoCache, "no-cache", false, "neither use nor store cached runs")
	flags.BoolVar(&a.options.Keep, "keep", false, "keep the directory of a scenario with a failed step")
	flags.StringVar(&a.format, "format", "", "report as text, github or json (default: github in GitHub Actions, else text)")
	root.AddCommand(a.initCommand(), a.traceCommand())
	root.AddCommand(a.buildCommand(), a.serveCommand(), a.checkCommand(), a.updateCommand(), a.compareCommand())
	return root
}

func (a *app) checkFlags() error {
	if a.options.Jobs < 0 {
		return fmt.Errorf("--jobs takes a positive number, not %d", a.options.Jobs)
	}
	switch a.format {
	case "":
		if a.format = "text"; os.Getenv("GITHUB_ACTIONS") == "true" {
			a.format = "github"
		}
	case "text", "github", "json":
	default:
		return fmt.Errorf("--format takes text, github or json, not %q", a.format)
	}
	return nil
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
