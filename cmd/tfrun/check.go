package main

import (
	"errors"

	"github.com/spf13/cobra"

	"tfrun/internal/project"
)

func (a *app) checkCommand() *cobra.Command {
	var shardText string
	cmd := &cobra.Command{
		Use:   "check [page...]",
		Short: "Run everything afresh and fail if behaviour is not as documented",
		Long: `Check runs every step afresh and compares it with its expect and its snapshot.
It reports every difference, and writes nothing in the project.`,
		Example: `  tfrun check
  tfrun check content/lifecycle     only the pages in this directory
  tfrun check --shard 2/4           the second quarter, for a CI matrix
  tfrun check --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			shard, err := project.ParseShard(shardText)
			if err != nil {
				return err
			}
			p, err := project.Open(a.options)
			if err != nil {
				return err
			}
			outcome, err := p.Check(cmd.Context(), args, shard)
			a.printFindings(outcome.Findings)
			if len(outcome.Findings) > 0 {
				a.say("Checked %s.", extent(outcome))
				return errors.Join(err, exitStatus(exitBehaviour))
			}
			if err == nil {
				a.say("As documented: %s.", extent(outcome))
			}
			return err
		},
	}
	cmd.Flags().StringVar(&shardText, "shard", "", "check only part `i/n` of the pages")
	return cmd
}
