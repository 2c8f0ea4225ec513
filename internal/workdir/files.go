package workdir

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// modulesFile is where init lists the modules, below the default data directory.
const modulesFile = ".terraform/modules/modules.json"

// Files returns the configuration and variable files of the root module and of
// every module that it calls, and the given variable files, keyed by their paths
// from the directory. What cannot be read is left out: Terraform will say so.
func (d Dir) Files(varFiles []string) map[string]string {
	files := map[string]string{}
	add := func(name string) {
		if data, err := os.ReadFile(d.resolve(filepath.FromSlash(name))); err == nil {
			files[name] = string(data)
		}
	}
	dirs := []string{"."}
	if data, err := os.ReadFile(filepath.Join(d.dataDir(), "modules", "modules.json")); err == nil {
		files[modulesFile] = string(data)
		var manifest struct{ Modules []struct{ Dir string } }
		_ = json.Unmarshal(data, &manifest)
		for _, module := range manifest.Modules {
			dirs = append(dirs, module.Dir)
		}
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(d.resolve(filepath.FromSlash(dir)))
		for _, entry := range entries {
			if slices.Contains([]string{".tf", ".tofu", ".tfvars"}, path.Ext(strings.TrimSuffix(entry.Name(), ".json"))) {
				add(path.Join(dir, entry.Name()))
			}
		}
	}
	for _, name := range varFiles {
		add(name)
	}
	return files
}
