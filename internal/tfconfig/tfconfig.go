// Package tfconfig reads a step's Terraform files without evaluating them: which
// modules there are, what they declare, and what in them would reach beyond the
// scenario's directory. What the files mean is left to Terraform.
package tfconfig

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Config is the files of one step.
type Config struct {
	// Modules holds each directory that has configuration, sorted. The root
	// module is always there, and first.
	Modules []*Module
	// Files holds the files that Terraform parses, variable files included,
	// sorted by path.
	Files []*File
	// Invalid holds the syntax errors. The rest of Config describes whatever
	// could be read in spite of them.
	Invalid hcl.Diagnostics
}

// File is one parsed file.
type File struct {
	Path string
	// Vars is set for a .tfvars or .tfvars.json file.
	Vars bool
	// Body is a *hclsyntax.Body unless the file is JSON.
	Body hcl.Body
}

// Module is the configuration in one directory.
type Module struct {
	// Dir has forward slashes, and is "." for the root module.
	Dir string
	// Providers are the local names that the module uses, sorted, without the
	// built-in "terraform".
	Providers []string
	// HasRequiredProviders says whether the author wrote a required_providers
	// block, and Required holds the local names in it.
	HasRequiredProviders bool
	Required             []string
	// Sources holds the source that each of those has, if it has one.
	Sources map[string]string
	Calls   []Call

	// Resources are the addresses that blocks declare or that import, moved and
	// removed blocks name, without instance keys: data.demo_server.web.
	Resources []string
	// Types are those of the resources, and the provider functions in use.
	Types   []string
	Outputs []string
	// HasBackend is set when the state is not a plain local file.
	HasBackend bool

	providerAt map[string]hcl.Range
	reaches    []reach
}

// Call is a module block.
type Call struct {
	Name string
	// Source is empty unless it is a literal string.
	Source string
	// Dir is the called module's directory if Source is a local path. It starts
	// with ".." if that leaves the scenario's directory.
	Dir   string
	Range hcl.Range
}

// Load reads files, which are keyed by path. A syntax error is no error here,
// since a step may hold one on purpose: see Config.Invalid.
func Load(files map[string]string) (*Config, error) {
	c := &Config{}
	byDir := map[string]*Module{".": newModule(".")}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		kind := kindOf(name)
		if kind == otherFile {
			continue
		}
		body, diags, err := parse(name, files[name])
		if err != nil {
			return nil, err
		}
		c.Invalid = append(c.Invalid, diags...)
		c.Files = append(c.Files, &File{Path: name, Vars: kind == varsFile, Body: body})
		if kind == varsFile {
			continue
		}
		dir := path.Dir(name)
		if byDir[dir] == nil {
			byDir[dir] = newModule(dir)
		}
		byDir[dir].read(body)
		byDir[dir].readFunctions(name, files[name], body)
	}

	c.Modules = append(c.Modules, byDir["."])
	delete(byDir, ".")
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		c.Modules = append(c.Modules, byDir[dir])
	}
	for _, m := range c.Modules {
		m.Providers = slices.Sorted(maps.Keys(m.providerAt))
		for _, list := range []*[]string{&m.Required, &m.Resources, &m.Types, &m.Outputs} {
			slices.Sort(*list)
			*list = slices.Compact(*list)
		}
	}
	return c, nil
}

func newModule(dir string) *Module {
	return &Module{Dir: dir, Sources: map[string]string{}, providerAt: map[string]hcl.Range{}}
}

// FirstUse returns where the module first uses one of its Providers.
func (m *Module) FirstUse(provider string) hcl.Range { return m.providerAt[provider] }

// Module returns the module in a directory, or nil.
func (c *Config) Module(dir string) *Module {
	if i := slices.IndexFunc(c.Modules, func(m *Module) bool { return m.Dir == dir }); i >= 0 {
		return c.Modules[i]
	}
	return nil
}

// maxInstances bounds the walk over module calls, which can be cyclic or grow
// exponentially.
const maxInstances = 1000

// Addresses returns the Resources of every module as seen from the root:
// module.app.demo_server.web. A call whose module cannot be read is listed as
// "module.app.*".
func (c *Config) Addresses() []string {
	type instance struct {
		prefix string
		module *Module
	}
	var all []string
	queue := []instance{{"", c.Modules[0]}}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		if at.module == nil || len(queue) > maxInstances || strings.Count(at.prefix, ".") > 40 {
			all = append(all, at.prefix+"*")
			continue
		}
		for _, address := range at.module.Resources {
			all = append(all, at.prefix+address)
		}
		for _, call := range at.module.Calls {
			queue = append(queue, instance{at.prefix + "module." + call.Name + ".", c.Module(call.Dir)})
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}
