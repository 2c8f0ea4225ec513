package expect

import (
	"fmt"
	"regexp"
	"strings"

	"tfrun/internal/addrs"
	"tfrun/internal/trace"
)

const (
	namePattern = `[\pL_][\pL\pN_-]*`
	keyPattern  = `\[(?:\d+|"(?:[^"\\]|\\.)*")\]`
	deposed     = " (deposed)"
)

var (
	modulePrefix = regexp.MustCompile(`^(?:module\.` + namePattern + `(?:` + keyPattern + `)?\.)*`)
	addressStart = regexp.MustCompile(modulePrefix.String() + `(?:(?:data|ephemeral|action|list)\.)?` +
		namePattern + `\.` + namePattern + `(?:` + keyPattern + `)?(?: \(deposed\))?`)
)

// splitAddress cuts a key of expect.state into an address and a path.
func splitAddress(key string) (address string, path trace.Path, err error) {
	address = addressStart.FindString(key)
	rest := key[len(address):]
	if path, err = trace.ParsePath(rest); address == "" || err != nil || rest != "" && rest[0] != '.' {
		return "", nil, fmt.Errorf(`%q is not an address such as demo_server.web, demo_server.web[0] or demo_server.web["a"]`, key)
	}
	return address, path, nil
}

// covers reports whether want names the object at address, or all instances of
// its block.
func covers(want, address string) bool {
	if want == address || want == addrs.Keyless(address) {
		return true
	}
	return address != "" && strings.HasPrefix(address, want+"[") && addrs.Block(address) == addrs.Block(want) && !strings.HasSuffix(address, deposed)
}

// typeOf returns the resource type in an address.
func typeOf(address string) string {
	_, name := addrs.Type(address)
	return name
}

// splitRemote cuts a key of expect.remote into an API path and a path in the
// object there. An id may hold dots, so a path that exists comes first.
func splitRemote(key string, exists func(string) bool) (string, trace.Path, error) {
	if !strings.HasPrefix(key, "/") {
		return "", nil, fmt.Errorf("%q is not a path in the demo API, such as /servers/web-1", key)
	}
	end := len(key)
	for i := len(key); i > 0; i-- {
		if i < len(key) && key[i] != '.' && key[i] != '[' {
			continue
		}
		if end = i; exists(key[:i]) {
			break
		}
	}
	path, err := trace.ParsePath(key[end:])
	return key[:end], path, err
}

// kindOf returns the trace.RPC.Kind of the calls for an address.
func kindOf(address string) string {
	kind, _ := addrs.Type(address)
	return kind
}
