package site

import (
	"errors"
	"fmt"
	"html/template"
	"os"
	"slices"
	"strings"

	"tfrun/diagrams"
	"tfrun/internal/config"
	"tfrun/internal/problem"
)

// drawing is a diagram that waits to be drawn.
type drawing struct {
	// ID is unique in the page.
	ID      string
	Diagram diagrams.Diagram
	// Step is the step whose calls the arrows link to, if any.
	Step string
	// Link gives the URLs of the arrows of a diagram that is not a step's.
	Link func(int) string
	// Line is that of the fence, if an author wrote the diagram.
	Line int
}

// place returns the HTML of a diagram with its source to copy. The picture in it
// is a placeholder until drawAll has run.
func (f *fragment) place(d drawing) template.HTML {
	f.Drawings = append(f.Drawings, d)
	return template.HTML(`<div class="diagram"><div class="picture" tabindex="0">` +
		placeholder(d.ID) +
		`</div><details class="mermaid-source"><summary>Mermaid source</summary><div class="code"><pre tabindex="0"><code>` +
		escape(strings.TrimSuffix(d.Diagram.Text, "\n")) + `</code></pre></div></details></div>`)
}

// drawAll draws the diagrams of all documents and puts them in their places.
func (b *builder) drawAll(docs []*document) error {
	var all []diagrams.Diagram
	first := make([]int, len(docs))
	for i, d := range docs {
		first[i] = len(all)
		for _, drawing := range d.Body.Drawings {
			all = append(all, drawing.Diagram)
		}
	}
	pictures, err := diagrams.Render(b.ctx, b.CacheDir, all)
	if errors.Is(err, diagrams.ErrNoRenderer) {
		b.Warn(err.Error())
	} else if err != nil {
		return err
	}
	return b.each(len(docs), func(i int) error { return b.fill(docs[i], pictures[first[i]:]) })
}

// fill gives a document the pictures and the steps that its placeholders stand for.
func (b *builder) fill(d *document, pictures []diagrams.Picture) error {
	d.inserts = map[string]string{}
	for i, drawing := range d.Body.Drawings {
		picture := pictures[i]
		if picture.Err != nil {
			if err := b.note(d.diagramFault(drawing, picture.Err)); err != nil {
				return err
			}
		} else if !picture.Drawn() {
			d.pending = true
		}
		link := drawing.Link
		if drawing.Step != "" {
			link = func(call int) string { return relative("", "", callAnchor(drawing.Step, call)) }
		}
		d.inserts[escape(drawing.ID)] = picture.HTML(drawing.ID, link)
	}
	if d.run == nil {
		return nil
	}
	for i := range d.run.Steps {
		step := &d.run.Steps[i]
		if step.Drawings != nil {
			step.HTML, step.Drawings = template.HTML(d.expand([]byte(step.HTML))), nil
		}
		d.inserts[stepPlaceholder(i)] = string(step.HTML)
	}
	if d.pending {
		return nil
	}
	return b.keep(d.run)
}

// script is a script element. Integrity is set for one from another host.
type script struct{ URL, Integrity string }

// mermaidScripts returns what draws a page's diagrams in the reader's browser.
func (b *builder) mermaidScripts(root string) []script {
	library := script{URL: diagrams.ScriptURL, Integrity: diagrams.ScriptIntegrity}
	if b.Config.Mermaid != "" {
		library = script{URL: root + "assets/mermaid.min.js"}
	}
	return []script{library, {URL: root + "assets/diagrams.js"}}
}

// writeMermaid emits the files of mermaidScripts, if any page needs them.
func (b *builder) writeMermaid(docs []*document) error {
	if !slices.ContainsFunc(docs, func(d *document) bool { return d.pending }) {
		return nil
	}
	b.emit("assets/diagrams.js", []byte(diagrams.Script))
	if b.Config.Mermaid == "" {
		return nil
	}
	library, err := os.ReadFile(b.inProject(b.Config.Mermaid))
	if err != nil {
		return b.note(problem.At(config.FileName, 0, "cannot read the file that mermaid names: %v", err))
	}
	b.emit("assets/mermaid.min.js", library)
	return nil
}

// diagramFault blames the author only for a diagram that the author wrote.
func (d *document) diagramFault(drawing drawing, err *diagrams.SyntaxError) error {
	if drawing.Line == 0 {
		return fmt.Errorf("tfrun wrote a diagram for %s that Mermaid cannot read: %s", htmlPath(d.Slug), err.Message)
	}
	return problem.At(d.page.Page.Path, drawing.Line+err.Line, "Mermaid cannot read this diagram: %s", err.Message)
}
