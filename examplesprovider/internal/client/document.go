package client

// Document is an object of the collection /documents.
type Document struct {
	ID      string `json:"id,omitempty"`
	Name    string `json:"name"`
	Content string `json:"content"`
	// ETag of a write must be that of the stored document.
	ETag string `json:"etag,omitempty"`
}
