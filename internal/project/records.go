package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"tfrun/internal/atomicfile"
	"tfrun/internal/compare"
	"tfrun/internal/engine"
	"tfrun/internal/problem"
	"tfrun/internal/snapshot"
)

// recordKind is a kind of file that tfrun keeps beside a page.
type recordKind struct {
	extension, name string
	// ours reports whether tfrun wrote a file.
	ours func(data []byte) bool
}

var (
	snapshots = recordKind{".snap", "a snapshot", func(data []byte) bool {
		_, err := snapshot.Decode(data)
		return err == nil
	}}
	differences = recordKind{compare.Extension, "recorded differences", compare.Written}
)

// recordingEngine refuses to record with any engine but the pinned one.
func (p *Project) recordingEngine(e engine.Engine) error {
	if pinned := engine.Parse(p.Config.Engine); p.Config.Engine != "" && e.Engine != pinned {
		return problem.Usage("behaviour is recorded with %s, which tfrun.yaml pins, but %s is %s", pinned.Title(), e.Path, e.Title())
	}
	return nil
}

// readRecord returns nil for a file that does not exist.
func (p *Project) readRecord(file string) ([]byte, error) {
	data, err := os.ReadFile(p.Path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// sameRecord ignores the line endings of the checkout.
func sameRecord(data, stored []byte) bool {
	return bytes.Equal(data, bytes.ReplaceAll(stored, []byte("\r\n"), []byte("\n")))
}

func (p *Project) writeRecord(file string, data []byte, outcome *Outcome) error {
	if err := atomicfile.Write(p.Path(file), data, 0o644); err != nil {
		return fmt.Errorf("%s is unchanged: %w", file, err)
	}
	outcome.Written = append(outcome.Written, file)
	return nil
}

// removeRecord deletes a file only if tfrun wrote it.
func (p *Project) removeRecord(kind recordKind, file string, outcome *Outcome) error {
	data, err := os.ReadFile(p.Path(file))
	if err != nil {
		return err
	}
	if !kind.ours(data) {
		return problem.At(file, 0, "belongs to no step, but is left alone because it does not read as %s; remove or rename it", kind.name)
	}
	if err := os.Remove(p.Path(file)); err != nil {
		return err
	}
	outcome.Removed = append(outcome.Removed, file)
	return nil
}

// orphans returns the chosen files of a kind that belong to no page with steps.
func (p *Project) orphans(kind recordKind, s Selection) ([]string, error) {
	owned := map[string]bool{}
	for _, pg := range s.All {
		owned[stem(pg.Path)] = len(pg.Steps) > 0
	}
	var orphans []string
	content := p.Path(p.Config.Content)
	err := fs.WalkDir(os.DirFS(content), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != kind.extension:
			return nil
		}
		relative, err := filepath.Rel(p.Dir, filepath.Join(content, name))
		if file := filepath.ToSlash(relative); !owned[stem(file)] && s.Covers(file) {
			orphans = append(orphans, file)
		}
		return err
	})
	return orphans, err
}
