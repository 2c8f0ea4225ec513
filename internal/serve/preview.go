package serve

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"tfrun/internal/problem"
)

var (
	//go:embed reload.js
	reloadJS []byte
	//go:embed waiting.html
	waitingHTML []byte
)

// preview serves the last good site, and tells its pages of each build.
type preview struct {
	// local refuses names other than localhost, so that a page elsewhere cannot
	// read the site by pointing its own name at this machine.
	local bool

	mu     sync.Mutex
	files  map[string][]byte
	status status
	// next is closed when status changes.
	next chan struct{}
}

// status is what reload.js is told.
type status struct {
	Building bool `json:"building"`
	// Pages changes with any file, and Assets with those that a page does not
	// fetch again when it reloads in place.
	Pages    string    `json:"pages"`
	Assets   string    `json:"assets"`
	Problems []message `json:"problems"`
}

type message struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func newPreview(local bool) *preview {
	// Random versions make a page that outlived another server load again.
	first := status{Building: true, Pages: rand.Text(), Assets: rand.Text(), Problems: []message{}}
	return &preview{local: local, status: first, next: make(chan struct{})}
}

func (p *preview) change(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
	close(p.next)
	p.next = make(chan struct{})
}

func (p *preview) current() (map[string][]byte, status, <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.files, p.status, p.next
}

func (p *preview) begin() { p.change(func() { p.status.Building = true }) }

// finish takes the result of a build. Without files, the last ones stay.
func (p *preview) finish(files map[string][]byte, err error) {
	p.change(func() {
		p.status.Building, p.status.Problems = false, messages(err)
		if files == nil {
			return
		}
		pages, assets := len(files) != len(p.files), false
		for name, data := range files {
			if old, existed := p.files[name]; !existed || !bytes.Equal(old, data) {
				pages, assets = true, assets || existed && isAsset(name)
			}
		}
		if p.files = files; pages {
			p.status.Pages = rand.Text()
		}
		if assets {
			p.status.Assets = rand.Text()
		}
	})
}

// isAsset is false for the files that change with the prose of a page.
func isAsset(name string) bool {
	return name != "assets/search.js" && !slices.Contains([]string{".html", ".md", ".json", ".txt", ".xml"}, path.Ext(name))
}

func messages(err error) []message {
	all := []message{}
	for _, p := range problem.In(err) {
		all = append(all, message{p.File, p.Line, p.Message})
	}
	if err != nil && len(all) == 0 {
		all = append(all, message{Message: err.Error()})
	}
	return all
}

func (p *preview) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case p.local && !localName(r.Host):
		http.Error(w, "tfrun serve answers only to localhost; see its --host flag", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "the site can only be read", http.StatusMethodNotAllowed)
	case r.URL.Path == "/.tfrun/events":
		p.serveEvents(w, r)
	case r.URL.Path == "/.tfrun/reload.js":
		http.ServeContent(w, r, "reload.js", time.Time{}, bytes.NewReader(reloadJS))
	default:
		p.serveFile(w, r)
	}
}

func localName(hostport string) bool {
	host := strings.ToLower((&url.URL{Host: hostport}).Hostname())
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host) != nil
}

func (p *preview) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		_, status, next := p.current()
		data, _ := json.Marshal(status) // Strings and numbers always marshal.
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-next:
		case <-r.Context().Done():
			return
		}
	}
}

func (p *preview) serveFile(w http.ResponseWriter, r *http.Request) {
	files, status, _ := p.current()
	name := strings.TrimPrefix(path.Clean("/"+r.URL.Path), "/")
	if index := path.Join(name, "index.html"); files[index] != nil {
		// A page's links are relative to its directory.
		if !strings.HasSuffix(r.URL.Path, "/") {
			http.Redirect(w, r, (&url.URL{Path: path.Join("/", name) + "/", RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
			return
		}
		name = index
	}
	data, found := files[name]
	code := http.StatusOK
	switch {
	case files == nil:
		data = waitingHTML
	case !found:
		data, code = files["404.html"], http.StatusNotFound
	case path.Ext(name) == ".md":
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fallthrough
	case path.Ext(name) != ".html":
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
		return
	}
	end := bytes.LastIndex(data, []byte("</body>"))
	if end < 0 {
		end = len(data)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(code)
	fmt.Fprintf(w, `%s<script src="/.tfrun/reload.js" data-pages="%s" data-assets="%s" data-found="%t" defer></script>%s`,
		data[:end], status.Pages, status.Assets, found, data[end:])
}
