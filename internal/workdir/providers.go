// Package workdir reads a user's own Terraform directory: which provider
// binaries Terraform would start there, and its configuration. It writes nothing.
package workdir

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	hcl1 "github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsimple"

	"tfrun/internal/host"
)

// Dir is a Terraform working directory.
type Dir struct {
	Path string
	// OpenTofu selects that engine's registry and CLI configuration.
	OpenTofu bool
}

func (d Dir) resolve(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.Path, name)
}

func (d Dir) dataDir() string { return d.resolve(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")) }

// Providers returns the providers that init installed, or that dev_overrides
// put in their place, sorted by source. Their binaries may be missing.
func (d Dir) Providers() ([]*host.Program, error) {
	dirs, err := d.installed()
	if err != nil {
		return nil, err
	}
	overrides, err := d.devOverrides()
	if err != nil {
		return nil, err
	}
	maps.Copy(dirs, overrides)

	var programs []*host.Program
	taken := map[string]bool{}
	for _, source := range slices.Sorted(maps.Keys(dirs)) {
		p := &host.Program{Name: path.Base(source), Source: source, Path: executable(dirs[source], path.Base(source))}
		if taken[p.Name] {
			p.Name = source
		}
		taken[p.Name], programs = true, append(programs, p)
	}
	return programs, nil
}

// executable picks the file in a provider's package as Terraform does.
func executable(dir, name string) string {
	entries, _ := os.ReadDir(dir) // No directory is no binary.
	for _, entry := range entries {
		rest, ok := strings.CutPrefix(entry.Name(), "terraform-provider-"+name)
		if ok && !entry.IsDir() && (rest == "" || rest[0] == '_' || rest[0] == '.') {
			return filepath.Join(dir, entry.Name())
		}
	}
	return filepath.Join(dir, "terraform-provider-"+name)
}

// installed maps each provider of the lock file to its package's directory.
func (d Dir) installed() (map[string]string, error) {
	dirs := map[string]string{}
	name := d.resolve(".terraform.lock.hcl")
	data, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		return dirs, nil
	}
	var lock struct {
		Providers []struct {
			Source  string   `hcl:"source,label"`
			Version string   `hcl:"version"`
			Rest    hcl.Body `hcl:",remain"`
		} `hcl:"provider,block"`
		Rest hcl.Body `hcl:",remain"`
	}
	if err == nil {
		err = hclsimple.Decode(name, data, nil, &lock)
	}
	for _, p := range lock.Providers {
		// The engine may be built for another architecture than tfrun.
		versions := filepath.Join(d.dataDir(), "providers", filepath.FromSlash(p.Source), p.Version)
		dirs[p.Source] = filepath.Join(versions, runtime.GOOS+"_"+runtime.GOARCH)
		if platforms, _ := os.ReadDir(versions); len(platforms) == 1 {
			dirs[p.Source] = filepath.Join(versions, platforms[0].Name())
		}
	}
	return dirs, err
}

func (d Dir) devOverrides() (map[string]string, error) {
	overrides := map[string]string{}
	name := d.cliConfig()
	data, err := os.ReadFile(name)
	if err != nil {
		return overrides, nil //nolint:nilerr // Terraform goes on without a CLI configuration too.
	}
	file, err := hcl1.ParseBytes(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for _, installation := range objects(file.Node, "provider_installation") {
		for _, block := range objects(installation, "dev_overrides") {
			var dirs map[string]string
			if err := hcl1.DecodeObject(&dirs, block); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			for source, dir := range dirs {
				overrides[d.fullSource(source)] = d.resolve(filepath.Clean(dir))
			}
		}
	}
	return overrides, nil
}

func objects(parent ast.Node, name string) []ast.Node {
	if object, ok := parent.(*ast.ObjectType); ok {
		parent = object.List
	}
	var found []ast.Node
	if list, ok := parent.(*ast.ObjectList); ok {
		for _, item := range list.Filter(name).Items {
			found = append(found, item.Val)
		}
	}
	return found
}

func (d Dir) cliConfig() string {
	if name := cmp.Or(os.Getenv("TF_CLI_CONFIG_FILE"), os.Getenv("TERRAFORM_CONFIG")); name != "" {
		return name
	}
	home, _ := os.UserHomeDir() // Without one, no such file exists.
	tofu, terraform := []string{filepath.Join(home, ".tofurc")}, filepath.Join(home, ".terraformrc")
	if xdg := os.Getenv("XDG_CONFIG_HOME"); xdg != "" {
		tofu = append(tofu, filepath.Join(xdg, "opentofu", "tofurc"))
	}
	if runtime.GOOS == "windows" {
		tofu, terraform = []string{filepath.Join(os.Getenv("APPDATA"), "tofu.rc")}, filepath.Join(os.Getenv("APPDATA"), "terraform.rc")
	}
	for _, name := range tofu {
		if _, err := os.Stat(name); err == nil && d.OpenTofu {
			return name
		}
	}
	return terraform
}

func (d Dir) fullSource(source string) string {
	if !strings.Contains(source, "/") {
		source = "hashicorp/" + source
	}
	if strings.Count(source, "/") == 1 {
		source = map[bool]string{false: "registry.terraform.io/", true: "registry.opentofu.org/"}[d.OpenTofu] + source
	}
	return strings.ToLower(source)
}
