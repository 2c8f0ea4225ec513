package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"tfrun/internal/host"
	"tfrun/internal/page"
	"tfrun/internal/statefile"
	"tfrun/internal/trace"
)

// ledger follows the real objects of a scenario, so that all it created is
// destroyed at the end, and nothing that it merely imported.
type ledger struct {
	state *statefile.File
	// created and imported hold objectKeys.
	created, imported map[string]bool
	// forgotten holds what left the state without being destroyed.
	forgotten []statefile.Resource
	// configured holds the steps that ran, oldest first.
	configured []*page.Step
}

// objectKey identifies an object across moves: by its id, if it has one.
func objectKey(typeName, address string, attributes trace.Value) string {
	if id, ok := (trace.Path{"id"}).Lookup(attributes); ok && id != nil {
		return typeName + " " + trace.Show(id)
	}
	return typeName + " at " + address
}

func instanceKey(r *statefile.Resource, i *statefile.Instance) string {
	return objectKey(r.Type, r.Address(i), trace.FromText(i.Attributes))
}

func (l *ledger) note(step *page.Step, record *trace.Step, state *statefile.File) {
	if l.state == nil {
		l.state, l.created, l.imported = &statefile.File{}, map[string]bool{}, map[string]bool{}
	}
	importing := map[string]bool{}
	for _, c := range record.Calls {
		switch {
		case c.RPC == "ImportResourceState":
			importing[c.Address] = true
		case c.RPC == "ReadResource" && importing[c.Address]:
			l.imported[objectKey(c.Type, c.Address, c.Response["new_state"])] = true
		case c.RPC == "ApplyResourceChange" && c.Operation() == "create":
			l.created[objectKey(c.Type, c.Address, c.Response["new_state"])] = true
		}
	}
	now, _ := state.Objects()
	for _, resource := range l.state.Resources {
		for _, instance := range resource.Instances {
			if address := resource.Address(&instance); now[address] == nil && (step.Command == "state rm" || record.Actions[address] == "forget") {
				resource.Instances = []statefile.Instance{instance}
				l.forgotten = append(l.forgotten, resource)
			}
		}
	}
	l.state = state
	if step.Command != "api" {
		l.configured = append(l.configured, step)
	}
}

// leftovers returns a state that holds just the objects to destroy.
func (l *ledger) leftovers(programs []*host.Program) *statefile.File {
	out := *l.state
	out.Resources, out.Outputs = nil, nil
	seen := map[string]bool{}
	for n, resource := range slices.Concat(l.state.Resources, l.forgotten) {
		if resource.Mode != "managed" || !slices.ContainsFunc(programs, func(p *host.Program) bool { return owns(p, resource) }) {
			continue
		}
		forgotten := n >= len(l.state.Resources)
		resource.Instances = slices.DeleteFunc(slices.Clone(resource.Instances), func(i statefile.Instance) bool {
			key := instanceKey(&resource, &i)
			drop := l.imported[key] && !l.created[key] || forgotten && seen[key]
			seen[key] = true
			return drop
		})
		if forgotten {
			resource.Module, resource.Name = "", fmt.Sprintf("tfrun_forgotten_%d", n)
		}
		if len(resource.Instances) > 0 {
			out.Resources = append(out.Resources, resource)
		}
	}
	return &out
}

func owns(p *host.Program, r statefile.Resource) bool {
	return strings.Contains(r.Provider, `"`+p.Source+`"]`) || strings.Contains(r.Provider, `/`+p.Source+`"]`)
}

// cleanUp destroys what the user's own providers created. After an error the
// directory must stay, since its state is the only record of those objects.
func (r *run) cleanUp(ctx context.Context, mask func(string) string) error {
	if r.ledger.state == nil {
		return nil
	}
	leftovers := r.ledger.leftovers(r.Programs)
	if len(leftovers.Resources) == 0 {
		return nil
	}
	err := r.destroy(ctx, leftovers)
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: scenario %q created objects that could not be destroyed. Their state is kept in %s\n%s",
		r.scenario.Page.Path, r.scenario.Name, r.space.statePath(), mask(strings.TrimSpace(err.Error())))
}

// destroy needs a configuration only for its provider blocks. The last one may
// be invalid or forbid a destroy, so earlier ones are tried, and then none.
func (r *run) destroy(ctx context.Context, leftovers *statefile.File) error {
	data, err := json.MarshalIndent(leftovers, "", "  ")
	if err != nil {
		return err
	}
	if err := os.WriteFile(r.space.statePath(), data, 0o600); err != nil {
		return err
	}

	var first error
	var tried []map[string]string
	last := r.ledger.configured[len(r.ledger.configured)-1]
	for _, step := range slices.Backward(slices.Concat([]*page.Step{{Release: last.Release}}, r.ledger.configured)) {
		files := step.FileTexts()
		files["tfrun_arguments"] = fmt.Sprint(variableFlags(step.Args))
		if slices.ContainsFunc(tried, func(t map[string]string) bool { return maps.Equal(t, files) }) {
			continue
		}
		tried = append(tried, files)
		if err = r.destroyWith(ctx, step); err == nil {
			return nil
		} else if first == nil {
			first = err
		}
	}
	// Leave the directory as the author would expect to find it.
	_, err = r.prepare(ctx, last.Release, last.FileTexts())
	return errors.Join(first, err)
}

func (r *run) destroyWith(ctx context.Context, step *page.Step) error {
	ctx, cancel := context.WithTimeout(ctx, max(r.Timeout, step.Timeout, time.Minute))
	defer cancel()
	result, err := r.prepare(ctx, step.Release, step.FileTexts())
	if err == nil && result.OK && r.space.hasBackend {
		result, err = r.unrecorded(ctx, step.Release, "state push", "-force", r.space.statePath())
	}
	if err == nil && result.OK {
		result, err = r.unrecorded(ctx, step.Release, "destroy", append(variableFlags(step.Args), "-lock=false")...)
	}
	if err == nil && !result.OK {
		err = errors.New(result.Stderr)
	}
	return err
}

func variableFlags(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !strings.HasPrefix(arg, "-var") })
}
