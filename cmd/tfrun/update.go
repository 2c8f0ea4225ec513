package main

import (
	"errors"

	"github.com/spf13/cobra"

	"tfrun/internal/project"
)

func (a *app) updateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "update [page...]",
		Short: "Accept the present behaviour into the snapshots",
		Long: `Update runs the pages afresh and writes their snapshots. It refuses a page whose
expect fails, and any engine but the pinned one.`,
		Example: `  tfrun update && git diff
  tfrun update content/update.md    touch only this page's snapshot`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := project.Open(a.options)
			if err != nil {
				return err
			}
			outcome, err := p.Update(cmd.Context(), args)
			a.printFindings(outcome.Findings)
			for _, file := range outcome.Written {
				a.say("wrote %s", file)
			}
			for _, file := range outcome.Removed {
				a.say("removed %s", file)
			}
			switch {
			case len(outcome.Findings) > 0:
				a.say("The snapshots of the pages that failed are unchanged.")
				return errors.Join(err, exitStatus(exitBehaviour))
			case err == nil && len(outcome.Written)+len(outcome.Removed) == 0:
				a.say("Up to date: %s.", extent(outcome))
			case err == nil:
				a.say("Ran %s. Read the diff before you commit it.", extent(outcome))
			}
			return err
		},
	}
}
