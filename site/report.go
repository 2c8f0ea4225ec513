package site

import (
	"cmp"
	"context"
	"fmt"
	"html/template"

	"tfrun/diagrams"
	"tfrun/internal/trace"
)

// ReportInput is one recorded command that has no Markdown page.
type ReportInput struct {
	// Title defaults to the command.
	Title  string
	Engine trace.Engine
	Step   *trace.Step
	// Files is the configuration to show, by path. It may be nil.
	Files map[string]string
	// CacheDir and Warn are as in Input.
	CacheDir string
	Warn     func(message string)
}

// Report returns the step view as one HTML file that needs no other.
func Report(ctx context.Context, in ReportInput) ([]byte, error) {
	b := newBuilder(ctx, Input{CacheDir: in.CacheDir, Warn: in.Warn})
	step := *in.Step
	step.Name = cmp.Or(step.Name, "run")
	body, err := b.renderStep(stepInput{Step: &step, Engine: in.Engine, Files: in.Files, Before: in.Files, Seen: true})
	if err != nil {
		return nil, err
	}
	body.HTML = template.HTML(fmt.Sprintf(`<div class="step" id="%s">%s</div>`, escape(step.Name), body.HTML))
	d := generated{Title: cmp.Or(in.Title, commandLine(&step, in.Engine)), Body: body}.document()
	if err := b.drawAll([]*document{d}); err != nil {
		return nil, err
	}
	data := struct {
		*document
		Engine  string
		Inline  *inlineAssets
		Theme   template.JS
		Sources []*goSource
		Mermaid *script
		Draw    template.JS
	}{document: d, Engine: in.Engine.Title(), Inline: inlined(), Theme: themeScript()}
	if d.pending {
		data.Mermaid, data.Draw = &b.mermaidScripts("")[0], template.JS(diagrams.Script)
	}
	if data.Sources, err = b.sources(body.Sources); err != nil {
		return nil, err
	}
	html, err := executeBytes("report", data)
	return d.expand(html), err
}
