package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// This file decides which storage a property or a parameter gets.

// propertyStorage returns the storage of an op's attribute.
func (g *generator) propertyStorage(c *ods.AttrConstraint) storage {
	valueType := ""
	if c.ValueType != nil {
		valueType = scalarName(c.ValueType.Builder)
	}
	switch {
	case c.Def != nil && c.Def.Dialect.Name != "builtin" && !g.hasPackage(c.Def.Dialect.Name):
		return g.attributeStorage("Attribute")
	case c.Def != nil && g.wrapped(c.Def) != nil:
		return g.wrapperStorage(c.Def)
	case c.Enum != nil:
		return g.enumStorage(c.Enum, c.Enum.Width).written(fmt.Sprintf("%s.Property(%d)", g.enumVariable(c.Enum), c.Enum.Width))
	case c.Class == "UnitAttr":
		return flagStorage
	case c.Class == "BoolAttr", c.Class == "IntegerAttr" && valueType == "i1":
		return boolStorage
	case c.Class == "IntegerAttr" && valueType != "":
		return integerStorage(goInteger(valueType), valueType)
	case c.Class == "FloatAttr" && slices.Contains(scalars, valueType):
		return floatStorage(valueType)
	case c.Class == "StringAttr":
		return stringStorage.written(choose(c.Base == "SymbolNameAttr", "notation.SymbolName()", ""))
	case c.Class == "FlatSymbolRefAttr":
		return symbolStorage
	case c.Class == "TypeAttr":
		return typeStorage(g.heldType(c.Predicate))
	case c.Class == "ArrayAttr" && c.Element != nil:
		return listStorage(g.propertyStorage(c.Element))
	case c.Class == "DenseIntElementsAttr":
		if s, ok := tensorStorage(c.Predicate); ok {
			return s
		}
	}
	s := g.attributeStorage(c.Class)
	if _, dense := denseArrays[c.Class]; !dense && c.Builder != nil {
		s.text = func(value *cpp.Expr) string { return g.attributeText(c.Builder.Substitute("$0", value)) }
	}
	return s
}

// goInteger returns the Go type for the values of an MLIR integer type.
func goInteger(mlirType string) string {
	sign, width, _ := strings.Cut(mlirType, "i")
	return choose(sign == "u", "uint", "int") + choose(slices.Contains([]string{"8", "16", "32"}, width), width, "64")
}

// heldType returns the Go type of all types that a TypeAttr's predicate allows.
func (g *generator) heldType(predicate *cpp.Expr) string {
	for _, leaf := range conjuncts(predicate) {
		if m, ok := leaf.Match("isa<_>($_self.getValue())"); ok && m[0].Text != "Type" {
			if t := g.resolve(m[0].Text); t != nil {
				return g.spell(t)
			}
		}
	}
	return "ir.Type"
}

// tensorStorage keeps integers as dense elements, if the predicate fixes their
// type and one dimension.
func tensorStorage(predicate *cpp.Expr) (s storage, ok bool) {
	var element string
	var shape []string
	for _, leaf := range conjuncts(predicate) {
		if m, ok := leaf.Match("$_self.getType().getElementType().isSignlessInteger(_)"); ok {
			element = "i" + m[0].Text
		} else if m, ok := leaf.Match("$_self.getType().getShape() == _"); ok {
			shape = numbers(m[0])
		}
	}
	return storage{
		goType:  "[]" + goInteger(element),
		read:    "stored.Numbers[" + goInteger(element) + "]($a)",
		write:   "stored.OfTensor(" + scalarType(cmp.Or(element, "i64")) + ", $v)",
		nilable: true,
		text: func(e *cpp.Expr) string {
			return choose(numbers(e) == nil, "", fmt.Sprintf("dense<[%s]> : tensor<%sx%s>", strings.Join(numbers(e), ", "), shape[0], element))
		},
	}, element != "" && len(shape) == 1
}

// conjuncts returns the parts of e that must all hold.
func conjuncts(e *cpp.Expr) []*cpp.Expr {
	switch {
	case e == nil:
		return nil
	case e.Is(cpp.Operator, "&&"):
		return slices.Concat(mapped(e.Args, conjuncts)...)
	}
	return []*cpp.Expr{e}
}

// templateArgument returns the T of template<T>.
func templateArgument(class string, templates ...string) (string, bool) {
	name, argument, _ := strings.Cut(strings.TrimSuffix(class, ">"), "<")
	return argument, slices.Contains(templates, name)
}

// nativeStorage returns the storage of a C++ value in a parameter or in a native
// property, and the constraint on the attribute that keeps it.
func (g *generator) nativeStorage(class string, predicate *cpp.Expr, name string) (storage, *term) {
	if element, ok := templateArgument(class, "ArrayRef", "SmallVector", "std::vector"); ok {
		s, constraint := g.nativeStorage(element, nil, name)
		list := listStorage(s).written("notation.List(" + cmp.Or(s.notation, "define.Notation{}") + ")")
		if constraint == anything {
			return list, anything
		}
		return list, wrap("is.ArrayAttr", constraint)
	}
	if element, ok := templateArgument(class, "std::optional"); ok {
		s, constraint := g.nativeStorage(element, nil, name)
		return s.optional(), constraint
	}
	g.include(class)
	if e := g.model.Enum(g.subject.scope, class); e != nil {
		return g.enumStorage(e, 64).written(g.enumVariable(e) + ".Parameter()"), anything
	}
	class = cmp.Or(aliases[class], class)
	if goType := integerClasses[class]; goType != "" {
		sign, width, _ := strings.Cut(goType, "int")
		return integerStorage(goType, "i64").written(choose(sign == "u", "notation.Uint(", "notation.Int(") + width + ")"), anything
	}
	switch class {
	case "bool":
		return boolStorage.written("notation.Bool()"), anything
	case "StringRef", "std::string":
		return stringStorage.written("define.AsString()"), anything
	case "APFloat":
		return g.attributeStorage("FloatAttr").written("notation.Float()"), anything
	case "double", "float":
		return floatStorage("f64").written("notation.Float()"), anything
	case "APInt":
		return g.attributeStorage("IntegerAttr").written("notation.BigInt()"), anything
	case "AffineMap":
		return g.attributeStorage("AffineMapAttr").written("notation.AffineMap()"), anything
	}

	t := g.resolve(class)
	if t == nil && !g.isInterface(class) && !g.upstream && !strings.HasSuffix(class, "Attr") && isAttrClass(class) {
		s := g.attributeStorage("Attribute")
		s.unknown = true
		return s, anything
	}
	if t == nil && isAttrClass(class) || t != nil && t.isAttr {
		return g.attributeStorage(class), allOf(g.kind(class, true), g.constraint(predicate, true, name))
	}
	s := typeStorage("ir.Type").written("notation.Type()")
	if t != nil {
		s = typeStorage(g.spell(t)).written(cmp.Or(stripped("notation.StrippedType", t.def), s.notation))
	}
	return s, wrap("is.TypeAttr", allOf(g.kind(class, false), g.constraint(predicate, false, name)))
}

// defaultText returns Go for the text of a default value. If that is beyond
// translation, it is a hand-written constant, or "" while there is none.
func (g *generator) defaultText(s storage, value *cpp.Expr, field string) string {
	if text := s.text(value); text != "" {
		return strconv.Quote(text)
	}
	name := "default" + g.subject.ident + exported(field, "")
	return choose(!isZero(value) && g.need("default", name, value.String()), name, "")
}
