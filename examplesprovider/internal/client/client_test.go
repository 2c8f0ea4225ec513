package client

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"tfrun/examplesprovider/internal/api"
)

func TestRoundTrip(t *testing.T) {
	cloud := httptest.NewServer(api.New())
	defer cloud.Close()
	c := New(cloud.URL)
	c.Project = "p & q"

	var created, read Server
	if err := c.Post(t.Context(), "/servers", Server{Name: "a/b?#<c>"}, &created); err != nil {
		t.Fatal(err)
	}
	path := Path("servers", created.ID)
	if err := c.Get(t.Context(), path, &read); err != nil || read != (Server{ID: "a/b?#<c>-1", Name: "a/b?#<c>"}) {
		t.Fatalf("read %+v, %v", read, err)
	}
	c.Project = "other"
	if err := c.Delete(t.Context(), path); !IsNotFound(err) {
		t.Errorf("deleting from another project gave %v", err)
	}
}

func TestLostRequestIsNotRepeated(t *testing.T) {
	var requests atomic.Int32
	cloud := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if requests.Add(1) > 1 {
			panic(http.ErrAbortHandler)
		}
	}))
	defer cloud.Close()
	c := New(cloud.URL)

	// The first request would leave a connection to reuse.
	if err := c.Get(t.Context(), "/servers", nil); err != nil {
		t.Fatal(err)
	}
	err := c.Get(t.Context(), "/servers", nil)
	if want := "GET /servers: the API did not answer"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
	if n := requests.Load(); n != 2 {
		t.Errorf("the API got %d requests, want 2", n)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cloud := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}))
	defer cloud.Close()

	err := New(cloud.URL).Get(ctx, "/servers", nil)
	if !errors.Is(err, context.Canceled) || err.Error() != "GET /servers: context canceled" {
		t.Errorf("got %v", err)
	}
}

func TestMissingEndpoint(t *testing.T) {
	err := New("").Get(t.Context(), "/servers", nil)
	if want := "GET /servers: the API's endpoint is not a URL"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
