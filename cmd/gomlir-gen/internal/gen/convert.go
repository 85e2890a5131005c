package gen

import (
	"go/ast"
	"go/types"
	"strings"
)

// convertFields gives the properties and regions of o the Go types that
// hand-written functions convert them from, where there are such.
func (g *generator) convertFields(o *op) {
	for _, f := range o.fields {
		for _, name := range []string{f.ident, o.subject.ident + f.ident} { // the later takes precedence
			encode, fill := g.own.signature("encode"+name), g.own.signature("fill"+name)
			switch {
			case f.role == region && fill != nil && fill.Params.NumFields() == 3:
				f.filler, f.bodyType = "fill"+name, g.lastType(fill.Params)
			case f.role == property && encode != nil && encode.Params.NumFields() == 2 && g.own.has("decode"+name):
				typ := g.lastType(encode.Params)
				f.converted, f.storage.goType = true, typ
				f.storage.read, f.storage.write = "decode"+name+"($a)", "encode"+name+"($ctx, $v)"
				f.storage.nilable = strings.HasPrefix(typ, "[]") || strings.HasPrefix(typ, "*")
			}
		}
	}
}

// lastType returns the type of the last of some parameters or results.
func (g *generator) lastType(list *ast.FieldList) string {
	return g.spellHandWritten(list.List[len(list.List)-1].Type)
}

// spellHandWritten returns a type from a hand-written file, and notes the packages that it names.
func (g *generator) spellHandWritten(typ ast.Expr) string {
	for node := range ast.Preorder(typ) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			name := types.ExprString(selector.X)
			g.imports[name] = g.own.imports[name]
		}
	}
	return types.ExprString(typ)
}

// kindStorage keeps an attribute of the Go type as itself or, if it is a *K with
// a method Value and a function KOf that is the inverse of that, as its value.
func (g *generator) kindStorage(goType string) storage {
	kind := strings.TrimPrefix(goType, "*")
	value, of := g.own.signature(kind+".Value"), g.own.signature(kind+"Of")
	if value != nil && of != nil && value.Results.NumFields() == 1 && of.Params.NumFields() == 2 {
		if typ := g.lastType(of.Params); typ == g.lastType(value.Results) {
			return storage{goType: typ, read: "stored.Value[" + typ + "]($a)", write: kind + "Of($ctx, $v)", text: noText}
		}
	}
	return storage{goType: goType, read: "stored.As[" + goType + "]($a)", write: choose(kind == goType, "$v", "stored.Of($v)"), nilable: true, text: noText}
}
