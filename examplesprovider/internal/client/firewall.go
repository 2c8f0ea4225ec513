package client

// Firewall is an object of the collection /firewalls.
type Firewall struct {
	ID    string         `json:"id,omitempty"`
	Name  string         `json:"name"`
	Rules []FirewallRule `json:"rules"`
}

// FirewallRule opens one port. The API gives it an ID, which stays with the port.
type FirewallRule struct {
	ID       string `json:"id,omitempty"`
	Port     int64  `json:"port"`
	Protocol string `json:"protocol"`
}
