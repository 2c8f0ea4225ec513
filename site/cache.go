package site

// A cached entry is right only if its key covers all that went into it.
// Highlighted code depends on its language and text. A page's steps depend on
// its trace and on the fields of stepInput, which therefore holds everything
// that the step view reads. Both depend on this build of tfrun, which fixes the
// templates, Mermaid's version and the source of the built-in providers. Prose,
// line numbers and findings are outside the steps' HTML, and in no key.

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"path/filepath"

	"tfrun/internal/cache"
)

// renderCache keeps what is slow to render. The zero value keeps nothing.
type renderCache struct {
	cache.Store
	tool string
}

func newRenderCache(dir string) renderCache {
	if dir == "" {
		return renderCache{}
	}
	tool, err := cache.Tool()
	if err != nil {
		return renderCache{}
	}
	return renderCache{cache.Store{Dir: filepath.Join(dir, "site")}, tool}
}

// text returns what render does for the same parts.
func (c renderCache) text(render func() string, parts ...string) string {
	key := cache.Key(append(parts, c.tool)...)
	if data, ok := c.Get(key); ok {
		return string(data)
	}
	text := render()
	c.Put(key, []byte(text))
	return text
}

// renderedRun is all that a page's trace becomes.
type renderedRun struct {
	Steps []fragment
	// JSON is trace.json.
	JSON []byte
	// key is set while the run waits for its diagrams, to be stored with them.
	key string
}

// renderRun renders the steps of a page, or finds them rendered.
func (b *builder) renderRun(p *Page) (*renderedRun, error) {
	run, inputs := &renderedRun{}, p.stepInputs()
	traceKey := p.TraceKey
	if p.Trace != nil && traceKey == "" {
		data, err := json.Marshal(p.Trace)
		if err != nil {
			return nil, err
		}
		traceKey = cache.Key(string(data))
	}
	settings, err := json.Marshal(inputs)
	if err != nil {
		return nil, err
	}
	key := cache.Key("run", b.cache.tool, traceKey, string(settings))
	if data, ok := b.cache.Get(key); ok && p.Trace != nil && gob.NewDecoder(bytes.NewReader(data)).Decode(run) == nil {
		return run, nil
	}

	run = &renderedRun{Steps: make([]fragment, len(inputs))}
	for i, in := range inputs {
		if run.Steps[i], err = b.renderStep(in); err != nil {
			return nil, err
		}
	}
	if p.Trace != nil {
		run.key = key
		run.JSON, err = p.Trace.JSON()
	}
	return run, err
}

// keep stores a newly rendered run, once its diagrams are in place.
func (b *builder) keep(run *renderedRun) error {
	if run.key == "" || b.cache.Dir == "" {
		return nil
	}
	var buf bytes.Buffer
	if err := gob.NewEncoder(&buf).Encode(run); err != nil {
		return err
	}
	b.cache.Put(run.key, buf.Bytes())
	return nil
}
