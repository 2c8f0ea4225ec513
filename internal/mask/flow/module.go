package flow

import (
	"encoding/json"
	"maps"
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// module is the declarations of one directory.
type module struct {
	bodies                    []*hclsyntax.Body
	variables, outputs, calls map[string]*hclsyntax.Body
	locals                    map[string]hclsyntax.Expression
	blocks                    []*declaration
	// named finds a block by the start of a reference: data.demo_server.web.
	named map[string]*declaration
}

type declaration struct {
	kind, typeName, name string
	body                 *hclsyntax.Body
}

// modules parses each directory when it is first called.
type modules struct {
	files  map[string]string
	byDir  map[string][]string
	parsed map[string]*module
	// installed maps a module's key (a.b) to where terraform init put it.
	installed map[string]string
}

func loadModules(files map[string]string) *modules {
	ms := &modules{files: files, byDir: map[string][]string{}, parsed: map[string]*module{}, installed: map[string]string{}}
	for _, name := range sortedKeys(files) {
		ms.byDir[path.Dir(name)] = append(ms.byDir[path.Dir(name)], name)
		if strings.HasSuffix(name, "modules/modules.json") {
			var manifest struct{ Modules []struct{ Key, Dir string } }
			_ = json.Unmarshal([]byte(files[name]), &manifest) // Terraform refuses a damaged one.
			for _, m := range manifest.Modules {
				ms.installed[m.Key] = path.Clean(strings.ReplaceAll(m.Dir, `\`, "/"))
			}
		}
	}
	return ms
}

func (ms *modules) get(dir string) *module {
	if m := ms.parsed[dir]; m != nil {
		return m
	}
	m := &module{
		variables: map[string]*hclsyntax.Body{}, outputs: map[string]*hclsyntax.Body{}, calls: map[string]*hclsyntax.Body{},
		locals: map[string]hclsyntax.Expression{}, named: map[string]*declaration{},
	}
	ms.parsed[dir] = m
	for _, overrides := range []bool{false, true} {
		for _, name := range ms.byDir[dir] {
			stem, _, _ := strings.Cut(path.Base(name), ".")
			if overrides != (stem == "override" || strings.HasSuffix(stem, "_override")) {
				continue
			}
			if body := parseConfig(name, ms.files[name]); body != nil {
				m.add(body)
			}
		}
	}
	return m
}

func (m *module) add(file *hclsyntax.Body) {
	m.bodies = append(m.bodies, file)
	labelled := map[string]map[string]*hclsyntax.Body{"variable": m.variables, "output": m.outputs, "module": m.calls}
	for _, b := range file.Blocks {
		switch {
		case b.Type == "locals":
			for name, a := range b.Body.Attributes {
				m.locals[name] = a.Expr
			}
		case b.Type == "check":
			m.add(b.Body)
		case labelled[b.Type] != nil && len(b.Labels) == 1:
			labelled[b.Type][b.Labels[0]] = overridden(labelled[b.Type][b.Labels[0]], b.Body)
		case b.Type == "provider" && len(b.Labels) == 1:
			m.blocks = append(m.blocks, &declaration{kind: b.Type, typeName: b.Labels[0], body: b.Body})
		case len(b.Labels) == 2:
			key := b.Type + "." + b.Labels[0] + "." + b.Labels[1]
			if m.named[key] == nil {
				m.named[key] = &declaration{kind: b.Type, typeName: b.Labels[0], name: b.Labels[1]}
				m.blocks = append(m.blocks, m.named[key])
			}
			m.named[key].body = overridden(m.named[key].body, b.Body)
		}
	}
}

// overridden merges a second declaration into the first, as an override file's.
func overridden(base, over *hclsyntax.Body) *hclsyntax.Body {
	if base == nil {
		return over
	}
	merged := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
	replaced := map[string]bool{}
	for _, b := range over.Blocks {
		replaced[b.Type] = true
	}
	for _, body := range []*hclsyntax.Body{base, over} {
		maps.Copy(merged.Attributes, body.Attributes)
		for _, b := range body.Blocks {
			if body == over || !replaced[b.Type] {
				merged.Blocks = append(merged.Blocks, b)
			}
		}
	}
	return merged
}
