package project

import (
	"fmt"

	"tfrun/internal/cache"
	"tfrun/internal/config"
	"tfrun/internal/page"
)

// keyInputs is all that a scenario's trace depends on.
type keyInputs struct {
	// tool identifies this build of tfrun, and so the demo providers too.
	tool   string
	engine string
	steps  []*page.Step
	own    []*ownProvider
	env    map[string]string
	config *config.Config
}

// scenarioKey leaves out what only names, shows or judges a step, so that an
// edit of prose, a title or an expect runs nothing again.
func scenarioKey(in keyInputs) string {
	parts := []string{
		in.tool, in.engine,
		fmt.Sprintf("%q %q %v %v", in.env, in.config.Volatile, in.config.Allow, in.config.Timeout),
	}
	for _, own := range in.own {
		parts = append(parts, "provider", own.Name, own.Source, own.hash)
	}
	for _, s := range in.steps {
		parts = append(parts, "step", fmt.Sprintf("%q %q %q %q %d %q %v", s.Command, s.Args, s.Reveal, s.Requires, s.Release, s.Interrupt, s.Timeout))
		for _, f := range s.Files {
			parts = append(parts, "file", f.Path, f.Text)
		}
		for _, r := range s.Requests {
			parts = append(parts, "request", r.Method, r.Path, r.Body)
		}
	}
	return cache.Key(parts...)
}
