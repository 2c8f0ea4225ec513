package client

// Queue is an object of the collection /queues.
type Queue struct {
	ID          string  `json:"id,omitempty"`
	Name        string  `json:"name"`
	Description *string `json:"description,omitempty"`
	// Tier goes back to DefaultTier with every write that has none.
	Tier *string `json:"tier,omitempty"`
	// Revision counts the writes.
	Revision int64 `json:"revision,omitempty"`
}

// DefaultTier is the tier of a queue that asks for none.
const DefaultTier = "standard"
