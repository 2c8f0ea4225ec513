package expect

import (
	"fmt"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/tfconfig"
	"tfrun/internal/trace"
	"tfrun/internal/yamldoc"
)

// validator checks the expects of one scenario against what any of its steps
// declares, since an expect may speak of what an earlier step had.
type validator struct {
	file     string
	scenario string
	problems *problem.List

	addresses, types, providers, outputs []string
	// partial is set when some configuration cannot be read, so that a name
	// which is not in these lists may be right all the same.
	partial bool
}

// Validate returns the problems in a page's expects that show without a run.
func Validate(pg *page.Page) error {
	var problems problem.List
	for _, s := range pg.Scenarios() {
		v := &validator{file: pg.Path, scenario: s.Name, problems: &problems}
		for _, step := range s.Steps {
			v.declare(step)
		}
		for _, names := range []*[]string{&v.addresses, &v.types, &v.providers, &v.outputs} {
			slices.Sort(*names)
			*names = slices.Compact(*names)
		}
		for _, step := range s.Steps {
			v.validate(step)
		}
	}
	return problems.Err()
}

func (v *validator) declare(step *page.Step) {
	if step.Command == "state mv" {
		to := addrs.Block(step.Args[len(step.Args)-1])
		v.addresses = append(v.addresses, to)
		if modulePrefix.FindString(to+".") == to+"." {
			v.addresses = append(v.addresses, to+".*")
		}
	}
	if !step.HasBody {
		return
	}
	c, err := tfconfig.Load(step.FileTexts())
	if err != nil { // tfconfig.Guard reports it.
		v.partial = true
		return
	}
	v.partial = v.partial || c.Invalid.HasErrors() && len(step.Expect.Error) == 0
	v.addresses = append(v.addresses, c.Addresses()...)
	v.outputs = append(v.outputs, c.Modules[0].Outputs...)
	for _, m := range c.Modules {
		v.types = append(v.types, m.Types...)
		v.providers = slices.Concat(v.providers, m.Providers, m.Required)
	}
}

func (v *validator) errorf(line int, format string, args ...any) {
	v.problems.Add(v.file, line, format, args...)
}

func (v *validator) validate(step *page.Step) {
	e := &step.Expect
	for _, a := range e.Actions {
		v.address(a.Line, a.Address)
	}
	for _, t := range e.Tainted {
		v.address(t.Line, t.Text)
	}
	for _, call := range slices.Concat(e.Calls, e.Never, e.Count) {
		v.call(newSelector(call))
	}
	for _, value := range e.State {
		address, path, err := splitAddress(value.Key)
		if v.wholeValue(value, path, err) {
			v.address(value.Line, address)
		}
	}
	for _, value := range e.Remote {
		_, path, err := splitRemote(value.Key, func(string) bool { return false })
		v.wholeValue(value, path, err)
	}
	for _, value := range e.Outputs {
		if path := v.path(value.Line, value.Key); len(path) > 0 {
			v.declared(value.Line, "output", fmt.Sprint(path[0]), v.outputs)
		}
	}

	plans := slices.Contains([]string{"plan", "apply", "destroy"}, step.Command)
	switch {
	case step.Command == "api" && (len(e.Calls)+len(e.Never)+len(e.Count)+len(e.Actions)+e.NoChangesLine > 0 || e.Processes != nil):
		v.errorf(e.Line, "an api step runs no Terraform, so it has no calls or actions to expect")
	case !plans && e.NoChangesLine > 0:
		v.errorf(e.NoChangesLine, "%s plans no actions, so actions: {} would always hold", step.Command)
	}
}

// wholeValue checks an entry of state or remote, and reports whether its key
// could be read.
func (v *validator) wholeValue(value page.Value, path trace.Path, err error) bool {
	if err != nil {
		v.errorf(value.Line, "%v", err)
		return false
	}
	object, _ := value.Want.(map[string]any)
	if len(path) == 0 && len(object) == 0 && !isAbsent(path, value.Want) && value.Want != page.Known {
		v.errorf(value.Line, "%s is a whole object: give a mapping of its attributes, %s or %s", value.Key, page.Known, page.Absent)
	}
	return true
}

func (v *validator) path(line int, text string) trace.Path {
	path, err := trace.ParsePath(text)
	if err != nil {
		v.errorf(line, "%v", err)
	}
	return path
}

func (v *validator) address(line int, text string) {
	switch address, path, err := splitAddress(text); {
	case err != nil:
		v.errorf(line, "%v%s", err, problem.Suggest(text, v.addresses))
	case len(path) > 0:
		v.errorf(line, "%q is not an address; did you mean %q?", text, address)
	case !v.inUnreadModule(addrs.Block(address)):
		v.declared(line, "address", addrs.Block(address), v.addresses)
	}
}

// inUnreadModule reports whether an address lies in a module that is not among
// the steps' files. Without an address it reports whether there is such a module.
func (v *validator) inUnreadModule(address string) bool {
	return slices.ContainsFunc(v.addresses, func(known string) bool {
		prefix, unread := strings.CutSuffix(known, "*")
		return unread && (address == "" || strings.HasPrefix(address, prefix))
	})
}

func (v *validator) declared(line int, noun, name string, known []string) {
	if name == "" || v.partial || slices.Contains(known, name) {
		return
	}
	choices := ""
	if len(known) > 0 {
		choices = yamldoc.Choices(name, known)
	}
	v.errorf(line, "no step of the scenario %q has the %s %q%s", v.scenario, noun, name, choices)
}
