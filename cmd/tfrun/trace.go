package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tfrun/internal/atomicfile"
	"tfrun/internal/cache"
	"tfrun/internal/engine"
	"tfrun/internal/live"
	"tfrun/internal/problem"
	"tfrun/internal/report"
	"tfrun/internal/trace"
	"tfrun/site"
)

func (a *app) traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace -- plan|apply|destroy|refresh|import [ARGS...]",
		Short: "Record one command in your own Terraform directory",
		Long: `Trace runs one Terraform command for real, with parallelism 1, and records each
call to the providers in .terraform or dev_overrides. Prompts, environment, state
and exit status are Terraform's. It prints a call tree, and writes
tfrun-trace.html and tfrun-trace.json with secrets masked.`,
		Example: `  tfrun trace -- plan
  tfrun trace --out /tmp/report -- apply -var size=large
  tfrun -C infra trace -- import acme_server.web web-1`,
		RunE: func(cmd *cobra.Command, args []string) error { return a.trace(cmd.Context(), args) },
	}
	// Whatever follows the command's name is Terraform's, with or without "--".
	cmd.Flags().SetInterspersed(false)
	return cmd
}

func (a *app) trace(ctx context.Context, args []string) error {
	command, err := live.ParseCommand(args)
	if err != nil {
		return err
	}
	dir := command.Chdir
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(a.options.Dir, dir)
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return problem.Usage("%q is not a directory", dir)
	}
	absolute, err := filepath.Abs(dir)
	cacheDir, cacheErr := cache.Dir()
	if err := cmp.Or(err, cacheErr); err != nil {
		return err
	}
	e, err := engine.Finder{CacheDir: cacheDir}.Choose(ctx, a.options.Terraform, "")
	if err != nil {
		return err
	}

	a.terminal.notify(fmt.Sprintf("tracing %s on %s with -parallelism=1, so it may take longer than usual", command.Name, e.Title()))
	step, status, err := live.Run(ctx, live.Options{Engine: e, Dir: absolute, Command: command, Notify: a.terminal.notify})
	if status < 0 {
		return err
	}
	if err == nil {
		fmt.Fprintln(os.Stderr)
		report.Tree(os.Stderr, step)
		err = a.writeTrace(context.WithoutCancel(ctx), cmp.Or(a.options.Out, dir), cacheDir, e.Engine, step)
	}
	if err != nil {
		// The command has run, and a script must learn how that went.
		a.terminal.notify("no report was written: " + err.Error())
	}
	return exitStatus(status)
}

func (a *app) writeTrace(ctx context.Context, dir, cacheDir string, e trace.Engine, step *trace.Step) error {
	// The files are left out: a literal in them may be a secret, and they are shown as typed.
	html, err := site.Report(ctx, site.ReportInput{Engine: e, Step: step, CacheDir: cacheDir, Warn: a.terminal.notify})
	data, jsonErr := (&trace.Page{Engine: e, Steps: []trace.Step{*step}}).JSON()
	if err := errors.Join(err, jsonErr); err != nil {
		return err
	}
	base := filepath.Join(dir, "tfrun-trace")
	if err := errors.Join(atomicfile.Write(base+".html", html, 0o600), atomicfile.Write(base+".json", data, 0o600)); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "\nEvery call and value is in %s.html and %s.json.\n", base, base)
	return nil
}
