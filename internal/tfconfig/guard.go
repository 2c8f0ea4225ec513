package tfconfig

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfrun/internal/config"
	"tfrun/internal/page"
	"tfrun/internal/problem"
)

// The keys under allow in tfrun.yaml.
const (
	allowProvisioners  = "provisioners"
	allowBackends      = "backends"
	allowRemoteModules = "remote_modules"
)

// reach is something that acts beyond the scenario's directory.
type reach struct {
	allow, what string
	at          hcl.Range
}

// Guard returns the problems in a page's configurations: invalid syntax, and
// whatever reaches beyond the scenario's directory without being allowed.
//
// A step with expect.error may hold invalid syntax. Terraform runs nothing of
// such a module, and its complaint must then be the expected one.
func Guard(pg *page.Page, allow config.Allow) error {
	allowed := map[string]bool{
		allowProvisioners: allow.Provisioners, allowBackends: allow.Backends, allowRemoteModules: allow.RemoteModules,
	}
	var problems problem.List
	for _, step := range pg.Steps {
		if !step.HasBody {
			continue
		}
		report := func(at hcl.Range, format string, args ...any) {
			problems.Add(pg.Path, step.PageLine(at.Filename, at.Start.Line), format, args...)
		}
		c, err := Load(step.FileTexts())
		if err != nil {
			for _, p := range problem.In(err) {
				problems.Add(pg.Path, step.PageLine(p.File, p.Line), "%s", p.Message)
			}
			continue
		}
		mustWork := len(step.Expect.Error) == 0
		if mustWork {
			c.reportSyntax(report)
		}
		for _, m := range c.Modules {
			for _, r := range m.reaches {
				if !allowed[r.allow] {
					report(r.at, `%s; to permit that, put "allow: {%s: true}" in %s`, r.what, r.allow, config.FileName)
				}
			}
			for _, call := range m.Calls {
				switch {
				case call.Dir == ".." || strings.HasPrefix(call.Dir, "../"):
					report(call.Range, "the module source %q leads outside the scenario's directory", call.Source)
				case call.Dir != "" && c.Module(call.Dir) == nil:
					report(call.Range, `the step has no files in %s; add them after a "-- %[1]s/main.tf --" line`, call.Dir)
				}
			}
		}
		if name := c.recursiveCall(); name != nil {
			report(name.Range, "the module %q calls itself, directly or through others", name.Name)
		}
	}
	return problems.Err()
}

// reportSyntax reports each file's first error, since the others mostly follow
// from it.
func (c *Config) reportSyntax(report func(hcl.Range, string, ...any)) {
	var done []string
	for _, d := range c.Invalid {
		var at hcl.Range
		if d.Subject != nil {
			at = *d.Subject
		}
		if d.Severity != hcl.DiagError || slices.Contains(done, at.Filename) {
			continue
		}
		done = append(done, at.Filename)
		language := "HCL"
		if strings.HasSuffix(at.Filename, ".json") {
			language = "JSON"
		}
		report(at, "invalid %s: %s: %s", language, d.Summary, strings.Join(strings.Fields(d.Detail), " "))
	}
}

// recursiveCall returns a call that closes a cycle, which Terraform would follow
// until a path grew too long.
func (c *Config) recursiveCall() *Call {
	const open, closed = 1, 2
	state := map[*Module]int{}
	var visit func(*Module) *Call
	visit = func(m *Module) *Call {
		state[m] = open
		for i, call := range m.Calls {
			switch next := c.Module(call.Dir); {
			case next == nil || state[next] == closed:
			case state[next] == open:
				return &m.Calls[i]
			default:
				if found := visit(next); found != nil {
					return found
				}
			}
		}
		state[m] = closed
		return nil
	}
	return visit(c.Modules[0])
}
