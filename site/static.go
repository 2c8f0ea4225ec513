package site

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tfrun/internal/compare"
	"tfrun/internal/config"
	"tfrun/internal/page"
)

// copyStatic adds the files that lie beside the pages, such as images.
func (b *builder) copyStatic() error {
	dir := b.inProject(b.Config.Content)
	// A root keeps a symbolic link from publishing what lies elsewhere.
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case private(entry.Name()) || filepath.Join(dir, name) == b.inProject(b.Config.Out):
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case entry.IsDir() || page.IsPage(name):
			return nil
		}
		if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
			b.Warn(fmt.Sprintf("%s is not published: it is no plain file inside %s", path.Join(b.Config.Content, name), b.Config.Content))
			return nil //nolint:nilerr // A link to it is reported as broken.
		}
		b.static[name] = true
		b.files[name], err = root.ReadFile(name)
		return err
	})
}

// private reports whether a file or directory is never published.
func private(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		path.Ext(name) == ".snap" || path.Ext(name) == compare.Extension ||
		strings.Contains(name, ".tfstate") || name == config.FileName || name == "node_modules"
}

// inProject resolves a path of the configuration.
func (b *builder) inProject(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(b.Dir, name)
	}
	if abs, err := filepath.Abs(name); err == nil {
		return abs
	}
	return name
}
