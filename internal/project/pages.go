package project

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"tfrun/examplesprovider"
	"tfrun/internal/cache"
	"tfrun/internal/expect"
	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/tfconfig"
)

// Selection is the pages that a command was given.
type Selection struct {
	// Pages are the chosen ones, and All the project's.
	Pages, All []*page.Page
	// prefixes are the chosen files and directories, relative to the project.
	prefixes []string
}

// Covers reports whether a file, relative to the project, is among those chosen.
// A page's snapshot goes with the page.
func (s Selection) Covers(file string) bool {
	return len(s.prefixes) == 0 || slices.ContainsFunc(s.prefixes, func(prefix string) bool {
		return prefix == "." || stem(file) == stem(prefix) && path.Ext(prefix) != "" || strings.HasPrefix(file, prefix+"/")
	})
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// Select loads the pages that args name: files or directories, relative to the
// project, its content directory or the working directory. No args is all pages.
// It reports every fault in those pages at once, and none in the others.
func (p *Project) Select(args []string) (Selection, error) {
	var s Selection
	p.options.Memo.Turn()
	all, err := page.FindWith(func(path, slug string, src []byte) (*page.Page, error) {
		return cache.Remember(p.options.Memo, cache.Key("page", path, slug, string(src)), func() (*page.Page, error) { return page.Parse(path, slug, src) })
	}, p.Dir, p.Config.Content)
	problems := problem.In(err)
	if err != nil && problems == nil {
		return s, err
	}
	for _, arg := range args {
		prefix, err := p.resolve(arg, all)
		if err != nil {
			return s, err
		}
		s.prefixes = append(s.prefixes, prefix)
	}

	problems = slices.DeleteFunc(problems, func(found *problem.Problem) bool { return page.IsPage(found.File) && !s.Covers(found.File) })
	for _, pg := range all {
		if s.All = append(s.All, pg); s.Covers(pg.Path) {
			s.Pages = append(s.Pages, pg)
		}
	}
	faults := make([]error, len(s.Pages))
	parallel(runtime.GOMAXPROCS(0), len(s.Pages), func(i int) { faults[i] = p.validate(s.Pages[i]) })
	return s, append(problems, problem.In(errors.Join(faults...))...).Err()
}

// validate finds the faults of a page that need no run.
func (p *Project) validate(pg *page.Page) error {
	key := cache.Key("valid", pg.Path, string(pg.Source), fmt.Sprint(p.Config.Allow, p.Config.Providers))
	_, err := cache.Remember(p.options.Memo, key, func() (bool, error) {
		return true, errors.Join(tfconfig.Guard(pg, p.Config.Allow), expect.Validate(pg), p.checkProviders(pg))
	})
	return err
}

func (p *Project) resolve(arg string, all []*page.Page) (string, error) {
	content := p.Path(p.Config.Content)
	fromHere, _ := filepath.Abs(arg) // Without a working directory, the other two remain.
	for _, base := range []string{p.Path(arg), filepath.Join(content, arg), fromHere} {
		for _, candidate := range []string{base, base + ".md"} {
			inside, err := filepath.Rel(content, candidate)
			info, statErr := os.Stat(candidate)
			if err != nil || statErr != nil || !filepath.IsLocal(inside) && candidate != p.Dir {
				continue
			}
			if info.IsDir() || page.IsPage(candidate) || path.Ext(candidate) == ".snap" {
				relative, err := filepath.Rel(p.Dir, candidate)
				return filepath.ToSlash(relative), err
			}
		}
	}
	var paths []string
	for _, pg := range all {
		paths = append(paths, pg.Path)
	}
	return "", problem.Usage("%q is no page or directory below %s%s", arg, p.Config.Content, problem.Suggest(filepath.ToSlash(arg), paths))
}

// checkProviders refuses a provider or release that tfrun cannot supply, which
// Terraform would report as a missing lock file.
func (p *Project) checkProviders(pg *page.Page) error {
	known := slices.AppendSeq([]string{"demo", "sdkv2"}, maps.Keys(p.Config.Providers))
	sources := []string{"example.com/tfrun/demo", "example.com/tfrun/sdkv2"}
	for _, name := range slices.Sorted(maps.Keys(p.Config.Providers)) {
		sources = append(sources, p.Config.Providers[name].Source)
	}
	var problems problem.List
	for _, step := range pg.Steps {
		if step.Release > examplesprovider.Releases {
			problems.Add(pg.Path, step.Line, "the demo providers have releases 1 to %d, not %d", examplesprovider.Releases, step.Release)
			break
		}
		if !step.HasBody {
			continue
		}
		for _, module := range modules(step) {
			for _, name := range module.Providers {
				at := module.FirstUse(name)
				line, source := step.PageLine(at.Filename, at.Start.Line), cmp.Or(module.Sources[name], "hashicorp/"+name)
				switch {
				case !slices.Contains(known, name) && !slices.Contains(module.Required, name):
					problems.Add(pg.Path, line, "there is no provider %q under providers in tfrun.yaml%s", name, problem.Suggest(name, known))
				case module.HasRequiredProviders && len(step.Expect.Error) == 0 && !slices.ContainsFunc(sources, sameSource(source)):
					problems.Add(pg.Path, line, "with this module's required_providers, %q means %s, which is not built in or under providers in tfrun.yaml; there are %s",
						name, source, strings.Join(sources, ", "))
				}
			}
		}
	}
	return problems.Err()
}

// sameSource compares sources of which one may lack its host, or its namespace too.
func sameSource(a string) func(b string) bool {
	return func(b string) bool {
		a, b := "/"+strings.ToLower(a), "/"+strings.ToLower(b)
		return strings.HasSuffix(a, b) || strings.HasSuffix(b, a) || strings.HasSuffix(a, "/builtin/terraform")
	}
}

func modules(step *page.Step) []*tfconfig.Module {
	cfg, err := tfconfig.Load(step.FileTexts())
	if err != nil {
		return nil // The runner meets the same error, and reports it.
	}
	return cfg.Modules
}
