package host

import (
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"tfrun/internal/sdklog"
	"tfrun/internal/trace"
)

// announceFuncs makes each function of an SDKv2 provider log its start and end,
// as the framework does for its methods and SDKv2 does not. Resources and
// schemas are copied first, because a provider may share them.
func announceFuncs(p *schema.Provider, logger hclog.Logger) *schema.Provider {
	a := announcer{logger}
	a.wrap(&p.ConfigureContextFunc, trace.Method{Name: "provider.Configure", Field: "ConfigureContextFunc"})
	p.Schema = a.attributes(p.Schema, "")
	for _, resources := range []map[string]*schema.Resource{p.ResourcesMap, p.DataSourcesMap} {
		for name, r := range resources {
			resources[name] = a.resource(*r)
		}
	}
	return p
}

type announcer struct{ logger hclog.Logger }

func (a announcer) resource(r schema.Resource) *schema.Resource {
	fields := reflect.ValueOf(&r).Elem()
	for _, name := range []string{"Create", "Read", "Update", "Delete"} {
		a.wrap(fields.FieldByName(name).Addr().Interface(), trace.Method{Name: name})
		for _, field := range []string{name + "Context", name + "WithoutTimeout"} {
			a.wrap(fields.FieldByName(field).Addr().Interface(), trace.Method{Name: name, Field: field})
		}
	}
	a.wrap(&r.CustomizeDiff, trace.Method{Name: "CustomizeDiff"})
	if r.Importer != nil {
		importer := *r.Importer
		a.wrap(&importer.StateContext, trace.Method{Name: "ImportState", Field: "StateContext"})
		r.Importer = &importer
	}
	r.StateUpgraders = slices.Clone(r.StateUpgraders)
	for i := range r.StateUpgraders {
		a.wrap(&r.StateUpgraders[i].Upgrade, trace.Method{Name: "StateUpgrader", Field: "Upgrade"})
	}
	r.ValidateRawResourceConfigFuncs = slices.Clone(r.ValidateRawResourceConfigFuncs)
	for i := range r.ValidateRawResourceConfigFuncs {
		a.wrap(&r.ValidateRawResourceConfigFuncs[i], trace.Method{Name: "ValidateConfig", Field: "ValidateRawResourceConfigFuncs"})
	}
	if r.SchemaFunc != nil {
		r.Schema, r.SchemaFunc = r.SchemaFunc(), nil
	}
	r.Schema = a.attributes(r.Schema, "")
	return &r
}

func (a announcer) attributes(attributes map[string]*schema.Schema, parent string) map[string]*schema.Schema {
	if attributes == nil {
		return nil
	}
	out := make(map[string]*schema.Schema, len(attributes))
	for name, s := range attributes {
		out[name] = a.attribute(*s, strings.TrimPrefix(parent+"."+name, "."))
	}
	return out
}

func (a announcer) attribute(s schema.Schema, path string) *schema.Schema {
	for name, field := range map[string]any{
		"DiffSuppressFunc": &s.DiffSuppressFunc, "StateFunc": &s.StateFunc, "DefaultFunc": &s.DefaultFunc,
		"ValidateFunc": &s.ValidateFunc, "ValidateDiagFunc": &s.ValidateDiagFunc,
	} {
		a.wrap(field, trace.Method{Name: name, Path: path})
	}
	switch elem := s.Elem.(type) {
	case *schema.Schema:
		s.Elem = a.attribute(*elem, path)
	case *schema.Resource:
		block := *elem
		block.Schema = a.attributes(block.Schema, path)
		s.Elem = &block
	}
	return &s
}

// wrap replaces the function that field points to, if there is one.
func (a announcer) wrap(field any, method trace.Method) {
	slot := reflect.ValueOf(field).Elem()
	if slot.IsNil() {
		return
	}
	original := reflect.ValueOf(slot.Interface())
	slot.Set(reflect.MakeFunc(slot.Type(), func(args []reflect.Value) []reflect.Value {
		m := method
		m.Source = funcName(original)
		defer sdklog.Announce(a.logger, m)()
		return original.Call(args)
	}))
}
