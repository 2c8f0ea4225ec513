package demo

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

var (
	_ basetypes.StringTypable                    = hostnameType{}
	_ basetypes.StringValuableWithSemanticEquals = hostname{}
)

// hostname is a string whose case does not matter.
type hostname struct{ basetypes.StringValue }

// StringSemanticEquals makes the framework keep the earlier of two spellings.
func (v hostname) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
	text, diags := other.ToStringValue(ctx)
	return strings.EqualFold(v.ValueString(), text.ValueString()), diags
}

// Equal is exact: the framework uses it to find out what changed.
func (v hostname) Equal(other attr.Value) bool {
	o, ok := other.(hostname)
	return ok && v.StringValue.Equal(o.StringValue)
}

func (v hostname) Type(context.Context) attr.Type { return hostnameType{} }

// hostnameType is the type of a hostname in a schema.
type hostnameType struct{ basetypes.StringType }

func (t hostnameType) String() string { return "hostnameType" }

func (t hostnameType) Equal(other attr.Type) bool {
	_, ok := other.(hostnameType)
	return ok
}

func (t hostnameType) ValueType(context.Context) attr.Value { return hostname{} }

func (t hostnameType) ValueFromString(_ context.Context, in basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return hostname{in}, nil
}

func (t hostnameType) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	value, err := t.StringType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return hostname{value.(basetypes.StringValue)}, nil
}
