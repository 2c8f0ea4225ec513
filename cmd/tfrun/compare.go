package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"tfrun/internal/project"
	"tfrun/internal/report"
	"tfrun/internal/trace"
	"tfrun/internal/words"
)

func (a *app) compareCommand() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use:   "compare [page...]",
		Short: "Run the pages on other engines and check how they differ",
		Long: `Compare runs the pages on the project's engine and on each engine under compare in
tfrun.yaml, and says how they differ. It fails unless those are the differences
that are recorded beside each page, which the site shows at their steps.`,
		Example: `  tfrun compare --update            record the differences
  tfrun compare                     fail if they have changed
  tfrun compare content/destroy.md  only this page`,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := project.Open(a.options)
			if err != nil {
				return err
			}
			c, err := p.Compare(cmd.Context(), args, update)
			a.printDifferences(c.Differences)
			a.printFindings(c.Findings)
			for _, file := range c.Written {
				a.say("wrote %s", report.Printable(file))
			}
			for _, file := range c.Removed {
				a.say("removed %s", report.Printable(file))
			}
			switch {
			case len(c.Findings) > 0 && update:
				a.say("The differences of the pages that failed are unchanged.")
				return errors.Join(err, exitStatus(exitBehaviour))
			case len(c.Findings) > 0:
				a.say("Compared %s.", extent(c.Outcome))
				return errors.Join(err, exitStatus(exitBehaviour))
			case err == nil && len(c.Written)+len(c.Removed) > 0:
				a.say("Compared %s. Read the diff before you commit it.", extent(c.Outcome))
			case err == nil:
				a.say("The differences are as recorded: %s.", extent(c.Outcome))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&update, "update", false, "record the present differences")
	return cmd
}

// printDifferences says for each engine what it does everywhere, and then in which steps it differs beyond that.
func (a *app) printDifferences(pages []project.PageDifferences) {
	if len(pages) == 0 {
		return
	}
	for _, d := range pages[0].List {
		if d.Step == "" {
			a.printEngine(d.Engine, pages)
		}
	}
}

func (a *app) printEngine(engine trace.Engine, pages []project.PageDifferences) {
	var habits, steps []string
	var differing, notRun int
	for _, pg := range pages {
		for _, d := range pg.List {
			switch {
			case d.Engine != engine:
			case d.Step == "":
				habits = append(habits, d.Sentences...)
			case d.NotRun:
				notRun++
				steps = append(steps, pg.Page.Path+", "+d.Step+": not run")
			default:
				differing++
				steps = append(steps, pg.Page.Path+", "+d.Step+": "+d.Sentences[0])
			}
		}
	}
	slices.Sort(habits)
	a.say("%s: %s with a difference, %d not run", engine.Title(), words.Count(differing, "step"), notRun)
	for _, habit := range slices.Compact(habits) {
		a.say("  everywhere: %s", habit)
	}
	for _, step := range steps {
		a.say("  %s", report.Printable(step))
	}
	a.say("")
}
