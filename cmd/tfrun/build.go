package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"tfrun/internal/project"
)

func (a *app) buildCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "build [page...]",
		Short: "Run what the cache lacks and write the site",
		Long: `Build runs the scenarios that the cache lacks and writes the site. It reports
drift without accepting it or failing. After a failed expect or any other fault
the last good site stays in place.`,
		Example: `  tfrun build
  tfrun build content/update.md     run only this page
  tfrun build --no-cache --out /tmp/site`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := project.Open(a.options)
			if err != nil {
				return err
			}
			built, err := p.Build(cmd.Context(), args)
			a.printFindings(built.Findings)
			if built.Failed {
				a.say("The site was not written.")
				return errors.Join(err, exitStatus(exitBehaviour))
			}
			if err != nil {
				return err
			}
			index := filepath.Join(p.Config.Out, "index.html")
			if !filepath.IsAbs(index) {
				index = filepath.Join(a.options.Dir, index)
			}
			if built.Steps == 0 {
				a.say("Built %s; no page has a tf-run block.", index)
			} else {
				a.say("Built %s: %s.", index, extent(built.Outcome))
			}
			return nil
		},
	}
}
