package tfconfig

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// blocks returns the blocks of one type in a body. JSON needs the number of
// labels to tell them from the content; native syntax is taken as it comes, so
// that a block with the wrong number is still seen.
func blocks(body hcl.Body, kind string, labels int) hcl.Blocks {
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		header := hcl.BlockHeaderSchema{Type: kind, LabelNames: make([]string, labels)}
		content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{header}})
		return content.Blocks
	}
	var found hcl.Blocks
	for _, b := range native.Blocks {
		if b.Type == kind && b.Body != nil {
			block := b.AsHCLBlock()
			block.Labels = slices.Concat(block.Labels, make([]string, labels))
			found = append(found, block)
		}
	}
	return found
}

// attribute returns the expression of an argument, or nil.
func attribute(body hcl.Body, name string) hcl.Expression {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	if a := content.Attributes[name]; a != nil {
		return a.Expr
	}
	return nil
}

// names returns the names in a reference, without its instance keys.
func names(expr hcl.Expression) []string {
	var steps hcl.Traversal
	var before []string
	switch e := expr.(type) {
	case nil:
		return nil
	case *hclsyntax.IndexExpr:
		return names(e.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		before, steps = names(e.Source), e.Traversal
	case *hclsyntax.TemplateExpr: // The quoted references of old configurations.
		steps, _ = hclsyntax.ParseTraversalAbs([]byte(literal(e)), "", hcl.InitialPos)
	default:
		steps, _ = hcl.AbsTraversalForExpr(expr)
	}
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			before = append(before, step.Name)
		case hcl.TraverseAttr:
			before = append(before, step.Name)
		}
	}
	return before
}

// literal returns the string that expr is, or nothing.
func literal(expr hcl.Expression) string {
	if t, ok := expr.(*hclsyntax.TemplateExpr); ok {
		// Evaluating more than plain text could take any amount of time.
		for _, part := range t.Parts {
			if _, ok := part.(*hclsyntax.LiteralValueExpr); !ok {
				return ""
			}
		}
	} else if _, native := expr.(hclsyntax.Expression); native || expr == nil {
		return ""
	}
	v, diags := expr.Value(nil)
	if diags.HasErrors() || v.Type() != cty.String || !v.IsKnown() || v.IsNull() {
		return ""
	}
	// Without a context, a template in JSON comes back as its text.
	if text := v.AsString(); !strings.Contains(text, "${") && !strings.Contains(text, "%{") {
		return text
	}
	return ""
}

func (m *Module) read(body hcl.Body) {
	for _, kind := range []string{"resource", "data", "ephemeral", "action", "list"} {
		for _, b := range blocks(body, kind, 2) {
			m.readResource(b)
		}
	}
	for _, check := range blocks(body, "check", 1) {
		for _, b := range blocks(check.Body, "data", 2) {
			m.readResource(b)
		}
	}
	for _, b := range blocks(body, "provider", 1) {
		m.use(b.Labels[0], b.DefRange)
	}
	for _, b := range blocks(body, "output", 1) {
		m.Outputs = append(m.Outputs, b.Labels[0])
	}
	for _, b := range blocks(body, "module", 1) {
		m.readCall(b)
	}
	for _, b := range blocks(body, "import", 0) {
		m.readReference(b, "to")
	}
	for _, b := range blocks(body, "moved", 0) {
		m.readReference(b, "from")
		m.readReference(b, "to")
	}
	for _, b := range blocks(body, "removed", 0) {
		m.readReference(b, "from")
		m.readProvisioners(b)
	}
	for _, b := range blocks(body, "terraform", 0) {
		m.readSettings(b)
	}
}

func (m *Module) use(provider string, at hcl.Range) {
	if _, seen := m.providerAt[provider]; !seen && provider != "terraform" && hclsyntax.ValidIdentifier(provider) {
		m.providerAt[provider] = at
	}
}

// useType records a type, whose provider is the one that its block names or
// else the type's first word.
func (m *Module) useType(typeName string, b *hcl.Block) {
	m.Types = append(m.Types, typeName)
	provider, _, _ := strings.Cut(typeName, "_")
	if named := names(attribute(b.Body, "provider")); len(named) > 0 {
		provider = named[0]
	}
	m.use(provider, b.DefRange)
}

func (m *Module) readResource(b *hcl.Block) {
	m.useType(b.Labels[0], b)
	m.Resources = append(m.Resources, strings.TrimPrefix(b.Type+".", "resource.")+b.Labels[0]+"."+b.Labels[1])
	if b.Type == "resource" {
		m.readProvisioners(b)
	}
	if b.Type == "data" && b.Labels[0] == "terraform_remote_state" {
		m.reaches = append(m.reaches, reach{allowBackends, "terraform_remote_state reads state from outside the scenario", b.DefRange})
	}
}

func (m *Module) readProvisioners(b *hcl.Block) {
	for _, p := range blocks(b.Body, "provisioner", 1) {
		m.reaches = append(m.reaches, reach{allowProvisioners, "a provisioner runs commands or copies files", p.DefRange})
	}
}

func (m *Module) readReference(b *hcl.Block, argument string) {
	parts := names(attribute(b.Body, argument))
	local := parts
	for len(local) >= 2 && local[0] == "module" {
		local = local[2:]
	}
	if len(local) < 2 {
		return
	}
	m.Resources = append(m.Resources, strings.Join(parts, "."))
	if typeName := local[len(local)-2]; len(local) == len(parts) {
		m.useType(typeName, b)
	} else {
		m.Types = append(m.Types, typeName)
	}
}

func (m *Module) readCall(b *hcl.Block) {
	call := Call{Name: b.Labels[0], Range: b.DefRange}
	if source := attribute(b.Body, "source"); source != nil {
		call.Source, call.Range = literal(source), source.Range()
		if local := strings.ReplaceAll(call.Source, `\`, "/"); strings.HasPrefix(local, "./") || strings.HasPrefix(local, "../") {
			call.Dir = path.Join(m.Dir, local)
		} else {
			m.reaches = append(m.reaches, reach{allowRemoteModules, "a module whose source is not a literal ./path is fetched from elsewhere", call.Range})
		}
	}
	m.Calls = append(m.Calls, call)
	if providers := attribute(b.Body, "providers"); providers != nil {
		pairs, _ := hcl.ExprMap(providers)
		for _, pair := range pairs {
			if named := names(pair.Value); len(named) > 0 {
				m.use(named[0], pair.Value.Range())
			}
		}
	}
}

func (m *Module) readSettings(b *hcl.Block) {
	for _, required := range blocks(b.Body, "required_providers", 0) {
		m.HasRequiredProviders = true
		entries, _ := required.Body.JustAttributes()
		for name, entry := range entries {
			m.Required = append(m.Required, name)
			pairs, _ := hcl.ExprMap(entry.Expr) // A version alone names no source.
			for _, pair := range pairs {
				if hcl.ExprAsKeyword(pair.Key) == "source" || literal(pair.Key) == "source" {
					m.Sources[name] = literal(pair.Value)
				}
			}
		}
	}
	for _, setting := range []struct {
		kind   string
		labels int
		what   string
	}{
		{"backend", 1, "a backend keeps state outside the scenario"},
		{"cloud", 0, "a cloud block runs Terraform elsewhere"},
		{"state_store", 1, "a state store keeps state outside the scenario"},
		{"encryption", 0, "state encryption calls key services or programs"},
	} {
		for _, found := range blocks(b.Body, setting.kind, setting.labels) {
			m.reaches = append(m.reaches, reach{allowBackends, setting.what, found.DefRange})
			m.HasBackend = true
		}
	}
}

var functionCall = regexp.MustCompile(`provider::([\w-]+)::(?:[\w-]+::)?([\w-]+)\s*\(`)

// readFunctions finds the calls of provider functions. In JSON they lie within
// strings, where only their look tells them.
func (m *Module) readFunctions(name, text string, body hcl.Body) {
	note := func(text string, at hcl.Range) {
		for _, match := range functionCall.FindAllStringSubmatch(text, -1) {
			m.use(match[1], at)
			m.Types = append(m.Types, match[2])
		}
	}
	native, ok := body.(*hclsyntax.Body)
	if !ok {
		for i, line := range strings.Split(text, "\n") {
			note(line, hcl.Range{Filename: name, Start: hcl.Pos{Line: i + 1}})
		}
		return
	}
	_ = hclsyntax.VisitAll(native, func(n hclsyntax.Node) hcl.Diagnostics {
		if call, ok := n.(*hclsyntax.FunctionCallExpr); ok {
			note(call.Name+"(", call.NameRange)
		}
		return nil
	})
}
