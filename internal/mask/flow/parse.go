package flow

import (
	"encoding/json"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfrun/internal/tfconfig"
)

// labels is the number of labels of each top-level block that matters here.
var labels = map[string]int{
	"locals": 0, "variable": 1, "output": 1, "module": 1, "provider": 1,
	"resource": 2, "data": 2, "ephemeral": 2, "action": 2, "list": 2,
}

// parseConfig returns as much of a configuration file as parses, or nil for
// another kind of file.
func parseConfig(name, text string) *hclsyntax.Body {
	body := parse(name, text)
	if body == nil || body.Vars {
		return nil
	}
	if native, ok := body.Body.(*hclsyntax.Body); ok {
		return native
	}
	return jsonFile(strings.TrimPrefix(text, bom))
}

// parseVariables reads a variable file, which -var-file takes under any name.
func parseVariables(name, text string) hcl.Attributes {
	as := "any.tfvars"
	if strings.HasSuffix(name, ".json") {
		as += ".json"
	}
	file := parse(as, text)
	if file == nil {
		return nil
	}
	attributes, _ := file.Body.JustAttributes()
	return attributes
}

const bom = "\uFEFF"

func parse(name, text string) *tfconfig.File {
	c, err := tfconfig.Load(map[string]string{name: strings.TrimPrefix(text, bom)})
	if err != nil || len(c.Files) == 0 {
		return nil
	}
	return c.Files[0]
}

// jsonFile turns Terraform's JSON syntax into the native one's tree, which alone
// can be inspected. Nested blocks become object arguments.
func jsonFile(text string) *hclsyntax.Body {
	dec := json.NewDecoder(strings.NewReader(text))
	dec.UseNumber()
	var root map[string]any
	if dec.Decode(&root) != nil {
		return nil
	}
	body := &hclsyntax.Body{}
	var descend func(kind string, path []string, v any)
	descend = func(kind string, path []string, v any) {
		list, _ := v.([]any)
		for _, e := range list {
			descend(kind, path, e)
		}
		object, ok := v.(map[string]any)
		switch {
		case !ok:
		case len(path) < labels[kind]:
			for _, label := range sortedKeys(object) {
				descend(kind, append(path[:len(path):len(path)], label), object[label])
			}
		default:
			inner := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}
			for name, e := range object {
				inner.Attributes[name] = &hclsyntax.Attribute{Name: name, Expr: jsonExpression(e, kind != "variable")}
			}
			body.Blocks = append(body.Blocks, &hclsyntax.Block{Type: kind, Labels: path, Body: inner})
		}
	}
	for _, kind := range sortedKeys(labels) {
		descend(kind, nil, root[kind])
	}
	return body
}

func jsonExpression(v any, templates bool) hclsyntax.Expression {
	value := cty.NullVal(cty.DynamicPseudoType)
	switch v := v.(type) {
	case string:
		if e, diags := hclsyntax.ParseTemplate([]byte(v), "", hcl.InitialPos); templates && !diags.HasErrors() {
			return e
		}
		value = cty.StringVal(v)
	case bool:
		value = cty.BoolVal(v)
	case json.Number:
		if number, err := cty.ParseNumberVal(v.String()); err == nil {
			value = number
		}
	case []any:
		tuple := &hclsyntax.TupleConsExpr{}
		for _, e := range v {
			tuple.Exprs = append(tuple.Exprs, jsonExpression(e, templates))
		}
		return tuple
	case map[string]any:
		object := &hclsyntax.ObjectConsExpr{}
		for _, key := range sortedKeys(v) {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr: jsonExpression(key, templates), ValueExpr: jsonExpression(v[key], templates),
			})
		}
		return object
	}
	return &hclsyntax.LiteralValueExpr{Val: value}
}
