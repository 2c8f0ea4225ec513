package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tfrun/internal/engine"
	"tfrun/internal/statefile"
	"tfrun/internal/tfconfig"
)

// generatedFile holds the required_providers that an author need not write.
const generatedFile = "tfrun_providers.tf"

// workspace is a scenario's temporary directory.
type workspace struct {
	// root holds dir, where Terraform runs, and tfrun's own files beside it.
	root, dir              string
	engineEnv, providerEnv map[string]string

	written map[string]string
	// installed describes the modules and backend that Terraform has set up.
	installed  string
	hasBackend bool
}

func newWorkspace(passed map[string]string) (*workspace, error) {
	root, err := os.MkdirTemp("", "tfrun-")
	if err != nil {
		return nil, err
	}
	// Terraform prints real paths, and they must be recognised to be masked.
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	if root, err = filepath.Abs(root); err != nil {
		return nil, err
	}
	w := &workspace{root: root, dir: filepath.Join(root, "work")}
	home, cliConfig := filepath.Join(root, "home"), filepath.Join(root, "cli.tfrc")
	if err := errors.Join(os.Mkdir(w.dir, 0o700), os.Mkdir(home, 0o700), os.WriteFile(cliConfig, nil, 0o600)); err != nil {
		return nil, errors.Join(err, w.remove())
	}

	w.providerEnv = map[string]string{"HOME": home, "TZ": "UTC", "PATH": "/usr/local/bin:/usr/bin:/bin"}
	if runtime.GOOS == "windows" {
		system := os.Getenv("SystemRoot")
		w.providerEnv = map[string]string{"USERPROFILE": home, "APPDATA": home, "TEMP": home, "PATH": system + `\System32;` + system}
	} else if len(home) < 60 {
		w.providerEnv["TMPDIR"] = home // Providers put their sockets there, whose paths must be short.
	}
	maps.Copy(w.providerEnv, passed)
	w.engineEnv = maps.Clone(w.providerEnv)
	maps.Copy(w.engineEnv, map[string]string{
		"TF_CLI_CONFIG_FILE": cliConfig,
		"CHECKPOINT_DISABLE": "1",
		// A step is over before collecting its garbage would pay.
		"GOGC": "off", "GOMEMLIMIT": "512MiB",
	})
	return w, nil
}

func (w *workspace) logPath() string   { return filepath.Join(w.root, "terraform.log") }
func (w *workspace) statePath() string { return filepath.Join(w.dir, "terraform.tfstate") }
func (w *workspace) remove() error     { return os.RemoveAll(w.root) }

func (w *workspace) readState() (*statefile.File, error) {
	data, err := os.ReadFile(w.statePath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return statefile.Parse(data)
}

// write replaces the files that it wrote before. State and saved plans stay.
func (w *workspace) write(files map[string]string) error {
	root, err := os.OpenRoot(w.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for name := range w.written {
		if _, stays := files[name]; !stays {
			if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	for name, text := range files {
		if before, ok := w.written[name]; !ok || before != text {
			if err := errors.Join(root.MkdirAll(path.Dir(name), 0o700), root.WriteFile(name, []byte(text), 0o600)); err != nil {
				return err
			}
		}
	}
	w.written = files
	return nil
}

// prepare writes a configuration and has Terraform set up its modules and
// backend. Providers need no set-up, since Terraform attaches to them.
func (r *run) prepare(ctx context.Context, release int, files map[string]string) (engine.Result, error) {
	cfg, err := tfconfig.Load(files)
	if err != nil {
		return engine.Result{}, err
	}
	sources := map[string]string{}
	for _, provider := range r.providers(release) {
		sources[provider.Name] = provider.Source
	}
	var needs []string
	for _, module := range cfg.Modules {
		if !module.HasRequiredProviders {
			files[path.Join(module.Dir, generatedFile)] = requiredProviders(module.Providers, sources)
		}
		for _, call := range module.Calls {
			needs = append(needs, fmt.Sprintf("%q %q %q", module.Dir, call.Name, call.Source))
		}
	}
	if err := r.space.write(files); err != nil {
		return engine.Result{}, err
	}

	name, args := "get", []string(nil)
	if r.space.hasBackend = r.space.hasBackend || r.Allow.Backends && cfg.Modules[0].HasBackend; r.space.hasBackend {
		name, args = "init", []string{"-force-copy"}
	}
	// A backend's settings and a remote module's version can be anywhere in the files.
	if r.space.hasBackend || r.Allow.RemoteModules && len(needs) > 0 {
		needs = append(needs, fmt.Sprint(files))
	}
	slices.Sort(needs)
	wanted := strings.Join(needs, "\n")
	if wanted == r.space.installed || wanted == "" {
		return engine.Result{OK: true}, nil
	}
	result, err := r.unrecorded(ctx, release, name, args...)
	if result.OK {
		r.space.installed = wanted
	}
	return result, err
}

// requiredProviders names only the providers in use, because Terraform fetches
// the schema of each one that is named.
func requiredProviders(used []string, sources map[string]string) string {
	var b strings.Builder
	b.WriteString("terraform {\n  required_providers {\n")
	for _, name := range used {
		if source, ok := sources[name]; ok {
			fmt.Fprintf(&b, "    %s = { source = %q }\n", name, source)
		}
	}
	b.WriteString("  }\n}\n")
	return b.String()
}
