package main

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"tfrun/internal/cache"
	"tfrun/internal/engine"
	"tfrun/internal/project"
	"tfrun/internal/starter"
)

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [dir]",
		Short: "Start a small working project",
		Long: `Init writes a page, tfrun.yaml and a CI workflow, and records the page's snapshot.
It pins the Terraform or OpenTofu on PATH, or else installs one. It replaces no file.`,
		Example: "  tfrun init\n  tfrun init pages && tfrun -C pages serve",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && filepath.IsAbs(args[0]) {
				a.options.Dir = args[0]
			} else if len(args) > 0 {
				a.options.Dir = filepath.Join(a.options.Dir, args[0])
			}
			if err := starter.Check(a.options.Dir); err != nil {
				return err
			}
			cacheDir, err := cache.Dir()
			if err != nil {
				return err
			}
			finder := engine.Finder{CacheDir: cacheDir, Notify: a.terminal.notify}
			e, err := finder.Choose(cmd.Context(), a.options.Terraform, "")
			if errors.Is(err, engine.ErrNone) {
				e, err = finder.Pinned(cmd.Context(), engine.Parse(starter.DefaultEngine))
			}
			if err != nil {
				return err
			}

			written, err := starter.Write(a.options.Dir, e.String())
			if err != nil {
				return err
			}
			p, err := project.Open(a.options)
			if err != nil {
				return err
			}
			outcome, err := p.Update(cmd.Context(), nil)
			a.printFindings(outcome.Findings)
			for _, file := range append(written, outcome.Written...) {
				a.say("wrote %s", filepath.Join(a.options.Dir, file))
			}
			if slices.Contains(written, starter.Workflow) && starter.InRepository(a.options.Dir) != "." {
				a.say("GitHub runs the workflow once you move it to %s at the top of the repository.", starter.Workflow)
			}
			if len(outcome.Findings) > 0 {
				return errors.Join(err, exitStatus(exitBehaviour))
			}
			if err == nil {
				a.say("Next: %s serve", a.invocation())
			}
			return err
		},
	}
}
