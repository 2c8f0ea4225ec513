package config

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"tfrun/internal/problem"
	"tfrun/internal/textfile"
	"tfrun/internal/trace"
	"tfrun/internal/yamldoc"
)

// DefaultTimeout limits a step unless tfrun.yaml or the step says otherwise.
const DefaultTimeout = 5 * time.Minute

// Load reads the configuration of the project in dir. A project without a
// tfrun.yaml has the defaults.
func Load(dir string) (*Config, error) {
	if info, err := os.Stat(cmp.Or(dir, ".")); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, problem.Usage("the project %s is not a directory", dir)
	}
	src, err := textfile.Read(filepath.Join(dir, FileName))
	if errors.Is(err, fs.ErrNotExist) {
		err = misnamed(dir)
	}
	if err != nil {
		return nil, err
	}
	return parse(src)
}

// misnamed finds a file that was meant as the configuration. Ignoring it would
// silently unpin the engine.
func misnamed(dir string) error {
	for _, name := range []string{"tfrun.yml", ".tfrun.yaml", ".tfrun.yml", "tf-run.yaml", "tf-run.yml"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return problem.At(name, 0, "this file is not read; rename it to %s", FileName)
		}
	}
	return nil
}

func parse(src []byte) (*Config, error) {
	text, err := textfile.Decode(FileName, src)
	if err != nil {
		return nil, err
	}
	c := &Config{Content: "content", Out: "public", Timeout: DefaultTimeout}
	var problems problem.List
	yamldoc.Parse(FileName, 1, string(text), &problems).Fields("key", yamldoc.Fields{
		"title":     func(n yamldoc.Node) { c.Title = n.OptionalText() },
		"url":       func(n yamldoc.Node) { c.URL = readURL(n) },
		"content":   func(n yamldoc.Node) { c.Content = cmp.Or(readPath(n), c.Content) },
		"out":       func(n yamldoc.Node) { c.Out = cmp.Or(readPath(n), c.Out) },
		"mermaid":   func(n yamldoc.Node) { c.Mermaid = readPath(n) },
		"engine":    func(n yamldoc.Node) { c.Engine = readEngine(n) },
		"compare":   func(n yamldoc.Node) { c.Compare = readSet(n, readEngine) },
		"providers": func(n yamldoc.Node) { c.Providers = readProviders(n) },
		"env":       func(n yamldoc.Node) { c.Env = readSet(n, readEnvName) },
		"volatile":  func(n yamldoc.Node) { c.Volatile = readSet(n, readVolatile) },
		"timeout":   func(n yamldoc.Node) { c.Timeout = n.Duration() },
		"allow": func(n yamldoc.Node) {
			n.Fields("key of allow", yamldoc.Fields{
				"provisioners":   func(n yamldoc.Node) { c.Allow.Provisioners = n.Bool() },
				"backends":       func(n yamldoc.Node) { c.Allow.Backends = n.Bool() },
				"remote_modules": func(n yamldoc.Node) { c.Allow.RemoteModules = n.Bool() },
			})
		},
	})
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return c, nil
}

// readSet reads a list, less its blanks and repeats.
func readSet(n yamldoc.Node, read func(yamldoc.Node) string) []string {
	var all []string
	for _, item := range n.Items() {
		if text := read(item); text != "" && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	return all
}

// readPath accepts backslashes, so that one file serves every system.
func readPath(n yamldoc.Node) string { return strings.ReplaceAll(n.OptionalText(), `\`, "/") }

func readURL(n yamldoc.Node) string {
	text := n.OptionalText()
	u, err := url.Parse(text)
	if text != "" && (err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.Fragment != "") {
		n.Wrong("the site's full address, such as https://example.com/docs/")
	}
	return text
}

var (
	engineSpec  = regexp.MustCompile(`^(terraform|opentofu)@\d+\.\d+\.\d+(-[0-9A-Za-z.]+)?$`)
	looseEngine = regexp.MustCompile(`^([A-Za-z]*?)[\s@:=-]*v?(\d+\.\d+\.\d+)$`)
	envName     = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

func readEngine(n yamldoc.Node) string {
	text := n.OptionalText()
	if text == "" || engineSpec.MatchString(text) {
		return text
	}
	if m := looseEngine.FindStringSubmatch(text); m != nil {
		name := "terraform"
		if strings.Contains(strings.ToLower(m[1]), "tof") {
			name = "opentofu"
		}
		n.Errorf("%q is not an engine; did you mean %q?", text, name+"@"+m[2])
	} else {
		n.Errorf("%q is not an engine; write terraform@VERSION or opentofu@VERSION with an exact version, such as terraform@1.15.5", text)
	}
	return ""
}

func readEnvName(n yamldoc.Node) string {
	if n.IsMap() {
		n.Wrong("a list of variable names, whose values come from the caller")
		return ""
	}
	name := n.Text()
	upper := strings.ToUpper(name)
	switch {
	case name == "":
	case !envName.MatchString(name):
		// What follows an equals sign may well be a secret.
		name, _, _ = strings.Cut(name, "=")
		n.Errorf("env takes the name of a variable alone, without a value, $ or wildcard; mend the entry %q", name)
	case strings.HasPrefix(upper, "TF_LOG"), strings.HasPrefix(upper, "TF_CLI_ARGS"),
		slices.Contains([]string{"TF_REATTACH_PROVIDERS", "TF_DATA_DIR", "TF_WORKSPACE", "TF_CLI_CONFIG_FILE"}, upper):
		n.Errorf("env cannot pass on %s: it would change how tfrun runs and records Terraform", name)
	}
	return name
}

const volatileName = `[\pL\pN_*-]+(?:\[(?:\d+|\*|"(?:[^"\\]|\\.)*")\])?`

// volatileOwner matches what comes before the attribute in a pattern.
var volatileOwner = regexp.MustCompile(`^(?:(?:output|private|http)\b|(?:module\.` + volatileName + `\.)*(?:data\.|ephemeral\.)?` +
	volatileName + `\.` + volatileName + `)`)

// readVolatile checks what package mask will read later, when the line is no
// longer known.
func readVolatile(n yamldoc.Node) string {
	text := n.Text()
	rest := text[len(volatileOwner.FindString(text)):]
	if _, err := trace.ParsePath(strings.ReplaceAll(rest, "[*]", ".*")); text != "" && (err != nil || rest == text || !strings.HasPrefix(rest, ".")) {
		n.Errorf(`%q is not the path of a value; write a type, a name and an attribute, as in "random_pet.*.id"`, text)
	}
	return text
}
