package gosource

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
)

// table is the declarations of one provider, by name.
type table struct {
	decls map[string]Decl
	// embeds lists for each struct type the types that it embeds.
	embeds map[string][]string
}

func newTable() *table { return &table{decls: map[string]Decl{}, embeds: map[string][]string{}} }

// find looks for a method in the embedded types too, the shallowest first as Go does.
func (t *table) find(name string) (Decl, bool) {
	dot := strings.LastIndex(name, ".")
	if dot < 0 {
		return Decl{}, false
	}
	seen := map[string]bool{}
	for owners := []string{name[:dot]}; len(owners) > 0; owners = owners[1:] {
		owner := owners[0]
		if d, ok := t.decls[owner+name[dot:]]; ok {
			return d, true
		}
		if !seen[owner] {
			seen[owner], owners = true, append(owners, t.embeds[owner]...)
		}
	}
	return Decl{}, false
}

// add records the declarations of a file, and returns what it imports.
func (t *table) add(name, src string) (imports []string) {
	src = strings.ReplaceAll(src, "\r\n", "\n")
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	pkg := file.Name.Name
	record := func(declared string, doc *ast.CommentGroup, node ast.Node) {
		start := node.Pos()
		if doc != nil {
			start = doc.Pos()
		}
		from, to := fset.PositionFor(start, false), fset.PositionFor(node.End(), false)
		if _, taken := t.decls[declared]; !taken {
			t.decls[declared] = Decl{Name: declared, File: name, Line: from.Line, Text: src[from.Offset:to.Offset]}
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			owner := pkg
			if decl.Recv != nil && len(decl.Recv.List) > 0 {
				owner = typeName(pkg, decl.Recv.List[0].Type)
			}
			record(owner+"."+decl.Name.Name, decl.Doc, decl)
		case *ast.GenDecl:
			// A member of a group is shown with its group, which may give it its value.
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					imports = append(imports, strings.Trim(spec.Path.Value, "`\""))
				case *ast.TypeSpec:
					record(pkg+"."+spec.Name.Name, decl.Doc, decl)
					t.embeds[pkg+"."+spec.Name.Name] = embedded(pkg, spec.Type)
				case *ast.ValueSpec:
					for _, ident := range spec.Names {
						if ident.Name != "_" {
							record(pkg+"."+ident.Name, decl.Doc, decl)
						}
					}
				}
			}
		}
	}
	return imports
}

func embedded(pkg string, typ ast.Expr) (names []string) {
	if s, ok := typ.(*ast.StructType); ok {
		for _, field := range s.Fields.List {
			if len(field.Names) == 0 {
				names = append(names, typeName(pkg, field.Type))
			}
		}
	}
	return names
}

// typeName returns package.Type for *Type, Type[T] and other.Type.
func typeName(pkg string, expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return pkg + "." + expr.Name
	case *ast.StarExpr:
		return typeName(pkg, expr.X)
	case *ast.ParenExpr:
		return typeName(pkg, expr.X)
	case *ast.IndexExpr:
		return typeName(pkg, expr.X)
	case *ast.IndexListExpr:
		return typeName(pkg, expr.X)
	case *ast.SelectorExpr:
		if other, ok := expr.X.(*ast.Ident); ok {
			return other.Name + "." + expr.Sel.Name
		}
	}
	return ""
}
