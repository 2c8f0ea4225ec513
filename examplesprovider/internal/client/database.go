package client

import (
	"context"
	"fmt"
	"math"
	"time"
)

// Database is an object of the collection /databases. The API knows nothing of
// deletion protection or timeouts.
type Database struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
}

// DeleteDatabase deletes a database. If ctx has a deadline, the request tells
// the API how many minutes the caller is prepared to wait.
func (c *Client) DeleteDatabase(ctx context.Context, id string) error {
	path := Path("databases", id)
	if deadline, ok := ctx.Deadline(); ok {
		path += fmt.Sprintf("?wait=%.0fm", math.Ceil(time.Until(deadline).Minutes()))
	}
	return c.Delete(ctx, path)
}
