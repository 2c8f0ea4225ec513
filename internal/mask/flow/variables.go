package flow

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/kballard/go-shellquote"
	"github.com/zclconf/go-cty/cty"
)

// given is the values that a root variable was given, the one that wins last.
// A file gives a value; a flag or the environment gives text, whose meaning
// depends on the variable's type.
type given []func(primitive bool) cty.Value

func givenVariables(in Input) map[string]given {
	all := map[string]given{}
	text := func(name, text string) {
		all[name] = append(all[name], func(primitive bool) cty.Value {
			e, diags := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
			if primitive || diags.HasErrors() {
				return cty.StringVal(text)
			}
			if v := literal(e); v.IsKnown() {
				return v
			}
			return cty.StringVal(text)
		})
	}
	file := func(name string) {
		source, ok := in.Files[name]
		if !ok {
			source = in.Files[path.Clean(name)]
		}
		if source == "" {
			return
		}
		for variable, a := range parseVariables(name, source) {
			all[variable] = append(all[variable], func(bool) cty.Value { return literal(a.Expr) })
		}
	}

	var args []string
	for _, name := range sortedKeys(in.Env) {
		if variable, ok := strings.CutPrefix(name, "TF_VAR_"); ok {
			text(variable, in.Env[name])
		} else if strings.HasPrefix(name, "TF_CLI_ARGS") {
			words, _ := shellquote.Split(in.Env[name]) // Terraform refuses what does not split.
			args = append(args, words...)
		}
	}
	file("terraform.tfvars")
	file("terraform.tfvars.json")
	for _, name := range sortedKeys(in.Files) {
		if path.Dir(name) == "." && strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".auto.tfvars") {
			file(name)
		}
	}
	args = append(args, in.Args...)
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(strings.Replace(args[i], "--var", "-var", 1), "=")
		if flag != "-var" && flag != "-var-file" {
			continue
		}
		if !joined && i+1 < len(args) {
			i++
			value = args[i]
		}
		if flag == "-var-file" {
			file(value)
		} else if name, v, ok := strings.Cut(value, "="); ok {
			text(strings.TrimSpace(name), v)
		}
	}
	return all
}

// literal evaluates an expression that refers to nothing.
func literal(e hcl.Expression) cty.Value {
	if e == nil {
		return cty.DynamicVal
	}
	v, diags := e.Value(nil)
	if diags.HasErrors() {
		return cty.DynamicVal
	}
	return v
}

// declares reports whether a block sets sensitive or ephemeral. What cannot be
// read as false counts as true.
func declares(body *hclsyntax.Body) bool {
	for _, name := range []string{"sensitive", "ephemeral"} {
		if e := attribute(body, name); e != nil && !literal(e).RawEquals(cty.False) && !literal(e).RawEquals(cty.StringVal("false")) {
			return true
		}
	}
	return false
}

// primitive reports whether Terraform takes a flag for the variable as a string.
func primitive(variable *hclsyntax.Body) bool {
	e := attribute(variable, "type")
	if e == nil {
		return true
	}
	name := hcl.ExprAsKeyword(e)
	if v := literal(e); v.IsKnown() && v.Type() == cty.String {
		name = v.AsString()
	}
	return name == "string" || name == "number" || name == "bool"
}
