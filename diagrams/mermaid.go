package diagrams

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"tfrun/internal/atomicfile"
)

// The pinned release of Mermaid. Node and the browser run the same one file.
const (
	version          = "13.0.0"
	tarballIntegrity = "sha512-0Uk8PJOpT+swi1Pl+tuja0rpeBFNpC8KXNQwFqyBvggxR3ywmM6fA4JJDSJCTjFvPHSjlly7dsuedjHZR4GGIQ=="

	// ScriptURL is where a browser gets Mermaid when the build could not draw.
	ScriptURL = "https://cdn.jsdelivr.net/npm/mermaid@" + version + "/dist/mermaid.min.js"
	// ScriptIntegrity is the integrity attribute that goes with ScriptURL.
	ScriptIntegrity = "sha384-TxQHtmX41zT7+Usuq2Lc2q3Scx8O5jnvSSzQp9Gc4i6ikEsihcZ8gi3eLehP3b5F"
)

// failedFetches holds the last failure for each path, so that a process that
// builds at every save does not wait for an absent network each time.
var failedFetches sync.Map

type failedFetch struct {
	err error
	at  time.Time
}

// library returns the path of mermaid.min.js in the cache, and fetches it if it
// is missing or damaged. Two processes may both fetch it: they rename the same
// bytes into place.
func library(ctx context.Context, cacheDir string) (string, error) {
	path, err := filepath.Abs(filepath.Join(cacheDir, "mermaid", "mermaid-"+version+".min.cjs"))
	if err != nil {
		return "", err
	}
	if data, err := os.ReadFile(path); err == nil && intact(data, ScriptIntegrity) {
		return path, nil
	}
	last, _ := failedFetches.Load(path)
	if last, ok := last.(failedFetch); ok && time.Since(last.at) < time.Minute {
		return "", last.err
	}
	data, err := fetch(ctx)
	if err != nil {
		if ctx.Err() == nil {
			failedFetches.Store(path, failedFetch{err, time.Now()})
		}
		return "", err
	}
	return path, atomicfile.Write(path, data, 0o644)
}

// fetch leaves the download to npm, which knows the user's registry and proxy.
func fetch(ctx context.Context) ([]byte, error) {
	npm, err := exec.LookPath("npm")
	if err != nil {
		return nil, fmt.Errorf("npm, which fetches Mermaid %s, is not on PATH", version)
	}
	dir, err := os.MkdirTemp("", "tfrun-mermaid-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cmd := exec.CommandContext(ctx, npm, "pack", "mermaid@"+version, "--ignore-scripts", "--prefer-offline",
		"--loglevel=error", "--no-update-notifier", "--fetch-retries=0", "--fetch-timeout=60000")
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	// npm turns on Node's compile cache, which would outlive it in the temporary directory.
	cmd.Env = append(os.Environ(), "NODE_DISABLE_COMPILE_CACHE=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm could not fetch Mermaid %s: %s", version, firstLine(out, err))
	}
	tarball, err := os.ReadFile(filepath.Join(dir, "mermaid-"+version+".tgz"))
	if err != nil {
		return nil, err
	}
	if !intact(tarball, tarballIntegrity) {
		return nil, fmt.Errorf("what npm fetched as Mermaid %s does not have the pinned integrity hash", version)
	}
	return extract(tarball, "package/dist/mermaid.min.js")
}

func extract(tarball []byte, name string) ([]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(tarball))
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(unzipped); ; {
		header, err := archive.Next()
		if err != nil {
			return nil, fmt.Errorf("looking for %s: %w", name, err)
		}
		if header.Name == name {
			return io.ReadAll(archive)
		}
	}
}

// intact checks data against a hash in the form of Subresource Integrity.
func intact(data []byte, integrity string) bool {
	algorithm, want, _ := strings.Cut(integrity, "-")
	hash := sha512.New()
	if algorithm == "sha384" {
		hash = sha512.New384()
	}
	hash.Write(data)
	return base64.StdEncoding.EncodeToString(hash.Sum(nil)) == want
}

// firstLine returns what a failed program said first, or else how it ended.
func firstLine(output []byte, err error) string {
	if line, _, _ := strings.Cut(strings.TrimSpace(string(output)), "\n"); line != "" {
		return shorten(line, 200)
	}
	return err.Error()
}
