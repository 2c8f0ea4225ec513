package client

// Host is an object of the collection /hosts.
type Host struct {
	ID string `json:"id,omitempty"`
	// Name is stored in lower case, however a request spells it.
	Name string `json:"name"`
}
