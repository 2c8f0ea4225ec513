package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Input is a file, or a directory with all below it, that a build reads. It
// need not exist yet.
type Input struct {
	// Path is absolute.
	Path string
	// Suffixes limits a directory to the files whose names end in one of them.
	Suffixes []string
}

// A save is several events, and a checkout thousands. A build starts when they
// have paused for quiet, or have gone on for patience.
const (
	quiet    = 10 * time.Millisecond
	patience = time.Second
)

// watcher watches directories and never files: an editor that saves by rename
// makes a new file each time.
type watcher struct {
	events  *fsnotify.Watcher
	changed chan struct{}

	mu     sync.Mutex
	inputs []Input
	dirs   map[string]bool
}

func newWatcher() (*watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	w := &watcher{events: events, changed: make(chan struct{}, 1)}
	go w.listen()
	return w, nil
}

func (w *watcher) close() { _ = w.events.Close() } // Nothing was written.

func (w *watcher) listen() {
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if !w.matters(event) {
				continue
			}
		case _, open := <-w.events.Errors:
			// Events were lost, and any of them may have mattered.
			if !open {
				return
			}
		}
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

// wait returns after a change since the last wait, or when ctx ends.
func (w *watcher) wait(ctx context.Context) {
	select {
	case <-ctx.Done():
		return
	case <-w.changed:
	}
	for limit := time.After(patience); ; {
		select {
		case <-w.changed:
		case <-time.After(quiet):
			return
		case <-limit:
			return
		}
	}
}

func (w *watcher) matters(event fsnotify.Event) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	name := filepath.Clean(event.Name)
	return slices.ContainsFunc(w.inputs, func(in Input) bool {
		switch {
		case name == in.Path:
			// A binary that was just written may only now become executable.
			return true
		case event.Op == fsnotify.Chmod:
			return false
		case below(in.Path, name):
			return !event.Has(fsnotify.Write)
		case !below(name, in.Path) || ignored(filepath.Base(name)):
			return false
		}
		return in.wants(name) || !event.Has(fsnotify.Write) && (w.dirs[name] || isDir(name))
	})
}

func (in Input) wants(name string) bool {
	return in.Suffixes == nil || slices.ContainsFunc(in.Suffixes, func(s string) bool { return strings.HasSuffix(name, s) })
}

func below(path, dir string) bool {
	return strings.HasPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator))+string(filepath.Separator))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// ignored reports whether a name is hidden or an editor's own. Vim probes a
// directory with a file named 4913.
func ignored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		name == "4913" || name == "node_modules"
}

// watch replaces what is watched.
func (w *watcher) watch(inputs []Input) error {
	scan := scan{events: w.events, dirs: map[string]bool{}, walked: map[string]bool{}}
	// Events wait until it is known which of them matter.
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, in := range inputs {
		scan.input(in)
	}
	for dir := range w.dirs {
		if !scan.dirs[dir] {
			_ = w.events.Remove(dir) // A directory that is gone has lost its watch already.
		}
	}
	w.inputs, w.dirs = scan.inputs, scan.dirs
	return scan.err
}

// scan adds the watches of inputs. It names everything by its real path, since
// a directory that is reached in two ways reports its events under one name.
type scan struct {
	events       *fsnotify.Watcher
	inputs       []Input
	dirs, walked map[string]bool
	err          error
}

func (s *scan) input(in Input) {
	// The nearest parent that exists sees the input come, go and be replaced.
	parent, rest := filepath.Dir(in.Path), filepath.Base(in.Path)
	for !isDir(parent) && parent != filepath.Dir(parent) {
		parent, rest = filepath.Dir(parent), filepath.Join(filepath.Base(parent), rest)
	}
	if target, err := filepath.EvalSymlinks(parent); err == nil {
		parent = target
	}
	in.Path = filepath.Join(parent, rest)
	key := in.Path + "\x00" + strings.Join(in.Suffixes, "\x00")
	if s.walked[key] {
		return
	}
	s.walked[key], s.inputs = true, append(s.inputs, in)
	s.add(parent)
	_ = filepath.WalkDir(in.Path, func(path string, entry fs.DirEntry, err error) error { // It only ever skips.
		switch {
		case err != nil: // What cannot be read is for the build to report.
		case path != in.Path && ignored(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			s.add(path)
		case entry.Type()&fs.ModeSymlink != 0:
			if target, err := filepath.EvalSymlinks(path); err == nil && (path == in.Path || in.Suffixes == nil) {
				s.input(Input{target, in.Suffixes})
			}
		}
		return nil //nolint:nilerr // The walk goes on past what cannot be read.
	})
}

func (s *scan) add(dir string) {
	if s.dirs[dir] {
		return
	}
	s.dirs[dir] = true
	switch err := s.events.Add(dir); {
	case err == nil, errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
	case errors.Is(err, syscall.ENOSPC):
		s.err = fmt.Errorf("cannot watch %s: the system's limit is reached; raise fs.inotify.max_user_watches", dir)
	default:
		s.err = fmt.Errorf("cannot watch %s: %w", dir, err)
	}
}
