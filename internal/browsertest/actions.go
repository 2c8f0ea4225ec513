package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// patience only ends a test that would otherwise hang.
const patience = 2 * time.Minute

// Run performs an action, and ends the test if it fails.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Call sends a command of the DevTools protocol.
func Call[P, R any](tab *Tab, command cdp.Command[P, R], params P) R {
	tab.t.Helper()
	return Run(tab, func(ctx context.Context, _ *chromedp.Target) (R, error) { return chromedp.Call(ctx, command, params) })
}

// Eval returns the value of an expression, or of the promise that it gives.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Do runs statements in the page.
func (tab *Tab) Do(script string) {
	tab.t.Helper()
	Eval[bool](tab, "(async () => {"+script+"\n;return true})()")
}

// Go loads a page afresh.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	Run(tab, chromedp.Navigate("about:blank"))
	Run(tab, chromedp.Navigate(url))
}

// Wait returns once an expression is true, on this page or one it leads to.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience/4)
	defer cancel()
	for {
		ok, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if ok {
			return
		}
		select {
		case <-ctx.Done():
			tab.t.Fatalf("never true: %s (%v)", expression, err)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// visible is an expression for the visible elements that match a selector.
func visible(selector string) string {
	quoted, _ := json.Marshal(selector) // A string always marshals.
	return fmt.Sprintf(`[...document.querySelectorAll(%s)].filter(e => e.checkVisibility())`, quoted)
}

// Count returns how many visible elements match a selector.
func (tab *Tab) Count(selector string) int {
	tab.t.Helper()
	return Eval[int](tab, visible(selector)+".length")
}

// Text returns the words that the visible elements that match a selector show.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, visible(selector)+`.map(e => e.innerText ?? e.textContent).join(" ").replace(/\s+/g, " ").trim()`)
}

// Click presses the mouse on the first visible element that matches a selector.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Wait(visible(selector) + ".length")
	at := Eval[[2]float64](tab, `(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getClientRects()[0];
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+visible(selector)+`[0])`)
	Run(tab, chromedp.MouseClickXY(at[0], at[1]))
}

// Type presses keys; package kb of chromedp names the special ones.
func (tab *Tab) Type(keys string) {
	tab.t.Helper()
	Run(tab, chromedp.KeyEvent(keys))
}

// Resize sets the size of the window's content.
func (tab *Tab) Resize(width, height int64) {
	tab.t.Helper()
	Run(tab, chromedp.EmulateViewport(width, height))
}

// Prefer sets the system's theme: light or dark.
func (tab *Tab) Prefer(theme string) {
	tab.t.Helper()
	Call(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}},
	})
}

// DisableScripts keeps pages from running their own JavaScript.
func (tab *Tab) DisableScripts() {
	tab.t.Helper()
	Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}
