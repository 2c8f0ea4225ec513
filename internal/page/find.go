package page

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"tfrun/internal/problem"
	"tfrun/internal/textfile"
)

// Find reads all pages below contentDir, which is relative to projectDir unless
// absolute, in the order of their paths. Beside the problems of all pages it
// returns the pages that have none.
func Find(projectDir, contentDir string) ([]*Page, error) {
	return FindWith(Parse, projectDir, contentDir)
}

// Parser is Parse, or something that gives what it would.
type Parser func(path, slug string, src []byte) (*Page, error)

// FindWith is Find with another Parser, which it calls concurrently.
func FindWith(parse Parser, projectDir, contentDir string) ([]*Page, error) {
	root, prefix, err := locate(projectDir, contentDir)
	if err != nil {
		return nil, err
	}
	type loaded struct {
		page *Page
		err  error
	}
	var all []*loaded
	var loading errgroup.Group
	loading.SetLimit(runtime.GOMAXPROCS(0))
	var problems problem.List
	bySlug := map[string]string{}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && (strings.HasPrefix(path.Base(name), ".") || path.Base(name) == "node_modules")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir() || !IsPage(name):
			return nil
		}
		file, slug := path.Join(prefix, name), slugOf(name)
		// Some file systems ignore case, and one page would overwrite the other.
		if other, taken := bySlug[strings.ToLower(slug)]; taken {
			problems.Add(file, 0, "this page and %s would both be published at /%s; rename one", other, slug)
			return nil
		}
		bySlug[strings.ToLower(slug)] = file

		l := &loaded{}
		all = append(all, l)
		loading.Go(func() error {
			l.page, l.err = load(parse, filepath.Join(root, filepath.FromSlash(name)), file, slug)
			return nil
		})
		return nil
	})
	if err = errors.Join(err, loading.Wait()); err != nil {
		return nil, fmt.Errorf("reading the pages in %s: %w", contentDir, err)
	}
	var pages []*Page
	for _, l := range all {
		switch found := problem.In(l.err); {
		case l.err == nil:
			pages = append(pages, l.page)
		case found == nil:
			return nil, fmt.Errorf("reading the pages in %s: %w", contentDir, l.err)
		default:
			problems = append(problems, found...)
		}
	}
	return pages, problems.Err()
}

// IsPage reports whether a file's name is that of a page.
func IsPage(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".markdown"
}

// locate returns the content directory, and its path relative to the project.
func locate(projectDir, contentDir string) (root, prefix string, err error) {
	if projectDir, err = filepath.Abs(projectDir); err != nil {
		return "", "", err
	}
	if root = contentDir; !filepath.IsAbs(root) {
		root = filepath.Join(projectDir, root)
	}
	if info, err := os.Stat(root); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return "", "", problem.Usage("there is no directory %s to read pages from; set content in tfrun.yaml, or start a project with tfrun init", contentDir)
	}
	prefix, err = filepath.Rel(projectDir, root)
	return root, filepath.ToSlash(prefix), err
}

func slugOf(name string) string {
	dir, base := path.Split(strings.TrimSuffix(name, path.Ext(name)))
	if strings.EqualFold(base, "index") {
		return strings.TrimSuffix(dir, "/")
	}
	return dir + base
}

func load(parse Parser, onDisk, file, slug string) (*Page, error) {
	// Opening a named pipe would wait for ever.
	if info, err := os.Stat(onDisk); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, problem.At(file, 0, "this is neither a file nor a link to one")
	}
	src, err := textfile.Read(onDisk)
	if err != nil {
		return nil, err
	}
	return parse(file, slug, src)
}
