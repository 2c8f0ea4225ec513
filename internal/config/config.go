// Package config reads tfrun.yaml.
package config

import "time"

// FileName is the name of a project's configuration file.
const FileName = "tfrun.yaml"

// Config is a project's configuration, with defaults filled in. Its paths are
// as written: relative to the project unless absolute.
type Config struct {
	Title string
	// URL is where the site is published, for the sitemap and the 404 page.
	URL     string
	Content string
	Out     string
	// Mermaid is a mermaid.min.js to ship with a site that is built without Node.
	Mermaid string

	// Engine is the pinned engine, such as terraform@1.15.5, or empty.
	Engine  string
	Compare []string

	// Providers is keyed by local name.
	Providers map[string]Provider
	// Env names the variables of the caller that reach Terraform and providers.
	Env      []string
	Volatile []string
	Allow    Allow
	// Timeout limits each step.
	Timeout time.Duration
}

// Provider is a provider beside the built-in ones. It has a Path or a Package.
type Provider struct {
	Source  string
	Path    string
	Package string
	// Line is where tfrun.yaml declares it.
	Line int
}

// Allow lifts the refusal of what reaches beyond a scenario's directory.
type Allow struct {
	Provisioners  bool
	Backends      bool
	RemoteModules bool
}
