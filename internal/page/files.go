package page

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

var (
	// fileMarker is txtar's, but indifferent to the spaces around it.
	fileMarker = regexp.MustCompile(`^\s*--\s+(\S.*?)\s+--\s*$`)
	rootConfig = regexp.MustCompile(`^[^./][^/]*\.(tf|tofu|tf\.json|tofu\.json|tfquery\.hcl|tfquery\.json)$`)
	// reserved matches the names that Terraform or tfrun keep for themselves.
	reserved = regexp.MustCompile(`^(\.terraform.*|\.tofurc|(terraform|tofu)\.(d|rc)|.*\.tfstate(\..*)?|\.?tfrun[_.-].*|\.tfrun)$`)
	// Terraform fetches the modules that a test file names, though no step runs tests.
	testFile      = regexp.MustCompile(`\.(tftest|tofutest)\.(hcl|json)$`)
	windowsDevice = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// readFiles splits a body at its "-- path --" lines. A blank body has no files.
func (r *reader) readFiles(body []Text) []File {
	if !slices.ContainsFunc(body, func(line Text) bool { return !isBlank(line) }) {
		return nil
	}
	before := len(r.problems)
	var files []File
	name, start := Text{"main.tf", body[0].Line}, 0
	for i := 0; i <= len(body); i++ {
		var marker []string
		if i < len(body) {
			if marker = fileMarker.FindStringSubmatch(body[i].Text); marker == nil {
				continue
			}
		}
		if lines := trimBlank(body[start:i]); start > 0 || len(lines) > 0 {
			if len(files) == MaxFiles {
				r.errorf(name.Line, "the step has more than the limit of %d files", MaxFiles)
				break
			}
			files = r.addFile(files, name, lines)
		}
		if marker != nil {
			name, start = Text{marker[1], body[i].Line}, i+1
		}
	}
	if len(r.problems) == before && !slices.ContainsFunc(files, configures) {
		r.errorf(body[0].Line, "this body replaces all earlier files but holds no configuration; "+
			`leave it blank to keep them, or write "#| empty: true" to remove everything`)
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files
}

func trimBlank(lines []Text) []Text {
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func (r *reader) addFile(files []File, name Text, lines []Text) []File {
	local, err := localPath(name.Text)
	if err != nil {
		r.errorf(name.Line, "%v", err)
		return files
	}
	for _, other := range files {
		// Some file systems ignore case, and a page must mean the same on all.
		if a, b := strings.ToLower(local)+"/", strings.ToLower(other.Path)+"/"; strings.HasPrefix(a, b) || strings.HasPrefix(b, a) {
			r.errorf(name.Line, "the file %q clashes with %q, which starts on line %d", local, other.Path, other.Line)
			return files
		}
	}
	f := File{Path: local, Text: join(lines), Line: name.Line}
	if len(lines) > 0 {
		f.Line = lines[0].Line
	}
	return append(files, f)
}

// configures reports whether a file is part of the root module and holds more
// than comments.
func configures(f File) bool {
	if !rootConfig.MatchString(f.Path) {
		return false
	}
	tokens, _ := hclsyntax.LexConfig([]byte(f.Text), f.Path, hcl.InitialPos)
	return slices.ContainsFunc(tokens, func(t hclsyntax.Token) bool {
		return t.Type != hclsyntax.TokenComment && t.Type != hclsyntax.TokenNewline && t.Type != hclsyntax.TokenEOF
	})
}

// localPath cleans the name of a file in the scenario's directory. It refuses
// any that, on some system, leads outside or to a file that is not the author's.
func localPath(name string) (string, error) {
	clean := path.Clean(name)
	switch {
	case path.IsAbs(clean) || clean == ".." || strings.HasPrefix(clean, "../") || strings.HasPrefix(clean, "~"):
		return "", fmt.Errorf("the path %q leads outside the scenario's directory", name)
	case strings.Contains(name, `\`):
		return "", fmt.Errorf("the path %q has a backslash; use forward slashes", name)
	case clean == "." || strings.HasSuffix(name, "/"):
		return "", fmt.Errorf("the path %q names a directory, not a file", name)
	case len(clean) > 200:
		return "", fmt.Errorf("the path %.40q… is longer than the limit of 200 bytes", name)
	}
	for part := range strings.SplitSeq(strings.ToLower(clean), "/") {
		switch {
		case reserved.MatchString(part):
			return "", fmt.Errorf("the name %q is kept for Terraform's and tfrun's own files", part)
		case testFile.MatchString(part):
			return "", fmt.Errorf("%q is a test file, and no step runs tests", name)
		case strings.ContainsAny(part, `<>:"|?*`) || strings.ContainsFunc(part, unicode.IsControl) ||
			strings.TrimRight(part, ". ") != part || windowsDevice.MatchString(part):
			return "", fmt.Errorf("the path %q is not a valid file name on every system", name)
		}
	}
	return clean, nil
}
