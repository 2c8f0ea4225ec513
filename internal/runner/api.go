package runner

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"time"

	"tfrun/examplesprovider"
	"tfrun/internal/page"
	"tfrun/internal/trace"
)

// demoAPI serves a scenario's fake API on the loopback interface.
type demoAPI struct {
	*examplesprovider.API
	url    string
	server *http.Server
	held   atomic.Pointer[hold]
}

// hold is a request whose answer is to be withheld.
type hold struct {
	request string
	arrived func()
}

func startAPI() (*demoAPI, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot start the demo API: %w", err)
	}
	a := &demoAPI{API: examplesprovider.NewAPI(), url: "http://" + listener.Addr().String()}
	a.server = &http.Server{Handler: http.HandlerFunc(a.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = a.server.Serve(listener) }() // It returns when stopped.
	return a, nil
}

func (a *demoAPI) stop() { _ = a.server.Close() }

func (a *demoAPI) serve(w http.ResponseWriter, r *http.Request) {
	h := a.held.Load()
	if h == nil || h.request != r.Method+" "+r.URL.Path && h.request != r.Method+" "+r.URL.RequestURI() || !a.held.CompareAndSwap(h, nil) {
		a.ServeHTTP(w, r)
		return
	}
	a.ServeHTTP(httptest.NewRecorder(), r)
	h.arrived()
	<-r.Context().Done()
}

// withhold makes the API carry out the next such request, call arrived, and
// give no answer. The function that it returns ends the wait for that request.
func (a *demoAPI) withhold(request string, arrived func()) func() {
	a.held.Store(&hold{request, arrived})
	return func() { a.held.Store(nil) }
}

// send makes the requests of an api step, up to the first that is refused.
func (a *demoAPI) send(ctx context.Context, requests []page.Request, record *trace.Step) {
	for _, request := range requests {
		sent := trace.Request{Method: request.Method, Path: request.Path, Body: trace.FromText([]byte(request.Body))}
		r, err := http.NewRequestWithContext(ctx, request.Method, a.url+request.Path, strings.NewReader(request.Body))
		if err == nil {
			w := httptest.NewRecorder()
			a.ServeHTTP(w, r)
			sent.Status, sent.Response = w.Code, trace.FromText(w.Body.Bytes())
			if w.Code >= http.StatusBadRequest {
				err = fmt.Errorf("the API answered %d: %s", w.Code, strings.TrimSpace(w.Body.String()))
			}
		}
		record.Requests = append(record.Requests, sent)
		if err != nil {
			record.Diagnostics = []trace.Diagnostic{{Severity: "error", Summary: sent.String() + " failed", Detail: err.Error()}}
			return
		}
	}
	record.OK = true
}

func (a *demoAPI) objects() map[string]trace.Object {
	objects := map[string]trace.Object{}
	for path, data := range a.Objects() {
		objects[path], _ = trace.FromText(data).(trace.Object)
	}
	return objects
}
