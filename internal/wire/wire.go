// Package wire decodes the messages of plugin protocols 5 and 6 into trace
// values. It works from the protocols' descriptors and has no code per RPC.
package wire

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	// Importing the servers registers the descriptors.
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"tfrun/internal/trace"
)

// Method is an RPC of the provider service.
type Method struct {
	// RPC is the protocol 6 name.
	RPC        string
	descriptor protoreflect.MethodDescriptor
}

// Lookup finds a gRPC method such as /tfplugin6.Provider/ReadResource. It
// reports false for other services, such as go-plugin's own.
func Lookup(fullName string) (Method, bool) {
	service, name, _ := strings.Cut(strings.TrimPrefix(fullName, "/"), "/")
	if service != "tfplugin5.Provider" && service != "tfplugin6.Provider" {
		return Method{}, false
	}
	rpc, _ := trace.LookupRPC(name)
	m := Method{RPC: rpc.Name}
	// An RPC newer than these descriptors is recorded without its values.
	if d, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service + "." + name)); err == nil {
		m.descriptor, _ = d.(protoreflect.MethodDescriptor)
	}
	return m, true
}

// Streams reports whether the provider answers with a series of messages.
func (m Method) Streams() bool { return m.descriptor != nil && m.descriptor.IsStreamingServer() }

// Decode fills in a call's type, request, response and diagnostics.
func (m Method) Decode(c *trace.Call, request []byte, responses [][]byte) error {
	c.Request, c.Response = trace.Object{}, trace.Object{}
	if m.descriptor == nil {
		return nil
	}
	d := decoder{call: c}
	c.Request = d.bytes(m.descriptor.Input(), request)
	for _, name := range []string{"type_name", "target_type_name", "action_type", "name"} {
		if text, ok := c.Request[name].(string); ok {
			c.Type = text
			delete(c.Request, name)
		}
	}
	// The trace names its engine once; here it would make every upgrade a drift.
	delete(c.Request, "terraform_version")
	if meta, ok := c.Request["provider_meta"]; ok && meta == nil {
		delete(c.Request, "provider_meta")
	}

	events := []trace.Value{}
	for _, response := range responses {
		c.Response = d.bytes(m.descriptor.Output(), response)
		events = append(events, c.Response)
	}
	if m.Streams() {
		c.Response = trace.Object{"events": events}
	}
	sortUnordered(c)
	return d.err
}

type decoder struct {
	call *trace.Call
	err  error
}

func unmarshal(descriptor protoreflect.MessageDescriptor, data []byte) (protoreflect.Message, error) {
	messageType, err := protoregistry.GlobalTypes.FindMessageByName(descriptor.FullName())
	if err != nil {
		return nil, err
	}
	message := messageType.New()
	return message, proto.Unmarshal(data, message.Interface())
}

func (d *decoder) bytes(descriptor protoreflect.MessageDescriptor, data []byte) trace.Object {
	message, err := unmarshal(descriptor, data)
	if err != nil {
		d.err = fmt.Errorf("cannot decode %s: %w", descriptor.FullName(), err)
		return trace.Object{}
	}
	return d.fields(message)
}

func (d *decoder) fields(m protoreflect.Message) trace.Object {
	out := trace.Object{}
	fields := m.Descriptor().Fields()
	for i := range fields.Len() {
		f := fields.Get(i)
		name := string(f.Name())
		switch {
		// Version 0 is as much a version as any other.
		case !m.Has(f) && name != "version" && name != "source_schema_version":
		case f.IsMap() || describesProvider(f):
		case f.Message() != nil && f.Message().Name() == "Diagnostic":
			for _, item := range list(m, name) {
				d.call.Diagnostics = append(d.call.Diagnostics, diagnostic(item))
			}
		case f.IsList():
			items := m.Get(f).List()
			values := make([]trace.Value, items.Len())
			for j := range values {
				values[j] = d.value(f, items.Get(j))
			}
			out[name] = values
		default:
			out[name] = d.value(f, m.Get(f))
		}
	}
	return out
}

// describesProvider picks out the lists of all that a provider offers. They are
// left out, as are the maps of schemas; Schemas describes what a step uses.
func describesProvider(f protoreflect.FieldDescriptor) bool {
	return f.Message() != nil && (f.Message().Name() == "Schema" || strings.HasSuffix(string(f.Message().Name()), "Metadata"))
}

func (d *decoder) value(f protoreflect.FieldDescriptor, v protoreflect.Value) trace.Value {
	switch f.Kind() {
	case protoreflect.BoolKind:
		return v.Bool()
	case protoreflect.StringKind:
		return v.String()
	case protoreflect.BytesKind:
		return Private(v.Bytes())
	case protoreflect.EnumKind:
		return enumName(f, v)
	case protoreflect.MessageKind:
		return d.message(v.Message())
	default:
		return json.Number(v.String())
	}
}

func (d *decoder) message(m protoreflect.Message) trace.Value {
	switch m.Descriptor().Name() {
	case "DynamicValue":
		if text := get(m, "json").Bytes(); len(text) > 0 {
			return trace.FromText(text)
		}
		v, err := FromMsgpack(get(m, "msgpack").Bytes())
		if err != nil {
			d.err = fmt.Errorf("cannot decode a value of %s: %w", d.call.RPC, err)
		}
		return v
	case "RawState":
		if flatmap := get(m, "flatmap").Map(); flatmap.Len() > 0 {
			out := trace.Object{}
			flatmap.Range(func(k protoreflect.MapKey, v protoreflect.Value) bool {
				out[trace.EscapeKey(k.String())] = v.String()
				return true
			})
			return out
		}
		return trace.FromText(get(m, "json").Bytes())
	case "ResourceIdentityData":
		return d.message(get(m, "identity_data").Message())
	case "AttributePath":
		return attributePath(m)
	case "Timestamp":
		// A time to renew at follows the clock, so only that there is one is behaviour.
		return "(time)"
	}
	return d.fields(m)
}

func diagnostic(m protoreflect.Message) trace.Diagnostic {
	severity := m.Descriptor().Fields().ByName("severity")
	return trace.Diagnostic{
		Severity: enumName(severity, m.Get(severity)),
		Summary:  get(m, "summary").String(),
		Detail:   get(m, "detail").String(),
		Path:     attributePath(get(m, "attribute").Message()),
	}
}

func attributePath(m protoreflect.Message) string {
	var path trace.Path
	for _, step := range list(m, "steps") {
		step.Range(func(f protoreflect.FieldDescriptor, v protoreflect.Value) bool {
			if f.Kind() == protoreflect.StringKind {
				path = append(path, v.String())
			} else {
				path = append(path, int(v.Int()))
			}
			return true
		})
	}
	return path.String()
}

func enumName(f protoreflect.FieldDescriptor, v protoreflect.Value) string {
	if value := f.Enum().Values().ByNumber(v.Enum()); value != nil {
		return strings.ToLower(string(value.Name()))
	}
	return strconv.Itoa(int(v.Enum()))
}

func get(m protoreflect.Message, name string) protoreflect.Value {
	return m.Get(m.Descriptor().Fields().ByName(protoreflect.Name(name)))
}

// list returns the messages of a repeated field, which one protocol may lack.
func list(m protoreflect.Message, name string) []protoreflect.Message {
	f := m.Descriptor().Fields().ByName(protoreflect.Name(name))
	if f == nil {
		return nil
	}
	items := m.Get(f).List()
	out := make([]protoreflect.Message, items.Len())
	for i := range out {
		out[i] = items.Get(i).Message()
	}
	return out
}
