package flow

import (
	"encoding/base64"
	"encoding/json"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfrun/internal/trace"
)

// functions are those of Terraform's that can be had without Terraform. A call
// of another is unknown, and its value is learnt from the trace.
var functions = map[string]function.Function{
	"chomp": stdlib.ChompFunc, "concat": stdlib.ConcatFunc, "element": stdlib.ElementFunc,
	"flatten": stdlib.FlattenFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc,
	"join": stdlib.JoinFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
	"keys": stdlib.KeysFunc, "lookup": stdlib.LookupFunc, "lower": stdlib.LowerFunc, "merge": stdlib.MergeFunc,
	"replace": stdlib.ReplaceFunc, "reverse": stdlib.ReverseListFunc, "split": stdlib.SplitFunc,
	"strrev": stdlib.ReverseFunc, "substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc,
	"trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc,
	"upper": stdlib.UpperFunc, "values": stdlib.ValuesFunc,
	"tostring": stdlib.MakeToFunc(cty.String), "tonumber": stdlib.MakeToFunc(cty.Number),
	"sensitive": identity, "nonsensitive": identity, "tolist": identity, "tomap": identity, "toset": identity,
	"base64encode": function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.String}},
		Type:   function.StaticReturnType(cty.String),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			return cty.StringVal(base64.StdEncoding.EncodeToString([]byte(args[0].AsString()))), nil
		},
	}),
}

var identity = function.New(&function.Spec{
	Params: []function.Parameter{{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true}},
	Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
	Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return args[0], nil },
})

// value computes an expression as far as variables and locals decide it.
func (s *scope) value(e hcl.Expression, bound bindings) cty.Value {
	if e == nil {
		return cty.DynamicVal
	}
	ctx := &hcl.EvalContext{Functions: functions, Variables: map[string]cty.Value{}}
	known := map[string]map[string]cty.Value{"var": {}, "local": {}}
	for _, t := range e.Variables() {
		names := steps(t)
		ctx.Variables[names[0]] = cty.DynamicVal
		switch _, shadowed := bound[names[0]]; {
		case shadowed || len(names) < 2:
		case names[0] == "var":
			known["var"][names[1]] = s.variableValue(names[1])
		case names[0] == "local":
			known["local"][names[1]] = s.localValue(names[1])
		}
	}
	for root, values := range known {
		if len(values) > 0 {
			ctx.Variables[root] = cty.ObjectVal(values)
		}
	}
	// With an error, the parts that could be computed are still right.
	if v, _ := e.Value(ctx); v != cty.NilVal {
		return v
	}
	return cty.DynamicVal
}

func (s *scope) valueOnce(name string, compute func() cty.Value) cty.Value {
	if _, ok := s.values[name]; !ok {
		s.values[name] = cty.DynamicVal
		s.values[name] = compute()
	}
	return s.values[name]
}

func (s *scope) variableValue(name string) cty.Value {
	return s.valueOnce("var."+name, func() cty.Value {
		body := s.module.variables[name]
		switch values := s.given[name]; {
		case body == nil:
			return cty.DynamicVal
		case s.parent == nil && len(values) > 0:
			return values[len(values)-1](primitive(body))
		case s.parent != nil && attribute(s.call, name) != nil:
			return s.parent.value(attribute(s.call, name), nil)
		}
		return literal(attribute(body, "default"))
	})
}

func (s *scope) localValue(name string) cty.Value {
	return s.valueOnce("local."+name, func() cty.Value { return s.value(s.module.locals[name], nil) })
}

func (s *scope) outputValue(name string) cty.Value {
	return s.value(attribute(s.module.outputs[name], "value"), nil)
}

func fromCty(v cty.Value) trace.Value {
	switch t := v.Type(); {
	case !v.IsKnown():
		return trace.Unknown()
	case v.IsNull():
		return nil
	case t == cty.String:
		return v.AsString()
	case t == cty.Bool:
		return v.True()
	case t == cty.Number:
		return json.Number(v.AsBigFloat().Text('f', -1))
	case t.IsObjectType() || t.IsMapType():
		out := trace.Object{}
		for key, e := range v.AsValueMap() {
			out[trace.EscapeKey(key)] = fromCty(e)
		}
		return out
	}
	out := []trace.Value{}
	for _, e := range v.AsValueSlice() {
		out = append(out, fromCty(e))
	}
	return out
}
