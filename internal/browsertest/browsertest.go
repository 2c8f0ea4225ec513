// Package browsertest drives headless Chromium for tests.
//
//	tab := browsertest.Open(t)
//	tab.Go(server.URL)
//	tab.Click(".find")
//	tab.Wait(`document.querySelector("dialog").open`)
//
// A test fails if a page logs an error or asks any host but this machine for
// anything.
package browsertest

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"tfrun/internal/testenv"
)

// Tab is a page in a browser of its own.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	faults   []string
	requests []string
}

// Open starts a browser that ends with the test. It is $CHROMIUM, or the first
// Chromium or Chrome on PATH.
func Open(t testing.TB) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(find(t)),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		// Headless Chromium otherwise claims to have no mouse.
		chromedp.Flag("blink-settings", "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"),
		chromedp.WSURLReadTimeout(patience),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	tab := &Tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		for _, fault := range tab.Faults() {
			t.Errorf("in the browser: %s", fault)
		}
	})
	if err := chromedp.Listen(ctx, tab.observe); err != nil {
		t.Fatalf("cannot start Chromium: %v", err)
	}
	tab.Resize(1440, 900)
	return tab
}

func find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testenv.Absent(t, "Chromium")
	return ""
}

func (tab *Tab) observe(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		text := e.ExceptionDetails.Text
		if thrown := e.ExceptionDetails.Exception; thrown != nil {
			text += " " + thrown.Description
		}
		tab.faults = append(tab.faults, text)
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			tab.faults = append(tab.faults, "console.error: "+string(e.Args[0].Value)+e.Args[0].Description)
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			tab.faults = append(tab.faults, e.Entry.Text+" "+e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		u, err := url.Parse(e.Request.URL)
		if err != nil || u.Scheme == "data" {
			return
		}
		tab.requests = append(tab.requests, e.Request.URL)
		if !slices.Contains([]string{"", "127.0.0.1", "localhost"}, u.Hostname()) {
			tab.faults = append(tab.faults, "a request to another host: "+e.Request.URL)
		}
	}
}

// Faults returns the errors so far, which then no longer fail the test.
func (tab *Tab) Faults() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	faults := tab.faults
	tab.faults = nil
	return faults
}

// Requested reports whether the tab has asked for a URL that contains part.
func (tab *Tab) Requested(part string) bool {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	return slices.ContainsFunc(tab.requests, func(u string) bool { return strings.Contains(u, part) })
}
