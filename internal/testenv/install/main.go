// Command install fetches what optional tests run into tfrun's cache: "engines",
// "providers" or "aws".
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"tfrun/internal/cache"
	"tfrun/internal/config"
	"tfrun/internal/engine"
	"tfrun/internal/testenv"
)

var released = map[string][][2]string{
	"providers": {{"random", "3.9.0"}, {"random", "3.1.0"}, {"time", "0.14.0"}, {"local", "2.9.0"}},
	"aws":       {{"aws", testenv.AWSVersion}},
}

func main() {
	for _, what := range os.Args[1:] {
		if err := install(what); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

func install(what string) error {
	cacheDir, err := cache.Dir()
	if err != nil {
		return err
	}
	if what == "engines" {
		return installEngines(cacheDir)
	}
	if released[what] == nil {
		return fmt.Errorf("cannot install %q", what)
	}
	for _, p := range released[what] {
		prefix := filepath.Join(cacheDir, "released", p[0]+"-"+p[1])
		if _, err := os.Stat(filepath.Join(prefix, "plugins")); err == nil {
			continue
		}
		fmt.Println("installing the provider", p[0], p[1])
		cmd := exec.Command("micromamba", "create", "--yes", "--quiet", "--no-deps", "--override-channels",
			"--channel", "conda-forge", "--prefix", prefix, "terraform-provider-"+p[0]+"=="+p[1])
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	return nil
}

func installEngines(cacheDir string) error {
	cfg, err := config.Load(testenv.Root())
	if err != nil {
		return err
	}
	finder := engine.Finder{CacheDir: cacheDir, Notify: func(message string) { fmt.Println(message) }}
	for _, spec := range append(cfg.Compare, cfg.Engine) {
		_, failed := finder.Pinned(context.Background(), engine.Parse(spec))
		err = errors.Join(err, failed)
	}
	return err
}
