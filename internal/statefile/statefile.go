// Package statefile reads Terraform's state file, version 4. Asking Terraform
// instead would cost a process and call the providers.
package statefile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/trace"
	"tfrun/internal/wire"
)

// File is a state file. Its fields keep enough to write the file again.
type File struct {
	Version          int               `json:"version"`
	TerraformVersion string            `json:"terraform_version"`
	Serial           int               `json:"serial"`
	Lineage          string            `json:"lineage"`
	Outputs          map[string]Output `json:"outputs"`
	Resources        []Resource        `json:"resources"`
}

// Output is a root module's output.
type Output struct {
	Value     json.RawMessage `json:"value"`
	Type      json.RawMessage `json:"type"`
	Sensitive bool            `json:"sensitive,omitempty"`
}

// Resource is one block's entry.
type Resource struct {
	Module    string     `json:"module,omitempty"`
	Mode      string     `json:"mode"`
	Type      string     `json:"type"`
	Name      string     `json:"name"`
	Provider  string     `json:"provider"`
	Instances []Instance `json:"instances"`
}

// Instance is one object.
type Instance struct {
	Key                   any             `json:"index_key,omitempty"`
	Status                string          `json:"status,omitempty"`
	Deposed               string          `json:"deposed,omitempty"`
	SchemaVersion         int             `json:"schema_version"`
	Attributes            json.RawMessage `json:"attributes"`
	SensitiveAttributes   json.RawMessage `json:"sensitive_attributes,omitempty"`
	IdentitySchemaVersion int             `json:"identity_schema_version,omitempty"`
	Identity              json.RawMessage `json:"identity,omitempty"`
	Private               []byte          `json:"private,omitempty"`
	Dependencies          []string        `json:"dependencies,omitempty"`
	CreateBeforeDestroy   bool            `json:"create_before_destroy,omitempty"`
}

// Parse reads a state file. No data is an empty state.
func Parse(data []byte) (*File, error) {
	f := &File{Version: 4}
	if len(strings.TrimSpace(string(data))) == 0 {
		return f, nil
	}
	if err := json.Unmarshal(data, f); err != nil {
		return nil, fmt.Errorf("cannot read the state: %w", err)
	}
	if f.Version != 4 {
		return nil, fmt.Errorf("cannot read the state: its version is %d, not 4", f.Version)
	}
	return f, nil
}

// Address returns the address of one of the resource's instances.
func (r *Resource) Address(i *Instance) string {
	address := r.Type + "." + r.Name
	if r.Mode != "managed" {
		address = r.Mode + "." + address
	}
	if r.Module != "" {
		address = r.Module + "." + address
	}
	switch key := i.Key.(type) {
	case string:
		address += fmt.Sprintf("[%s]", strings.NewReplacer("${", "$${", "%{", "%%{").Replace(fmt.Sprintf("%q", key)))
	case float64:
		address += fmt.Sprintf("[%d]", int(key))
	}
	return address
}

// Objects returns each instance's attributes and the rest of its entry, by address.
func (f *File) Objects() (map[string]trace.Object, map[string]trace.Stored) {
	objects, stored := map[string]trace.Object{}, map[string]trace.Stored{}
	for _, r := range f.Resources {
		// The file has deposed objects in the order of their random keys.
		for _, i := range slices.SortedStableFunc(slices.Values(r.Instances), func(a, b Instance) int {
			return strings.Compare(string(a.Attributes), string(b.Attributes))
		}) {
			address := r.Address(&i)
			if i.Deposed != "" {
				address += " (deposed)"
				for n := 2; objects[address] != nil; n++ {
					address = fmt.Sprintf("%s %d (deposed)", r.Address(&i), n)
				}
			}
			objects[address], _ = trace.FromText(i.Attributes).(trace.Object)
			s := trace.Stored{
				Tainted: i.Status == "tainted", SchemaVersion: i.SchemaVersion,
				Private: wire.Private(i.Private), Identity: trace.FromText(i.Identity), Sensitive: i.sensitivePaths(),
			}
			if s.Tainted || s.SchemaVersion != 0 || s.Private != nil || s.Identity != nil || len(s.Sensitive) > 0 {
				stored[address] = s
			}
		}
	}
	return objects, stored
}

func (i *Instance) sensitivePaths() []string {
	var encoded [][]struct{ Value any }
	_ = json.Unmarshal(i.SensitiveAttributes, &encoded) // Old states have none.
	var paths []string
	for _, steps := range encoded {
		var path trace.Path
		for _, step := range steps {
			key := step.Value
			if typed, ok := key.(map[string]any); ok {
				key = typed["value"]
			}
			if index, ok := key.(float64); ok {
				path = append(path, int(index))
			} else if name, ok := key.(string); ok {
				path = append(path, name)
			} else {
				break // An element of a set marks the whole set.
			}
		}
		paths = append(paths, path.String())
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Fill records the state as the outcome of a step.
func (f *File) Fill(step *trace.Step, schemas trace.Schemas) {
	step.State, step.Stored = f.Objects()
	for at, object := range step.State {
		kind, name := addrs.Type(at)
		key := trace.SchemaKey(kind, name)
		schema := cmp.Or(schemas[key], builtin[key])
		wire.ConformValue(unwrap(object, schema), schema)
	}
	step.Outputs = trace.Object{}
	for _, name := range slices.Sorted(maps.Keys(f.Outputs)) {
		step.Outputs[name] = trace.FromText(f.Outputs[name].Value)
		if f.Outputs[name].Sensitive {
			step.SensitiveOutputs = append(step.SensitiveOutputs, name)
		}
	}
}
