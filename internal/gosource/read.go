package gosource

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// readTree reads every package in fsys, and names its files below root.
func readTree(fsys fs.FS, root string) *table {
	t := newTable()
	_ = fs.WalkDir(fsys, ".", func(dir string, entry fs.DirEntry, err error) error { // The callback returns no error.
		if err == nil && entry.IsDir() {
			t.readPackage(fsys, dir, root)
		}
		return nil
	})
	return t
}

// readProgram reads the package in dir, and those of its module that it
// imports, directly or not: a provider's main package holds almost nothing.
func readProgram(dir string) *table {
	root, module := FindModule(dir)
	start, _ := filepath.Rel(root, dir) // The root is a parent of dir.
	t, fsys := newTable(), os.DirFS(root)
	queue := []string{filepath.ToSlash(start)}
	seen := map[string]bool{queue[0]: true}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, imported := range t.readPackage(fsys, queue[0], "") {
			rest, inside := strings.CutPrefix(imported+"/", module+"/")
			if next := path.Clean(rest); inside && !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return t
}

// packageDir returns the directory of a package, which is named by that or by
// an import path in the project's module.
func packageDir(projectDir, pkg string) string {
	root, module := FindModule(projectDir)
	if rest, inside := strings.CutPrefix(pkg+"/", module+"/"); inside && module != "" {
		return filepath.Join(root, rest)
	}
	if filepath.IsAbs(pkg) {
		return pkg
	}
	return filepath.Join(projectDir, pkg)
}

// FindModule returns the root and the path of the module that holds dir, or dir
// and no path if none does.
func FindModule(dir string) (root, module string) {
	for root = dir; ; root = filepath.Dir(root) {
		if data, err := os.ReadFile(filepath.Join(root, "go.mod")); err == nil {
			return root, modfile.ModulePath(data)
		}
		if filepath.Dir(root) == root {
			return dir, ""
		}
	}
}

// readPackage adds the files of one directory, and returns what they import.
func (t *table) readPackage(fsys fs.FS, dir, root string) (imports []string) {
	entries, _ := fs.ReadDir(fsys, dir) // What cannot be read declares nothing.
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name[0] == '.' || name[0] == '_' {
			continue
		}
		if src, err := fs.ReadFile(fsys, path.Join(dir, name)); err == nil {
			imports = append(imports, t.add(path.Join(root, dir, name), string(src))...)
		}
	}
	return imports
}
