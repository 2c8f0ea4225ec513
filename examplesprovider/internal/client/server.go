package client

// Server is an object of the collection /servers.
type Server struct {
	ID   string  `json:"id,omitempty"`
	Name string  `json:"name"`
	Size *string `json:"size,omitempty"`
	Zone *string `json:"zone,omitempty"`
}

// SizeGPU is the one size that runs on hardware of its own. Such a server needs
// a zone, and no server can be resized to it or from it.
const SizeGPU = "gpu"
