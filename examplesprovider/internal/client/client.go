// Package client talks to the fake cloud API. Both demo providers use it.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/logging"
)

// Client sends each request exactly once.
type Client struct {
	// Project confines requests to one project, unless it is empty.
	Project string

	endpoint string
	http     *http.Client
	err      error
}

// New returns a client of the API at endpoint.
func New(endpoint string) *Client {
	// net/http silently repeats a request that fails on a reused connection.
	transport := &http.Transport{DisableKeepAlives: true, DisableCompression: true}
	return &Client{
		endpoint: endpoint,
		http:     &http.Client{Transport: logging.NewLoggingHTTPTransport(transport)},
	}
}

// Unavailable returns a client whose every request fails with err.
func Unavailable(err error) *Client { return &Client{err: err} }

// Error is the API's refusal of a request.
type Error struct {
	Status  int
	Message string `json:"error"`
}

func (e *Error) Error() string { return fmt.Sprintf("%s (HTTP %d)", e.Message, e.Status) }

// IsNotFound reports whether err says that an object does not exist.
func IsNotFound(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Status == http.StatusNotFound
}

// Path returns the path of one object of a collection.
func Path(collection, id string) string { return "/" + collection + "/" + url.PathEscape(id) }

// Get decodes the object or the list at path into out.
func (c *Client) Get(ctx context.Context, path string, out any) error {
	return c.do(ctx, http.MethodGet, path, nil, out)
}

// Post creates an object or starts an operation. Both in and out may be nil.
func (c *Client) Post(ctx context.Context, path string, in, out any) error {
	return c.do(ctx, http.MethodPost, path, in, out)
}

// Put replaces all of an object's fields.
func (c *Client) Put(ctx context.Context, path string, in, out any) error {
	return c.do(ctx, http.MethodPut, path, in, out)
}

// Patch changes the fields that in has, and removes those that are null in it.
func (c *Client) Patch(ctx context.Context, path string, in, out any) error {
	return c.do(ctx, http.MethodPatch, path, in, out)
}

// Delete deletes an object.
func (c *Client) Delete(ctx context.Context, path string) error {
	return c.do(ctx, http.MethodDelete, path, nil, nil)
}

func (c *Client) do(ctx context.Context, method, path string, in, out any) error {
	if err := c.exchange(ctx, method, path, in, out); err != nil {
		return fmt.Errorf("%s %s: %w", method, path, err)
	}
	return nil
}

func (c *Client) exchange(ctx context.Context, method, path string, in, out any) error {
	if c.err != nil {
		return c.err
	}
	req, err := c.newRequest(ctx, method, path, in)
	if err != nil {
		return err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return noAnswer(ctx)
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	if err != nil {
		return noAnswer(ctx)
	}

	if resp.StatusCode >= http.StatusBadRequest {
		refusal := &Error{Status: resp.StatusCode}
		if json.Unmarshal(body, refusal) != nil || refusal.Message == "" {
			refusal.Message = http.StatusText(resp.StatusCode)
		}
		return refusal
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(body, out)
}

func (c *Client) newRequest(ctx context.Context, method, path string, in any) (*http.Request, error) {
	var body bytes.Buffer
	if in != nil {
		e := json.NewEncoder(&body)
		e.SetEscapeHTML(false)
		if err := e.Encode(in); err != nil {
			return nil, err
		}
		body.Truncate(body.Len() - 1) // Encode's newline
	}
	req, err := http.NewRequestWithContext(ctx, method, c.endpoint+path, &body)
	if err != nil || req.URL.Host == "" {
		return nil, errors.New("the API's endpoint is not a URL")
	}
	if in != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if c.Project != "" {
		query := req.URL.Query()
		query.Set("project", c.Project)
		req.URL.RawQuery = query.Encode()
	}
	return req, nil
}

// noAnswer stands in for the errors of net/http. They hold the endpoint, whose
// port differs on every run, and would end up in the guide's snapshots.
func noAnswer(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return errors.New("the API did not answer")
}
