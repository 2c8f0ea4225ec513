// Package api is the fake cloud that the demo providers manage: collections of
// JSON objects behind a small REST interface.
//
// It has no clock, no randomness and no counter that objects of different names
// share, so its answers do not depend on the order in which Terraform happens
// to visit independent resources.
package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"sync"
)

// maxBody is the size of the largest request body.
const maxBody = 16 << 20

// API is one cloud. It is safe for concurrent use.
type API struct {
	mux         *http.ServeMux
	collections map[string]rules

	mu          sync.Mutex
	objects     map[string]object // by path
	generations map[string]int    // by collection and name
	created     []string
	faults      []*fault
}

// New returns an API that holds nothing.
func New() *API {
	a := &API{
		mux:         http.NewServeMux(),
		collections: lifecycleCollections(),
		objects:     map[string]object{},
		generations: map[string]int{},
	}
	maps.Copy(a.collections, caseCollections())

	a.route("POST /faults", a.addFault)
	a.route("DELETE /faults", a.clearFaults)
	a.route("GET /{collection}", a.list)
	a.route("POST /{collection}", a.create)
	a.route("GET /{collection}/{id}", a.get)
	a.route("PUT /{collection}/{id}", a.put)
	a.route("PATCH /{collection}/{id}", a.patch)
	a.route("DELETE /{collection}/{id}", a.remove)
	a.route("POST /{collection}/{id}/{verb}", a.invoke)
	a.route("/", func(r *request) (int, any, error) {
		return 0, nil, refuse(http.StatusBadRequest, "the API has no operation %s %s", r.Method, r.URL.Path)
	})
	return a
}

// ServeHTTP implements http.Handler.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header()["Date"] = nil // or net/http adds the time
	a.mux.ServeHTTP(w, r)
}

// Objects returns what the API holds now, by path.
func (a *API) Objects() map[string]json.RawMessage {
	a.mu.Lock()
	defer a.mu.Unlock()
	all := make(map[string]json.RawMessage, len(a.objects))
	for path, obj := range a.objects {
		all[path] = encode(obj)
	}
	return all
}

// Created returns the paths of all objects that were ever created, in order,
// except for transient ones.
func (a *API) Created() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return append([]string(nil), a.created...)
}

// request is an HTTP request whose body has been read.
type request struct {
	*http.Request
	body []byte
}

// An operation returns the status and the body of its answer. It runs with the
// API locked.
type operation func(*request) (int, any, error)

func (a *API) route(pattern string, op operation) {
	a.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		status, body := a.answer(op, w, r)
		if body != nil {
			w.Header().Set("Content-Type", "application/json")
		}
		w.WriteHeader(status)
		_, _ = w.Write(body) // a client that has left needs no answer
	})
}

func (a *API) answer(op operation, w http.ResponseWriter, r *http.Request) (int, []byte) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if err != nil {
		return failure(refuse(http.StatusBadRequest, "the body is cut short or larger than %d MiB", maxBody>>20))
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	status, result, err := a.withFaults(op, &request{Request: r, body: body})
	switch {
	case err != nil:
		return failure(err)
	case result == nil:
		return status, nil
	}
	return status, encode(result)
}

// refusal is an error that has an HTTP status.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status: status, message: fmt.Sprintf(format, args...)}
}

func failure(err error) (int, []byte) {
	status := http.StatusBadRequest
	if r, ok := errors.AsType[*refusal](err); ok {
		status = r.status
	}
	return status, encode(object{"error": err.Error()})
}
