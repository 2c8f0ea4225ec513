package client

// Cluster is an object of the collection /clusters. A new one is stopped until
// POST /clusters/ID/start.
type Cluster struct {
	ID     string `json:"id,omitempty"`
	Name   string `json:"name"`
	Status string `json:"status,omitempty"`
}
