package client

import "encoding/json"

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

// Disk is an object of the collection /disks.
type Disk struct {
	ID     string `json:"id,omitempty"`
	Name   string `json:"name"`
	SizeMB int64  `json:"size_mb"`
}

// Login is an object of the collection /logins. Answers include the password.
type Login struct {
	ID       string  `json:"id,omitempty"`
	Name     string  `json:"name"`
	Password *string `json:"password,omitempty"`
}

// Network is an object of the collection /networks.
type Network struct {
	ID       string   `json:"id,omitempty"`
	Name     string   `json:"name"`
	MTU      int64    `json:"mtu"`
	DNS      []string `json:"dns,omitzero"`
	Tags     []string `json:"tags,omitzero"`
	Revision int64    `json:"revision,omitempty"`
}

// Note is an object of the collection /notes.
type Note struct {
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	Text string `json:"text"`
	// Revision is opaque. A write that has one fails unless it is the latest.
	Revision json.RawMessage `json:"revision,omitempty"`
}

// Token is an object of the collection /tokens. Only the answer to its creation
// includes the secret.
type Token struct {
	ID     string `json:"id,omitempty"`
	Name   string `json:"name"`
	Secret string `json:"secret,omitempty"`
}
