package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"tfrun/internal/project"
	"tfrun/internal/words"
)

// terminal shows long work on standard error: as a bar to a person, and as a
// line for each page to a log.
type terminal struct {
	mu          sync.Mutex
	interactive bool
	bar         *progressbar.ProgressBar
}

func newTerminal() *terminal {
	return &terminal{interactive: term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("CI") == "" && os.Getenv("TERM") != "dumb"}
}

func (t *terminal) notify(message string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bar != nil {
		_ = t.bar.Clear() // The next step draws it again.
	}
	fmt.Fprintln(os.Stderr, "tfrun: "+message)
}

func (t *terminal) progress(p project.Progress) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.interactive {
		if p.Page != "" {
			fmt.Fprintf(os.Stderr, "ran %s (%d of %s)\n", p.Page, p.Done, words.Count(p.Total, "step"))
		}
		return
	}
	if p.Done == 0 || t.bar == nil {
		t.bar = progressbar.NewOptions(p.Total,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription("running steps"),
			progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(50*time.Millisecond),
		)
	}
	_ = t.bar.Set(p.Done) // It fails only beyond the total.
}

// clear takes the bar away, so that a report starts on a clean line.
func (t *terminal) clear() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bar != nil {
		_ = t.bar.Clear()
		t.bar = nil
	}
}
