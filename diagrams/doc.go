// Package diagrams turns the trace of a step into Mermaid text, and Mermaid
// text into SVG that lies inline in a page.
//
//	d := diagrams.Folded(step)
//	pictures, err := diagrams.Render(ctx, cacheDir, []diagrams.Diagram{d})
//	html := pictures[0].HTML("create-folded", func(call int) string {
//		return fmt.Sprintf("#create-call-%d", call+1)
//	})
//
// Mermaid runs in Node, once for all diagrams that the cache lacks. Where there
// is no Node, a picture holds its text, and [Script] draws it in the browser.
// Both run draw.js on the same release of Mermaid, so the result is the same.
// Colours and strokes are in [CSS], once for a whole site.
package diagrams
