package site

import (
	"bytes"
	"sync/atomic"
	"testing"

	"tfrun/internal/browsertest"
)

func TestReloadKeepsWhatTheReaderOpened(t *testing.T) {
	var files atomic.Value
	files.Store(testGuide(t))
	tab := browsertest.Open(t)
	tab.Go(host(t, func() map[string][]byte { return files.Load().(map[string][]byte) }) + serverPage)
	tab.Click("#resize [data-panel=output] summary")
	tab.Click("#resize [data-panel=diagram] .switch")
	tab.Click(`#resize [data-call="14"]`)
	scrolled := browsertest.Eval[float64](tab, "scrollY")

	files.Store(map[string][]byte{serverPage: bytes.ReplaceAll(testGuide(t)[serverPage], []byte("resized"), []byte("grown"))})
	tab.Do("await tfrun.reload()")
	wantText(t, tab.Text(".lead"), "grown")
	wantCount(t, tab, `#resize [data-panel=output] pre, #resize .switch :checked, .inspector`, 3)
	wantText(t, tab.Text(".selected"), "ApplyResourceChange")
	if now := browsertest.Eval[float64](tab, "scrollY"); now != scrolled || now == 0 {
		t.Errorf("scrolled from %v to %v", scrolled, now)
	}

	tab.Do(`tfrun.showProblems([{file: "content/steps/server.md", line: 30, message: "<b>here"}, {file: "content/other.md", line: 30, message: "elsewhere"}])`)
	wantText(t, tab.Text("#resize .problem"), "<b>here content/steps/server.md:30")
	wantText(t, tab.Text("main > .problem"), "elsewhere", "!<b>")
	tab.Do("tfrun.showProblems([])")
	wantCount(t, tab, ".problem", 0)
}
