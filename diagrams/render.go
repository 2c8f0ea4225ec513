package diagrams

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var (
	//go:embed draw.js
	drawJS string
	//go:embed node.js
	nodeJS string
	//go:embed browser.js
	browserJS string

	// Script draws the pictures of a page that Render could not. It runs after
	// the script at ScriptURL.
	Script = "(() => {\n" + drawJS + browserJS + "})();\n"

	// CSS styles all pictures, from the page's own colour variables.
	//
	//go:embed diagrams.css
	CSS string

	drawHash = checksum([]byte(version + drawJS + nodeJS))
)

// ErrNoRenderer means that Node or Mermaid is not to be had.
var ErrNoRenderer = errors.New("diagrams will be drawn in the reader's browser")

// SyntaxError is Mermaid's refusal of a text.
type SyntaxError struct {
	// Line counts from 1 in the diagram's text.
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// job is all that draw.js gets, and so all that its result depends on.
type job struct {
	ID     string  `json:"id"`
	Text   string  `json:"text,omitempty"`
	Title  string  `json:"title"`
	Arrows []arrow `json:"arrows"`
}

// key names the diagram in the cache. It is also the id that the SVG is drawn
// with, which no label can hold by accident.
func (d Diagram) key() string {
	data, _ := json.Marshal(job{drawHash, d.Text, d.Title, d.arrows}) // Strings and numbers always marshal.
	return "dg" + checksum(data)
}

// Render draws diagrams, and returns a picture for each. It starts one Node
// process for those that the cache lacks, and none if it has them all. With an
// error that is ErrNoRenderer the pictures are still good to use.
func Render(ctx context.Context, cacheDir string, diagrams []Diagram) ([]Picture, error) {
	dir := filepath.Join(cacheDir, "diagrams")
	pictures := make([]Picture, len(diagrams))
	results := map[string]string{}
	var jobs []job
	for i, d := range diagrams {
		if d.Text == "" {
			continue
		}
		key := d.key()
		pictures[i] = Picture{diagram: d, key: key}
		if _, seen := results[key]; seen {
			continue
		}
		if results[key] = load(dir, key); results[key] == "" {
			jobs = append(jobs, job{key, d.Text, d.Title, d.arrows})
		}
	}
	drawn, err := draw(ctx, cacheDir, jobs)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrNoRenderer, err)
	}
	for i, result := range drawn {
		results[jobs[i].ID] = result
		store(dir, jobs[i].ID, result)
	}
	for i := range pictures {
		p := &pictures[i]
		if result := results[p.key]; !strings.HasPrefix(result, "{") {
			p.svg = result
		} else if err := json.Unmarshal([]byte(result), &p.Err); err != nil {
			return nil, fmt.Errorf("reading Mermaid's error: %w", err)
		}
	}
	return pictures, err
}

// draw returns for each job an SVG, or a SyntaxError as JSON.
func draw(ctx context.Context, cacheDir string, jobs []job) ([]string, error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	node, err := exec.LookPath("node")
	if err != nil {
		return nil, errors.New("node is not on PATH; with Node.js 20 or later they are drawn at build time")
	}
	mermaid, err := library(ctx, cacheDir)
	if err != nil {
		return nil, err
	}
	input, err := json.Marshal(map[string]any{"mermaid": mermaid, "jobs": jobs})
	if err != nil {
		return nil, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, node, "--eval", drawJS+nodeJS)
	// Mermaid writes dates and numbers in the local manner.
	cmd.Env = append(os.Environ(), "TZ=UTC", "LC_ALL=C", "NODE_OPTIONS=")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s could not run Mermaid, which needs Node.js 20 or later: %s", node, firstLine(stderr.Bytes(), err))
	}
	var results []string
	if err := json.Unmarshal(output, &results); err != nil || len(results) != len(jobs) {
		return nil, fmt.Errorf("%s did not answer with diagrams", node)
	}
	return results, nil
}

// load returns a cached result, or nothing. An entry begins with its checksum,
// so one that is damaged or half written counts as missing.
func load(dir, key string) string {
	data, err := os.ReadFile(filepath.Join(dir, key))
	sum, result, _ := bytes.Cut(data, []byte("\n"))
	if err != nil || string(sum) != checksum(result) {
		return ""
	}
	return string(result)
}

// store caches a result if it can. One that is lost is drawn again.
func store(dir, key, result string) {
	if os.MkdirAll(dir, 0o755) == nil {
		_ = os.WriteFile(filepath.Join(dir, key), []byte(checksum([]byte(result))+"\n"+result), 0o644)
	}
}

func checksum(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16])
}
