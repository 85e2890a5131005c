package gen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A scope holds the top-level declarations of a Go package. A method is named
// Type.Method.
type scope struct {
	name          string
	generatedFrom []string // the .td files of its go:generate line
	declarations  map[string]ast.Node
	imports       map[string]string // the paths of the packages that its files use, by name
}

// readScope reads the package in dir, with its generated files or without.
func readScope(dir string, generated bool) (*scope, error) {
	s := &scope{declarations: map[string]ast.Node{}, imports: map[string]string{}}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, Suffix) && !generated {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, parser.SkipObjectResolution|parser.ParseComments)
		if err != nil {
			return nil, err
		}
		s.name = syntax.Name.Name
		ast.Inspect(syntax, s.add)
		for _, group := range syntax.Comments {
			if line := group.List[0].Text; strings.HasPrefix(line, "//go:generate ") {
				s.generatedFrom = append(s.generatedFrom, slices.DeleteFunc(strings.Fields(line), func(arg string) bool { return path.Ext(arg) != ".td" })...)
			}
		}
	}
	return s, nil
}

func (s *scope) add(node ast.Node) (descend bool) {
	switch node := node.(type) {
	case *ast.File, *ast.GenDecl:
		return true
	case *ast.ImportSpec:
		imported := strings.Trim(node.Path.Value, "\"`")
		name := path.Base(imported)
		if node.Name != nil {
			name = node.Name.Name
		}
		s.imports[name] = imported
	case *ast.FuncDecl:
		name := node.Name.Name
		if node.Recv != nil && len(node.Recv.List) > 0 {
			name = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*") + "." + name
		}
		s.declarations[name] = node
	case *ast.TypeSpec:
		s.declarations[node.Name.Name] = node
		if methods, ok := node.Type.(*ast.InterfaceType); ok {
			for _, method := range methods.Methods.List {
				for _, name := range method.Names {
					s.declarations[node.Name.Name+"."+name.Name] = method
				}
			}
		}
	case *ast.ValueSpec:
		for _, name := range node.Names {
			s.declarations[name.Name] = node
		}
	}
	return false
}

func (s *scope) has(name string) bool { return s.declarations[name] != nil }

func (s *scope) isFunc(name string) bool {
	_, ok := s.declarations[name].(*ast.FuncDecl)
	return ok
}

// signature returns the type of the named function, or of the one that a variable
// of that name is set to, and otherwise nil.
func (s *scope) signature(name string) *ast.FuncType {
	if v, ok := s.declarations[name].(*ast.ValueSpec); ok && len(v.Names) == 1 && len(v.Values) == 1 {
		name = types.ExprString(v.Values[0])
	}
	if f, ok := s.declarations[name].(*ast.FuncDecl); ok {
		return f.Type
	}
	return nil
}

// kind tells whether name is a type, and whether that is an interface.
func (s *scope) kind(name string) (isType, isInterface bool) {
	spec, isType := s.declarations[name].(*ast.TypeSpec)
	if isType {
		_, isInterface = spec.Type.(*ast.InterfaceType)
	}
	return isType, isInterface
}

// declaredAs returns the Go type that was generated for the named type or attribute, or "".
func (s *scope) declaredAs(key string, isType bool) string {
	for name, node := range s.declarations {
		f, ok := node.(*ast.FuncDecl)
		if !ok || !strings.HasPrefix(name, "declare") || f.Type.Results.NumFields() != 1 || f.Body == nil ||
			types.ExprString(f.Type.Results.List[0].Type) != choose(isType, "define.Type", "define.Attribute") {
			continue
		}
		goType := strings.TrimPrefix(name, "declare")
		for node := range ast.Preorder(f.Body) {
			if element, ok := node.(*ast.KeyValueExpr); ok { // the first is the name
				if isType, _ := s.kind(goType); isType && types.ExprString(element.Value) == strconv.Quote(key) {
					return goType
				}
				break
			}
		}
	}
	return ""
}

// takes reports whether the named function has a parameter of the given type.
func (s *scope) takes(function, typ string) bool {
	f, ok := s.declarations[function].(*ast.FuncDecl)
	return ok && slices.ContainsFunc(f.Type.Params.List, func(p *ast.Field) bool { return types.ExprString(p.Type) == typ })
}
