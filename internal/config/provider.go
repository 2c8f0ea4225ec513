package config

import (
	"regexp"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"tfrun/internal/yamldoc"
)

var localName = regexp.MustCompile(`^[a-z]([a-z0-9-]*[a-z0-9])?$`)

func readProviders(n yamldoc.Node) map[string]Provider {
	providers := map[string]Provider{}
	bySource := map[tfaddr.Provider]string{}
	n.Pairs(func(key, value yamldoc.Node) {
		name := key.Text()
		switch {
		case name == "demo" || name == "sdkv2" || name == "terraform":
			key.Errorf("the provider %q is built in; give yours another local name", name)
			return
		case !localName.MatchString(name):
			key.Errorf("%q is not a provider's local name: use lower-case letters, digits and dashes", name)
			return
		case !value.IsMap():
			value.Wrong("a mapping such as {source: hashicorp/" + name + ", path: bin/terraform-provider-" + name + "}")
			return
		}
		p := readProvider(key, value)
		if addr, err := tfaddr.ParseProviderSource(p.Source); err == nil {
			if other, taken := bySource[addr]; taken {
				key.Errorf("the providers %q and %q have the same source, so Terraform cannot tell them apart", other, name)
			}
			bySource[addr] = name
		}
		providers[name] = p
	})
	return providers
}

func readProvider(key, value yamldoc.Node) Provider {
	name := key.Text()
	p := Provider{Line: key.Line()}
	hasSource := false
	value.Fields("key of a provider", yamldoc.Fields{
		"source":  func(n yamldoc.Node) { p.Source, hasSource = readSource(n, name), true },
		"path":    func(n yamldoc.Node) { p.Path = readPath(n) },
		"package": func(n yamldoc.Node) { p.Package = readPath(n) },
	})
	if !hasSource {
		key.Errorf("the provider %q needs a source, as in required_providers: hashicorp/%[1]s or example.com/acme/%[1]s", name)
	}
	if (p.Path == "") == (p.Package == "") {
		key.Errorf("the provider %q needs either path (a binary) or package (a Go package to build)", name)
	}
	return p
}

func readSource(n yamldoc.Node, name string) string {
	source := n.Text()
	switch addr, err := tfaddr.ParseProviderSource(source); {
	case source == "":
	case err != nil || !strings.Contains(source, "/") || addr.Namespace == "-":
		n.Errorf("%q is not a provider source; write [HOST/]NAMESPACE/TYPE, such as hashicorp/%s", source, name)
	case addr.Hostname == "example.com" && addr.Namespace == "tfrun":
		n.Errorf("the sources under example.com/tfrun belong to the built-in providers")
	default:
		return source
	}
	return ""
}
