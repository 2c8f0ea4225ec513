package diagrams

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"tfrun/internal/browsertest"
)

func TestBrowserDrawsWhatNodeDraws(t *testing.T) {
	all := []Diagram{Folded(recorded(t, "fails")), own, Flowchart("Chart", []Edge{{From: Node{Title: "</pre>"}, To: Node{Title: "b"}, Label: "x"}})}
	drawn := render(t, all...)
	mermaid, err := library(t.Context(), sharedCache)
	if err != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t)
	t.Setenv("PATH", "")
	pending, err := Render(t.Context(), t.TempDir(), all)
	if !errors.Is(err, ErrNoRenderer) {
		t.Fatal(err)
	}

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/mermaid.js":
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
			http.ServeFile(w, r, mermaid)
		case "/draw.js":
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
			fmt.Fprint(w, Script)
		default:
			fmt.Fprintf(w, `<!doctype html><script defer src="/mermaid.js" integrity="%s"></script><script defer src="/draw.js"></script>`, ScriptIntegrity)
			for i := range all {
				id := fmt.Sprint("d", i)
				fmt.Fprintf(w, `<div class="node">%s</div><div class="browser">%s</div>`, drawn[i].HTML(id, callHref), pending[i].HTML(id, callHref))
			}
		}
	}))
	defer server.Close()
	tab.Go(server.URL)
	tab.Wait(`!document.querySelector(".dg-pending")`)
	html := func(selector string) string {
		return browsertest.Eval[string](tab, `[...document.querySelectorAll("`+selector+` > svg")].map(e => e.outerHTML).join("\n")`)
	}
	if want, got := html("div.node"), html("div.browser"); got != want || got == "" {
		t.Errorf("Node draws\n%s\nand the browser\n%s", want, got)
	}
}
