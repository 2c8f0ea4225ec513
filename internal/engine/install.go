package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hc-install/product"
	"github.com/hashicorp/hc-install/releases"

	"tfrun/internal/trace"
)

// install fetches an engine into a directory of its own and moves only the
// finished binary into the cache, so that two installs at once or a killed one
// leave nothing half made.
func (f Finder) install(ctx context.Context, want trace.Engine) (Engine, error) {
	target := f.cachedPath(want)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return Engine{}, err
	}
	work, err := os.MkdirTemp(filepath.Dir(target), "installing-")
	if err != nil {
		return Engine{}, err
	}
	defer os.RemoveAll(work)
	if f.Notify != nil {
		f.Notify("installing " + want.Title())
	}

	var failures []error
	for _, fetch := range []func(context.Context, trace.Engine, string) (string, error){fromCondaForge, f.fromReleases} {
		binary, err := fetch(ctx, want, work)
		if errors.Is(err, exec.ErrNotFound) {
			continue
		}
		if err == nil {
			err = os.Rename(binary, target)
		}
		if err != nil {
			failures = append(failures, err)
			continue
		}
		e, err := f.At(ctx, target)
		if err == nil && e.Engine != want {
			err = fmt.Errorf("the download is %s", e.Title())
		}
		return e, err
	}
	return Engine{}, errors.Join(failures...)
}

func fromCondaForge(ctx context.Context, want trace.Engine, work string) (string, error) {
	prefix := filepath.Join(work, "conda")
	// The engines are single binaries; a copy keeps this one apart from micromamba's own cache.
	out, err := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--no-deps", "--always-copy",
		"--override-channels", "--channel", "conda-forge", "--prefix", prefix, want.Name+"=="+want.Version).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("micromamba: %w: %s", err, strings.Join(strings.Fields(string(out)), " "))
	}
	for _, dir := range []string{"bin", "Library/bin"} {
		path := filepath.Join(prefix, dir, binaryName(want.Name))
		if _, err := os.Stat(path); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("micromamba: the package holds no %s", binaryName(want.Name))
}

// fromReleases downloads from HashiCorp and verifies the signed checksum.
func (f Finder) fromReleases(ctx context.Context, want trace.Engine, work string) (string, error) {
	if want.Name != "terraform" {
		return "", errors.New("tfrun installs OpenTofu only with micromamba; install that, or put tofu on PATH: https://opentofu.org/docs/intro/install/")
	}
	v, err := version.NewVersion(want.Version)
	if err != nil {
		return "", err
	}
	release := releases.ExactVersion{
		Product: product.Terraform, Version: v, InstallDir: work, Timeout: 10 * time.Minute,
		ApiBaseURL: f.releasesURL, ArmoredPublicKey: f.releasesKey,
	}
	path, err := release.Install(ctx)
	if err != nil {
		return "", fmt.Errorf("download: %w", err)
	}
	return path, nil
}
