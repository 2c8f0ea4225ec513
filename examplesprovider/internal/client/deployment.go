package client

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
)

// Deployment is an object of the collection /deployments.
type Deployment struct {
	ID    string `json:"id,omitempty"`
	Name  string `json:"name"`
	Build string `json:"build"`
}

// NewestBuild returns the id of an application's last build.
func (c *Client) NewestBuild(ctx context.Context, name string) (string, error) {
	var builds []struct {
		ID string `json:"id"`
	}
	if err := c.Get(ctx, "/builds?name="+url.QueryEscape(name), &builds); err != nil {
		return "", err
	}
	if len(builds) == 0 {
		return "", fmt.Errorf("%s has no build", name)
	}
	// The ids differ only in their final number, so a longer one is newer.
	newest := ""
	for _, build := range builds {
		if cmp.Or(cmp.Compare(len(build.ID), len(newest)), cmp.Compare(build.ID, newest)) > 0 {
			newest = build.ID
		}
	}
	return newest, nil
}
