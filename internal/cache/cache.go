// Package cache is a disposable store of bytes in the user's cache directory.
//
// An entry is right only if its key covers every input of its value. For a
// scenario's trace those are its steps, its files, its providers, the engine,
// the options that reach a run, and the tool itself; scenarioKey in package
// project builds that key, and a test changes each input in turn.
//
// Entries are replaced whole and carry a checksum, so concurrent writers, a
// crash or a damaged disk cost a recomputation and nothing else. No secret may
// be stored: traces are masked first.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// Dir returns tfrun's cache directory: $TFRUN_CACHE, or tfrun in the user's.
func Dir() (string, error) {
	if dir := os.Getenv("TFRUN_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache directory: %w; name one in TFRUN_CACHE", err)
	}
	return filepath.Join(dir, "tfrun"), nil
}

// Store is one directory of entries. The zero Store holds nothing.
type Store struct{ Dir string }

// Key hashes the inputs of a value. No two lists of parts give the same key.
func Key(parts ...string) string {
	h := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(h, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(h.Sum(nil))
}

func (s Store) path(key string) string { return filepath.Join(s.Dir, key[:2], key[2:]) }

// Get returns the value stored under a Key, unless it is missing or damaged.
func (s Store) Get(key string) ([]byte, bool) {
	if s.Dir == "" {
		return nil, false
	}
	data, err := os.ReadFile(s.path(key))
	if err != nil || len(data) < sha256.Size {
		return nil, false
	}
	sum := sha256.Sum256(data[sha256.Size:])
	if !bytes.Equal(sum[:], data[:sha256.Size]) {
		return nil, false
	}
	return data[sha256.Size:], true
}

// Put stores a value. A failure is not reported: the next Get misses.
func (s Store) Put(key string, value []byte) {
	path := s.path(key)
	if s.Dir == "" || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	f, err := os.CreateTemp(filepath.Dir(path), "tmp")
	if err != nil {
		return
	}
	sum := sha256.Sum256(value)
	_, err = f.Write(append(sum[:], value...))
	if f.Close() != nil || err != nil || os.Rename(f.Name(), path) != nil {
		_ = os.Remove(f.Name())
	}
}

// Stamp identifies the present content of a file without reading it.
func Stamp(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return Key(path, fmt.Sprint(info.Size(), info.ModTime().UnixNano())), nil
}

// Hash returns the hash of a file's content, which it remembers by Stamp.
func (s Store) Hash(path string) (string, error) {
	stamp, err := Stamp(path)
	if err != nil {
		return "", err
	}
	key := Key("hash", stamp)
	if hash, ok := s.Get(key); ok {
		return string(hash), nil
	}
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return "", err
	}
	hash := hex.EncodeToString(h.Sum(nil))
	s.Put(key, []byte(hash))
	return hash, nil
}

// Tool identifies the running build of tfrun, for the key of anything that its
// code computes.
var Tool = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	return Store{filepath.Join(dir, "files")}.Hash(path)
})
