package wire

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/reflect/protoreflect"

	"tfrun/internal/trace"
)

func TestValuesThatLookAlikeAreToldApart(t *testing.T) {
	set := cty.SetVal([]cty.Value{cty.NumberIntVal(10), cty.NumberIntVal(9)})
	for _, test := range []struct {
		value    cty.Value
		wireType cty.Type
		schema   string
		want     string
	}{
		{cty.NullVal(cty.String), cty.String, "string", "null"},
		{cty.StringVal(""), cty.String, "string", `""`},
		{cty.StringVal("1"), cty.String, "string", `"1"`},
		{cty.ListValEmpty(cty.String), cty.List(cty.String), "list(string)", "[]"},
		{cty.MapValEmpty(cty.String), cty.Map(cty.String), "map(string)", "{}"},
		{cty.UnknownVal(cty.String), cty.String, "string", "(unknown)"},
		{cty.UnknownVal(cty.String).Refine().StringPrefix("web-").NewValue(), cty.String, "string", "(unknown)"},
		{cty.MapVal(map[string]cty.Value{"$unknown": cty.True}), cty.Map(cty.Bool), "map(bool)", `{"$unknown" = true}`},
		{cty.MustParseNumberVal("0.1"), cty.Number, "number", "0.1"},
		{cty.MustParseNumberVal("123456789012345678901234567890"), cty.Number, "number", "123456789012345678901234567890"},
		{set, set.Type(), "set(number)", "[9, 10]"},
		{cty.TupleVal([]cty.Value{cty.StringVal("a"), cty.True}), cty.DynamicPseudoType, "any", `["a", true]`},
	} {
		data, err := msgpack.Marshal(test.value, test.wireType)
		if err != nil {
			t.Fatal(err)
		}
		v, err := FromMsgpack(data)
		if got := trace.Show(ConformValue(v, &trace.Attribute{Type: test.schema})); got != test.want || err != nil {
			t.Errorf("%#v: got %s, %v; want %s", test.value, got, err, test.want)
		}
	}
}

func TestEveryRPCOfTheProtocolIsListed(t *testing.T) {
	m, _ := Lookup("/tfplugin6.Provider/ReadResource")
	methods := m.descriptor.Parent().(protoreflect.ServiceDescriptor).Methods()
	for i := range methods.Len() {
		if _, ok := trace.LookupRPC(string(methods.Get(i).Name())); !ok {
			t.Errorf("%s is not in trace.RPCs", methods.Get(i).Name())
		}
	}
	for _, rpc := range trace.RPCs {
		if m, _ := Lookup("/tfplugin5.Provider/" + rpc.Protocol5); rpc.Protocol5 != "" && (m.RPC != rpc.Name || m.descriptor == nil) {
			t.Errorf("protocol 5 has no %s for %s", rpc.Protocol5, rpc.Name)
		}
	}
	if methods.Len() != len(trace.RPCs) {
		t.Errorf("the protocol has %d RPCs, and trace.RPCs %d", methods.Len(), len(trace.RPCs))
	}
}
