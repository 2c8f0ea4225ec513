package client

// Volume is an object of the collection /volumes.
type Volume struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	Size int64  `json:"size"`
	// Type is chosen by the API if a request has none.
	Type string `json:"type,omitempty"`
	// Labels is empty, never nil, in the answer for a volume that has none.
	Labels []string `json:"labels,omitempty"`
	// Revision counts the writes.
	Revision int64 `json:"revision,omitempty"`
	// ResizedFrom is nil until the size first changes.
	ResizedFrom *int64 `json:"resized_from,omitempty"`
}
