// Package outdir writes a site into its directory, and harms nothing else.
//
// A list in the directory names the files that tfrun wrote. Only those are ever
// replaced or deleted, and a directory that has files but no list is refused.
package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tfrun/internal/problem"
)

// Check refuses a directory that cannot take the site. contentDir and out are
// relative to projectDir unless absolute, and out need not exist.
func Check(projectDir, contentDir, out string) error {
	abs := func(dir string) string {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(projectDir, dir)
		}
		return resolve(dir)
	}
	project, content, dir := abs("."), abs(contentDir), abs(out)
	var reason string
	switch {
	case within(project, dir) && within(dir, project):
		reason = "is the project's own directory"
	case within(project, dir):
		reason = "holds the project"
	case within(content, dir):
		reason = "holds the pages"
	case within(dir, content):
		reason = "lies among the pages, in " + contentDir
	default:
		return usable(dir, out)
	}
	return refusal(out, reason)
}

func refusal(out, reason string) error {
	return problem.Usage("cannot write the site to %q: it %s; name a new or empty directory with --out, or with out in tfrun.yaml", out, reason)
}

// usable accepts a directory that is absent, empty or tfrun's.
func usable(dir, name string) error {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Lstat(at); err != nil {
			continue
		}
		if info, err := os.Stat(at); err != nil || !info.IsDir() {
			return refusal(name, "is no directory and cannot become one")
		}
		break
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// The lock comes first, so a first build that was killed has left that at least.
	ours := func(e fs.DirEntry) bool { return e.Name() == listName || e.Name() == lockName }
	if len(entries) > 0 && !slices.ContainsFunc(entries, ours) {
		return refusal(name, "holds files that tfrun did not write, such as "+entries[0].Name())
	}
	return nil
}

// resolve makes a path absolute and follows the links in the part that exists.
func resolve(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// within reports whether path is dir or lies in it. It asks the file system,
// which may ignore case.
func within(path, dir string) bool {
	want, wantErr := os.Stat(dir)
	for {
		if got, err := os.Stat(path); path == dir || err == nil && wantErr == nil && os.SameFile(got, want) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
		path = filepath.Dir(path)
	}
}
