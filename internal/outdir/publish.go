package outdir

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gofrs/flock"

	"tfrun/internal/problem"
)

// What tfrun keeps in the directory beside the site.
const (
	reserved  = ".tfrun-"
	listName  = reserved + "files"
	lockName  = reserved + "lock"
	stageName = reserved + "stage"
)

// Publish makes out hold files, whose paths have forward slashes, and no other
// file that tfrun wrote. Files that are as they should be are left untouched.
//
// All that takes space is written aside before the first file is replaced, so a
// full disk leaves the old site. What follows is renames, pages after what they
// need, and then deletions: a process killed among those leaves every page whole.
func Publish(out string, files map[string][]byte) error {
	if err := publish(out, files); err != nil {
		if problem.In(err) != nil {
			return err
		}
		return fmt.Errorf("writing the site to %s: %w", out, err)
	}
	return nil
}

func publish(out string, files map[string][]byte) error {
	if err := usable(resolve(out), out); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(out, lockName), flock.SetPermissions(0o644))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	// No link in the directory leads a Root out of it.
	root, err := os.OpenRoot(out)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.RemoveAll(stageName); err != nil {
		return err
	}

	u := update{root: root, out: out, files: files, written: readList(root)}
	if err := u.plan(); err != nil {
		return err
	}
	if len(u.changed) == 0 && slices.Equal(u.written, u.names) {
		return nil
	}
	if err = u.stage(); err == nil {
		err = u.commit()
	}
	return errors.Join(err, root.RemoveAll(stageName))
}

// update is one change of the directory. Its lists are of paths.
type update struct {
	root  *os.Root
	out   string
	files map[string][]byte
	// written is what earlier builds wrote, and names what this one does. Both are sorted.
	written, names []string
	changed, stale []string
}

func (u *update) ours(name string) bool {
	_, found := slices.BinarySearch(u.written, name)
	return found
}

func (u *update) plan() error {
	u.names = slices.Sorted(maps.Keys(u.files))
	var problems problem.List
	var pages []string
	for _, name := range u.names {
		if !valid(name) {
			problems.Add("", 0, "the site cannot hold a file named %q", name)
			continue
		}
		if old, err := u.root.ReadFile(name); err == nil && bytes.Equal(old, u.files[name]) {
			continue
		}
		if other := u.obstacle(name); other != "" {
			problems.Add("", 0, "%s is in the way of the site's %s, and tfrun did not write it; move or delete it",
				filepath.Join(u.out, other), name)
		} else if path.Ext(name) == ".html" {
			pages = append(pages, name)
		} else {
			u.changed = append(u.changed, name)
		}
	}
	u.changed = append(u.changed, pages...)
	for _, name := range u.written {
		if _, wanted := u.files[name]; !wanted {
			u.stale = append(u.stale, name)
		}
	}
	return problems.Err()
}

// obstacle returns a file of the user's that would have to go for name to be written.
func (u *update) obstacle(name string) (other string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := u.root.Lstat(dir); err == nil && !info.IsDir() && !u.ours(dir) {
			return dir
		}
	}
	if info, err := u.root.Lstat(name); err != nil || !info.IsDir() {
		if err == nil && !u.ours(name) {
			return name
		}
		return ""
	}
	_ = fs.WalkDir(u.root.FS(), name, func(at string, entry fs.DirEntry, err error) error { // The callback returns no error.
		if err != nil || !entry.IsDir() && !u.ours(at) {
			other = at
		}
		return nil
	})
	return other
}

func staged(n int) string { return path.Join(stageName, strconv.Itoa(n)) }

// stage writes the changed files aside, and two lists: one that covers both the
// old and the new site, for the time between, and the final one.
func (u *update) stage() error {
	if err := u.root.Mkdir(stageName, 0o755); err != nil {
		return err
	}
	for n, name := range u.changed {
		if err := u.root.WriteFile(staged(n), u.files[name], 0o644); err != nil {
			return err
		}
	}
	return errors.Join(
		writeList(u.root, stageName+"/between", slices.Concat(u.names, u.stale)),
		writeList(u.root, stageName+"/final", u.names),
	)
}

func (u *update) commit() error {
	if err := u.root.Rename(stageName+"/between", listName); err != nil {
		return err
	}
	// Directories take space too. One that fails here has an old file in its way.
	for _, name := range u.changed {
		if err := u.root.MkdirAll(path.Dir(name), 0o755); err != nil {
			if err := errors.Join(u.clear(name), u.root.MkdirAll(path.Dir(name), 0o755)); err != nil {
				return err
			}
		}
	}
	for n, name := range u.changed {
		if err := u.root.Rename(staged(n), name); err != nil {
			if err := errors.Join(u.clear(name), u.root.MkdirAll(path.Dir(name), 0o755), u.root.Rename(staged(n), name)); err != nil {
				return err
			}
		}
	}
	for _, name := range u.stale {
		if err := u.remove(name); err != nil {
			return err
		}
	}
	return u.root.Rename(stageName+"/final", listName)
}

// clear removes the stale files that lie above or below name.
func (u *update) clear(name string) (err error) {
	for _, old := range u.stale {
		if strings.HasPrefix(name, old+"/") || strings.HasPrefix(old, name+"/") {
			err = errors.Join(err, u.remove(old))
		}
	}
	return err
}

// remove deletes a stale file, and the directories that this leaves empty.
func (u *update) remove(name string) error {
	info, err := u.root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() || u.renamed(name, info) {
		return nil //nolint:nilerr // It is gone, or no longer what tfrun wrote.
	}
	if err := u.root.Remove(name); err != nil {
		return err
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := u.root.Lstat(dir); err != nil || !info.IsDir() || u.root.Remove(dir) != nil {
			break
		}
	}
	return nil //nolint:nilerr // A directory that is not empty stays.
}

// renamed reports whether a stale name is also that of a wanted file, as it is
// after a change of case on a file system that ignores case.
func (u *update) renamed(stale string, info fs.FileInfo) bool {
	return slices.ContainsFunc(u.names, func(name string) bool {
		if !strings.EqualFold(name, stale) {
			return false
		}
		other, err := u.root.Lstat(name)
		return err == nil && os.SameFile(info, other)
	})
}

func valid(name string) bool {
	return fs.ValidPath(name) && name != "." && filepath.IsLocal(name) && !strings.HasPrefix(name, reserved)
}

// readList returns the files that tfrun wrote. A damaged list names none.
func readList(root *os.Root) []string {
	var names []string
	if data, err := root.ReadFile(listName); err != nil || json.Unmarshal(data, &names) != nil {
		return nil
	}
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return !valid(name) })
}

func writeList(root *os.Root, name string, names []string) error {
	data, err := json.MarshalIndent(names, "", "")
	if err != nil {
		return err
	}
	return root.WriteFile(name, append(data, '\n'), 0o644)
}
