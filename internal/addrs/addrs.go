// Package addrs takes Terraform's resource addresses apart.
package addrs

import (
	"cmp"
	"regexp"
	"strings"
)

var (
	key     = regexp.MustCompile(`\[(\d+|"(?:[^"\\]|\\.)*")\]`)
	index   = regexp.MustCompile(`\[\d+\]`)
	subject = regexp.MustCompile(`^(?:module\.[^.\s]+\.)*(?:(data|ephemeral|list|action)\.)?([^.\s]+)\.[^.\s]+(?:\s|$)`)
)

// Keyless returns the address of the block that an instance comes from:
// module.m.demo_server.a for module.m["x"].demo_server.a[0].
func Keyless(address string) string {
	if !strings.Contains(address, "[") {
		return address
	}
	return key.ReplaceAllString(address, "")
}

// Block is Keyless for a key of a step's state, which may name a deposed object.
func Block(address string) string { return Keyless(strings.TrimSuffix(address, " (deposed)")) }

// Type returns the kind (resource, data, ephemeral, list or action) and the
// type of the address with which text starts.
func Type(text string) (kind, name string) {
	m := subject.FindStringSubmatch(Keyless(text))
	if m == nil {
		return "", ""
	}
	return cmp.Or(m[1], "resource"), m[2]
}

// SortKey orders addresses as people do, with a[2] before a[10].
func SortKey(address string) string {
	return index.ReplaceAllStringFunc(address, func(i string) string {
		return "[" + strings.Repeat("0", max(0, 12-len(i))) + i[1:]
	})
}
