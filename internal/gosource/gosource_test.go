package gosource

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tfrun/internal/config"
)

const module = `
-- go.mod --
module example.com/acme
-- cmd/acme/main.go --
package main

import _ "example.com/acme/internal/provider"
-- internal/provider/disk.go --
package provider

import "example.com/acme/internal/client"

// disk is a resource.
type disk struct {
	*base[string]
	client.Client
}

// Create makes a disk.
func (d *disk) Create() {}

type base[T any] struct{ *root }

func (base[T]) Read() {}

type root struct{ *disk }

func (root) Create() {}
func (root) Read()   {}
func (root) Delete() {}

func New() func() { return func() {} }

const (
	small = iota
	large
)
-- internal/provider/disk_test.go --
package provider

func helper() {}
-- internal/provider/broken.go --
package provider

func half(
-- internal/client/client.go --
package client

// Client is acme's.
type Client struct{}

func (Client) Dial() {}
-- internal/unused/unused.go --
package unused

func Never() {}
`

func load(t *testing.T) *Index {
	t.Helper()
	dir := t.TempDir()
	archive := txtar.Parse([]byte(module))
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	ix, err := Load(dir, &config.Config{Providers: map[string]config.Provider{
		"acme": {Package: "./cmd/acme"}, "same": {Package: "example.com/acme/internal/client"},
		"gone": {Package: "./missing"}, "binary": {Path: "bin/x"},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return ix
}

func TestLookup(t *testing.T) {
	ix := load(t)
	for name, want := range map[string]string{
		"provider.disk":                 "// disk is a resource.\ntype disk struct {",
		"provider.disk.Create":          "// Create makes a disk.\nfunc (d *disk) Create() {}",
		"provider.(*disk).Create-fm":    "// Create makes a disk.",
		"provider.disk.Read":            "func (base[T]) Read() {}",
		"provider.base[...].Read":       "func (base[T]) Read() {}",
		"provider.disk.Delete":          "func (root) Delete() {}",
		"provider.disk.Dial":            "func (Client) Dial() {}",
		"provider.New.func1":            "func New() func()",
		"provider.New.func1.2":          "func New() func()",
		"provider.caller.New.func3":     "func New() func()",
		"provider.disk.Create.func1":    "// Create makes a disk.",
		"provider.large":                "const (\n\tsmall = iota",
		"acme/client.Client":            "// Client is acme's.",
		"same/client.Client":            "// Client is acme's.",
		"provider.disk.Update":          "",
		"provider.helper":               "",
		"provider.half":                 "",
		"unused.Never":                  "",
		"other/provider.disk":           "",
		"stringvalidator.lengthAtLeast": "",
		"provider.nothing.New":          "",
		"provider":                      "",
		"":                              "",
	} {
		d, ok := ix.Lookup(name)
		if ok != (want != "") || !strings.HasPrefix(d.Text, want) {
			t.Errorf("%q gives %q, %v; want %q", name, d.Text, ok, want)
		}
	}
	if d, _ := ix.Lookup("provider.disk.Create"); d.File != "internal/provider/disk.go" || d.Line != 11 {
		t.Errorf("Create is at %s:%d", d.File, d.Line)
	}
}

func TestBuiltInProviders(t *testing.T) {
	ix := load(t)
	for name, declared := range map[string]string{
		"demo.serverResource.Create":    "demo.serverResource.Create",
		"demo.serverResource.Configure": "demo.connection.Configure",
		"sdkv2.serverCreate":            "sdkv2.serverCreate",
		"client.Client":                 "client.Client",
	} {
		if d, _ := ix.Lookup(name); d.Name != declared || !strings.HasPrefix(d.File, "examplesprovider/internal/") {
			t.Errorf("%s is %q in %q", name, d.Name, d.File)
		}
	}
	if names := ix.Names(); !slices.Contains(names, "sdkv2.serverCreate") || !slices.Contains(names, "provider.New") {
		t.Errorf("Names lacks one: %v", names)
	}
}
