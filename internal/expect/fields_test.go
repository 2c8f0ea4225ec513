package expect

import (
	"slices"
	"strings"
	"testing"

	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"tfrun/internal/trace"
)

func TestFieldsAreThoseOfTheProtocols(t *testing.T) {
	inProtocol := map[string][2][]string{}
	for _, service := range []protoreflect.FullName{"tfplugin5.Provider", "tfplugin6.Provider"} {
		d, err := protoregistry.GlobalFiles.FindDescriptorByName(service)
		if err != nil {
			t.Fatal(err)
		}
		methods := d.(protoreflect.ServiceDescriptor).Methods()
		for i := range methods.Len() {
			method := methods.Get(i)
			rpc, _ := trace.LookupRPC(string(method.Name()))
			sides := inProtocol[rpc.Name]
			for side, message := range []protoreflect.MessageDescriptor{method.Input(), method.Output()} {
				for j := range message.Fields().Len() {
					sides[side] = append(sides[side], string(message.Fields().Get(j).Name()))
				}
			}
			if method.IsStreamingServer() {
				sides[1] = []string{"events"}
			}
			inProtocol[rpc.Name] = sides
		}
	}

	// A trace holds these elsewhere than in a call's request and response, or not at all.
	leftOut := strings.Fields("diagnostics type_name target_type_name action_type name terraform_version")
	for rpc, sides := range inProtocol {
		for side, names := range sides {
			listed := fields([]string{rpc}, side)
			for _, name := range listed {
				if !slices.Contains(names, name) {
					t.Errorf("%s has no field %s", rpc, name)
				}
			}
			for _, name := range names {
				if !slices.Contains(listed, name) && !slices.Contains(leftOut, name) && rpc != "GetMetadata" && rpc != "GetProviderSchema" {
					t.Errorf("the field %s of %s is not listed", name, rpc)
				}
			}
		}
	}
}
