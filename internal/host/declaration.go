package host

import (
	"context"
	"fmt"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"tfrun/examplesprovider"
	"tfrun/internal/trace"
)

// index finds the Go value behind a method of the framework provider, whose log
// names only the method, the type and a description.
type index struct {
	provider any
	// owners holds resources, data sources and the like by trace.SchemaKey.
	owners map[string]any
}

var indexes sync.Map // by release

func declarations(release int) func(*trace.Call, *trace.Method) string {
	x, _ := indexes.LoadOrStore(release, sync.OnceValue(func() *index { return newIndex(release) }))
	return func(c *trace.Call, m *trace.Method) string { return x.(func() *index)().declaration(c, m) }
}

func newIndex(release int) *index {
	p := examplesprovider.Demo(release, "")
	x := &index{provider: p, owners: map[string]any{}}
	for kind, list := range map[string]string{
		"resource": "Resources", "data": "DataSources", "ephemeral": "EphemeralResources",
		"list": "ListResources", "action": "Actions", "function": "Functions",
	} {
		factories := invoke(p, list)
		for i := 0; factories.IsValid() && i < factories.Len(); i++ {
			owner := factories.Index(i).Call(nil)[0].Interface()
			metadata := invoke(owner, "Metadata")
			name := metadata.FieldByName("TypeName")
			if kind == "function" {
				name = metadata.FieldByName("Name")
			}
			x.owners[trace.SchemaKey(kind, name.String())] = owner
		}
	}
	return x
}

// invoke calls a framework method of either shape, f(ctx) T or f(ctx, request,
// *response), and returns its result. The result is invalid if there is no such method.
func invoke(receiver any, name string) reflect.Value {
	method := reflect.ValueOf(receiver).MethodByName(name)
	if !method.IsValid() {
		return method
	}
	ctx := reflect.ValueOf(context.Background())
	if method.Type().NumIn() == 1 {
		return method.Call([]reflect.Value{ctx})[0]
	}
	request, response := reflect.New(method.Type().In(1)).Elem(), reflect.New(method.Type().In(2).Elem())
	if field := request.FieldByName("ProviderTypeName"); field.IsValid() {
		field.SetString("demo")
	}
	method.Call([]reflect.Value{ctx, request, response})
	return response.Elem()
}

func (x *index) declaration(c *trace.Call, m *trace.Method) string {
	if name, ok := strings.CutPrefix(m.Name, "provider."); ok {
		return methodName(x.provider, name)
	}
	rpc, _ := trace.LookupRPC(c.RPC)
	owner := x.owners[trace.SchemaKey(rpc.Kind, c.Type)]
	switch {
	case m.Name == "Schema":
		return methodName(x.owners[trace.SchemaKey("resource", m.Description)], m.Name)
	case rpc.Kind == "provider":
		owner = x.provider
	case owner == nil:
		return ""
	}
	switch {
	case m.Path != "":
		return methodName(attributePart(invoke(owner, "Schema"), m), m.Name)
	case m.Description != "":
		return methodName(described(invoke(owner, "ConfigValidators"), m.Description), m.Name)
	case m.Name == "StateUpgrader":
		version, _ := strconv.ParseInt(fmt.Sprint(c.Request["version"]), 10, 64)
		upgraders := owner.(resource.ResourceWithUpgradeState).UpgradeState(context.Background())
		return funcName(reflect.ValueOf(upgraders[version].StateUpgrader))
	case m.Name == "StateMover":
		return methodName(owner, "MoveState")
	case m.Name == "IdentityUpgrader":
		return methodName(owner, "UpgradeIdentity")
	}
	return methodName(owner, m.Name)
}

var elementKeys = regexp.MustCompile(`\[(Value\(.*?\)|"(?:[^"\\]|\\.)*"|\d+)\]`)

// attributePart returns the validator, plan modifier or custom value that a
// per-attribute method belongs to.
func attributePart(response reflect.Value, m *trace.Method) any {
	at := field(response, "Schema")
	for name := range strings.SplitSeq(elementKeys.ReplaceAllString(m.Path, ""), ".") {
		if nested := field(at, "NestedObject"); nested.IsValid() {
			at = nested
		}
		parent := at
		at = reflect.Value{}
		for _, group := range []string{"Attributes", "Blocks"} {
			if children := field(parent, group); children.IsValid() && !at.IsValid() {
				at = children.MapIndex(reflect.ValueOf(name))
			}
		}
	}
	if m.Description == "" {
		if custom := field(at, "CustomType"); custom.IsValid() && !custom.IsNil() {
			return custom.Interface().(attr.Type).ValueType(context.Background())
		}
		return nil
	}
	for _, holder := range []reflect.Value{at, field(at, "NestedObject")} {
		for _, list := range []string{"Validators", "PlanModifiers"} {
			if part := described(field(holder, list), m.Description); part != nil {
				return part
			}
		}
	}
	return nil
}

func field(v reflect.Value, name string) reflect.Value {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return v.FieldByName(name)
}

func described(list reflect.Value, description string) any {
	for i := 0; list.IsValid() && i < list.Len(); i++ {
		if part := list.Index(i).Interface(); invoke(part, "Description").String() == description {
			return part
		}
	}
	return nil
}

var typeArguments = regexp.MustCompile(`\[.*\]`)

// methodName returns demo.serverResource.Create, or nothing if receiver has no such method.
func methodName(receiver any, name string) string {
	if receiver == nil || !reflect.ValueOf(receiver).MethodByName(name).IsValid() {
		return ""
	}
	return typeArguments.ReplaceAllString(strings.TrimPrefix(reflect.TypeOf(receiver).String(), "*"), "") + "." + name
}

var closureSuffix = regexp.MustCompile(`(\.func\d+(\.\d+)*|-fm)+$`)

// funcName returns the declaration that holds a function: sdkv2.serverCreate.
func funcName(f reflect.Value) string {
	fn := runtime.FuncForPC(f.Pointer())
	if fn == nil {
		return ""
	}
	name := path.Base(typeArguments.ReplaceAllString(fn.Name(), ""))
	return strings.NewReplacer("(*", "", ")", "").Replace(closureSuffix.ReplaceAllString(name, ""))
}
