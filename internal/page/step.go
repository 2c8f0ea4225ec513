package page

import (
	"maps"
	"path"
	"slices"
	"strings"

	"tfrun/internal/problem"
)

// scenarioState is what a step inherits from those before it in its scenario.
type scenarioState struct {
	files      []File
	configured bool
	release    int
	// plans are the files that a plan has saved with -out.
	plans map[string]bool
}

func (r *reader) readStep(f fence) *Step {
	step := &Step{Line: f.line, EndLine: f.endLine}
	r.page.Steps = append(r.page.Steps, step)
	if len(r.headings) > 0 {
		r.under[step] = r.headings[len(r.headings)-1]
	}

	before := len(r.problems)
	var err error
	if step.Command, step.Args, err = parseCommand(f.words); err != nil {
		r.errorf(f.line, "%v", err)
	}
	body := r.readOptions(step, f.body)
	switch step.Command {
	case "": // Which kind of body was meant is not known.
	case "api":
		step.Requests = r.readRequests(step, body)
	default:
		step.Files = r.readFiles(body)
		if step.Empty && len(step.Files) > 0 {
			r.errorf(step.Line, "a step with empty: true cannot have a body")
		}
		step.HasBody = step.Empty || len(step.Files) > 0
	}
	r.inherit(step)
	if before == 0 && len(r.problems) == 0 { // What a faulty step leaves is not known.
		r.checkInputs(step)
	}
	return step
}

func (r *reader) inherit(step *Step) {
	if step.Scenario != "" {
		r.scenario = step.Scenario
	}
	step.Scenario = r.scenario
	s := r.scenarios[r.scenario]
	if s == nil {
		s = &scenarioState{release: 1, plans: map[string]bool{}}
		r.scenarios[r.scenario] = s
	}
	if step.HasBody {
		s.files, s.configured = step.Files, true
	}
	if step.Release != 0 {
		s.release = step.Release
	}
	step.Files, step.Release = s.files, s.release
}

// checkInputs makes sure that the scenario holds what the step's command reads,
// and that the command overwrites none of it.
func (r *reader) checkInputs(step *Step) {
	s := r.scenarios[step.Scenario]
	if step.Command != "api" && !s.configured {
		others := slices.DeleteFunc(slices.Collect(maps.Keys(r.scenarios)), func(name string) bool { return name == step.Scenario })
		r.errorf(step.Line, "this step has no body, and the scenario %q has no configuration yet%s", step.Scenario, problem.Suggest(step.Scenario, others))
		return
	}
	files := slices.Collect(maps.Keys(step.FileTexts()))
	for _, arg := range step.Args {
		flag, value, _ := strings.Cut(arg, "=")
		value = path.Clean(value)
		switch {
		case flag == "-var-file" && !slices.Contains(files, value):
			r.errorf(step.Line, "the step has no file %q%s", value, problem.Suggest(value, files))
		case (flag == "-out" || flag == "-backup") && slices.Contains(files, value):
			r.errorf(step.Line, "%s would overwrite one of the step's files", arg)
		case (flag == "-out" || flag == "-backup") && rootConfig.MatchString(value):
			r.errorf(step.Line, "%s needs another name: Terraform would read it as configuration", arg)
		case flag == "-out":
			s.plans[value] = true
		case step.Command == "apply" && !strings.HasPrefix(arg, "-") && !s.plans[path.Clean(arg)]:
			r.errorf(step.Line, "no earlier step of the scenario %q saves a plan with -out=%s%s",
				step.Scenario, arg, problem.Suggest(arg, slices.Collect(maps.Keys(s.plans))))
		}
	}
}
