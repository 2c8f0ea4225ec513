package serve

import (
	"path/filepath"

	"tfrun/internal/config"
	"tfrun/internal/gosource"
)

// Inputs returns what the build of a project reads. dir is absolute, and cfg is
// nil while the configuration cannot be read.
func Inputs(dir string, cfg *config.Config) []Input {
	resolve := func(name string) string {
		if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(dir, name)
	}
	// A file with the other extension is a problem, which renaming it mends.
	inputs := []Input{{Path: resolve(config.FileName)}, {Path: resolve("tfrun.yml")}}
	if cfg == nil {
		return inputs
	}
	inputs = append(inputs, Input{Path: resolve(cfg.Content)})
	if cfg.Mermaid != "" {
		inputs = append(inputs, Input{Path: resolve(cfg.Mermaid)})
	}
	for _, p := range cfg.Providers {
		if p.Package == "" {
			inputs = append(inputs, Input{Path: resolve(p.Path)})
			continue
		}
		// Other files in a module are left out, since a log of this very command may be one.
		root, _ := gosource.FindModule(resolve(p.Package))
		inputs = append(inputs, Input{Path: root, Suffixes: []string{".go", "go.mod", "go.sum", "go.work"}})
	}
	return inputs
}
