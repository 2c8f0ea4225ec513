package api

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// fault makes later requests fail. It is the body of POST /faults.
type fault struct {
	Method  string `json:"method"`
	Path    string `json:"path"`
	Status  int    `json:"status"`
	Message string `json:"message"`
	// Skip matching requests succeed first; then Times of them fail.
	Skip  int `json:"skip"`
	Times int `json:"times"`
	// TakesEffect has the API carry out the request before it reports failure.
	TakesEffect bool `json:"takes_effect"`
}

func (a *API) addFault(r *request) (int, any, error) {
	f := &fault{Status: http.StatusInternalServerError, Times: 1}
	if err := decode(r.body, f); err != nil {
		return 0, nil, fmt.Errorf("a fault has the fields method, path, status, message, skip, times and takes_effect: %w", err)
	}
	f.Method = strings.ToUpper(f.Method)
	f.Message = cmp.Or(f.Message, strings.ToLower(http.StatusText(f.Status)))
	if err := a.checkFault(f); err != nil {
		return 0, nil, err
	}
	a.faults = append(a.faults, f)
	return http.StatusCreated, f, nil
}

// checkFault refuses a fault that could never strike, which would leave a page
// showing a success where it meant to show a failure.
func (a *API) checkFault(f *fault) error {
	switch f.Method {
	case http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete:
	default:
		return fmt.Errorf("a fault's method must be GET, POST, PUT, PATCH or DELETE, not %q", f.Method)
	}
	rest, rooted := strings.CutPrefix(f.Path, "/")
	collection, _, _ := strings.Cut(rest, "/")
	if _, ok := a.collections[collection]; !ok || !rooted {
		return fmt.Errorf("a fault's path must start with a collection, as /servers/web-1 does, not %q", f.Path)
	}
	if f.Status < 400 || f.Status > 599 {
		return fmt.Errorf("a fault's status must be from 400 to 599, not %d", f.Status)
	}
	if f.Times < 1 || f.Skip < 0 {
		return errors.New("a fault's times must be at least 1, and its skip at least 0")
	}
	return nil
}

func (a *API) clearFaults(*request) (int, any, error) {
	a.faults = nil
	return http.StatusNoContent, nil, nil
}

// withFaults runs op, unless the oldest fault that matches the request strikes.
func (a *API) withFaults(op operation, r *request) (int, any, error) {
	for _, f := range a.faults {
		if f.Times == 0 || f.Method != r.Method || f.Path != r.URL.Path {
			continue
		}
		if f.Skip > 0 {
			f.Skip--
			break
		}
		f.Times--
		if f.TakesEffect {
			_, _, _ = op(r) // the fault's answer replaces this one
		}
		return 0, nil, refuse(f.Status, "%s", f.Message)
	}
	return op(r)
}
