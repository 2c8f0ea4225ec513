package compare

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfrun/internal/page"
	"tfrun/internal/problem"
	"tfrun/internal/snapshot"
	"tfrun/internal/trace"
)

// Format is the version of the files that this package writes.
const Format = 1

// Extension is that of the file beside a page which holds its differences.
const Extension = ".compare"

const header = `# How the steps of this page behave on other engines.
# "tfrun compare --update" writes this file; "tfrun compare" checks it.
`

// Path returns where a page's differences lie, relative to the project.
func Path(pg *page.Page) string { return strings.TrimSuffix(pg.Path, path.Ext(pg.Path)) + Extension }

// Encode returns the file for the differences between a page's run on the base
// engine and its runs on others, as Page returns them.
func Encode(pg *page.Page, base trace.Engine, differences []trace.Difference) []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "%sformat: %d\nengine: %s\n", header, Format, base)
	for _, d := range differences {
		if d.Step == "" {
			fmt.Fprintf(&b, "\ncompared with: %s\n", d.Engine)
		} else {
			i := slices.IndexFunc(pg.Steps, func(s *page.Step) bool { return s.Name == d.Step })
			note := ""
			if d.NotRun {
				note = ", not run"
			}
			fmt.Fprintf(&b, "  step %d of %d%s: %s\n", i+1, len(pg.Steps), note, d.Step)
		}
		indent := "    "
		if d.Step == "" {
			indent = "  "
		}
		for _, sentence := range d.Sentences {
			fmt.Fprintf(&b, "%s- %s\n", indent, sentence)
		}
		for _, line := range diffLines(d.Diff) {
			fmt.Fprintf(&b, "%s%s\n", indent, line)
		}
	}
	return []byte(b.String())
}

// Load returns the recorded differences of a page, under the names that its
// steps have now. It returns none if the page has no such file.
func Load(projectDir string, pg *page.Page) ([]trace.Difference, error) {
	data, err := os.ReadFile(filepath.Join(projectDir, filepath.FromSlash(Path(pg))))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	f, err := decode(pg, data)
	if damage, ok := errors.AsType[*snapshot.DamageError](err); ok {
		return nil, problem.At(Path(pg), damage.Line, "the file is damaged: %s; restore it, or run %s", damage.Reason, accept(pg.Path))
	} else if err != nil {
		return nil, problem.At(Path(pg), 0, "%v", err)
	}
	return f.differences, nil
}

// file is a decoded file.
type file struct {
	base        trace.Engine
	differences []trace.Difference
	// lost holds the differences of steps that the page no longer has.
	lost []trace.Difference
}

var stepLine = regexp.MustCompile(`^step (\d{1,9}) of (\d{1,9})(, not run)?: (.+)$`)

func decode(pg *page.Page, data []byte) (*file, error) {
	lines, err := snapshot.Lines(data, Format)
	if err != nil {
		return nil, err
	}
	var f file
	var last *trace.Difference
	for i, line := range lines {
		line = strings.TrimLeft(line, " ")
		key, value, _ := strings.Cut(line, ": ")
		switch m := stepLine.FindStringSubmatch(line); {
		case line == "" || line[0] == '#' || key == "format":
		case key == "engine":
			f.base = parseEngine(value)
		case key == "compared with":
			last = push(&f.differences, trace.Difference{Engine: parseEngine(value)})
		case last != nil && m != nil:
			d := trace.Difference{Engine: last.Engine, NotRun: m[3] != "", Step: m[4]}
			position, _ := strconv.Atoi(m[1])
			total, _ := strconv.Atoi(m[2])
			if step := findStep(pg, d.Step, position, total); step != nil {
				d.Step = step.Name
				last = push(&f.differences, d)
			} else {
				last = push(&f.lost, d)
			}
		case last != nil && strings.HasPrefix(line, "- "):
			last.Sentences = append(last.Sentences, line[2:])
		case last != nil && strings.HasPrefix(line, "| "):
			last.Diff = strings.TrimPrefix(last.Diff+"\n"+line[2:], "\n")
		default:
			return nil, &snapshot.DamageError{Line: i + 1, Reason: "this line does not belong here"}
		}
	}
	return &f, nil
}

func push(list *[]trace.Difference, d trace.Difference) *trace.Difference {
	*list = append(*list, d)
	return &(*list)[len(*list)-1]
}

func parseEngine(text string) trace.Engine {
	name, version, _ := strings.Cut(text, "@")
	return trace.Engine{Name: name, Version: version}
}

// findStep finds a recorded step in the page. A default name follows the
// heading, so while the page has as many steps as it had, the position decides.
func findStep(pg *page.Page, name string, position, total int) *page.Step {
	var byName *page.Step
	if i := slices.IndexFunc(pg.Steps, func(s *page.Step) bool { return s.Name == name }); i >= 0 {
		byName = pg.Steps[i]
	}
	if (byName == nil || !byName.Named) && total == len(pg.Steps) && position >= 1 && position <= total {
		if step := pg.Steps[position-1]; !step.Named {
			return step
		}
	}
	return byName
}
