package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/ods"
	"github.com/gomlir/gomlir/internal/ods/cpp"
)

// A storage tells how a Go value is kept as an attribute, in a property of an op
// or a parameter of a type or attribute.
type storage struct {
	goType   string
	read     string // Go that makes the value from the attribute $a
	write    string // Go that makes the attribute from the value $v, in $ctx
	nilable  bool   // read gives a value that stands for absence if $a is nil
	notation string // a define.Notation, or "" for its zero value
	// text gives the attribute as MLIR for a C++ value, or "" if it cannot.
	text func(*cpp.Expr) string
}

func (s storage) reading(a string) string { return strings.ReplaceAll(s.read, "$a", a) }

func (s storage) writing(v, ctx string) string {
	return strings.NewReplacer("$v", v, "$ctx", ctx).Replace(s.write)
}

// reader returns read as a Go function.
func (s storage) reader() string {
	if function, ok := strings.CutSuffix(s.read, "($a)"); ok && !strings.Contains(function, "(") {
		return function
	}
	return fmt.Sprintf("func(a ir.Attribute) %s { return %s }", s.goType, s.reading("a"))
}

// writer returns write as a Go function.
func (s storage) writer() string {
	return fmt.Sprintf("func(v %s) ir.Attribute { return %s }", s.goType, s.writing("v", "$ctx"))
}

func (s storage) written(notation string) storage {
	s.notation = notation
	return s
}

// isZero reports whether e is C++ for a type's zero value.
func isZero(e *cpp.Expr) bool {
	return (e.Kind == cpp.List || e.Kind == cpp.Call && !strings.Contains(e.Text, "::get")) && len(e.Args) == 0 ||
		e.Kind == cpp.Opaque && strings.HasSuffix(e.Text, "( )") || e.Is(cpp.Name, "nullptr") || e.Is(cpp.Name, "std::nullopt")
}

func noText(*cpp.Expr) string { return "" }

// integerStorage keeps a Go integer as an integer of the named MLIR type.
func integerStorage(goType, mlirType string) storage {
	value := choose(goType == "int64", "$v", "int64($v)")
	return storage{
		goType: goType,
		read:   "stored.Int[" + goType + "]($a)",
		write:  choose(mlirType == "i64", "attr.I64($ctx, "+value+")", "attr.IntegerOf("+scalarType(mlirType)+", "+value+")"),
		text: func(e *cpp.Expr) string {
			if e.Kind != cpp.Number && !isZero(e) {
				return ""
			}
			return choose(isZero(e), "0", e.Text) + " : " + mlirType
		},
	}
}

var boolStorage = storage{goType: "bool", read: "stored.Bool($a)", write: "attr.Bool($ctx, $v)", text: func(e *cpp.Expr) string {
	return choose(isZero(e), "false", map[string]string{"0": "false", "false": "false", "1": "true", "true": "true"}[e.Text])
}}

var flagStorage = storage{goType: "bool", read: "stored.Bool($a)", write: "stored.OfFlag($ctx, $v)", nilable: true, text: noText}

var stringStorage = storage{goType: "string", read: "stored.String($a)", write: "attr.StringOf($ctx, $v)", text: func(e *cpp.Expr) string {
	if e.Kind != cpp.String {
		return choose(isZero(e), `""`, "")
	}
	var text strings.Builder
	for _, c := range []byte(e.Text) {
		text.WriteString(choose(c < ' ' || c > '~' || c == '"' || c == '\\', fmt.Sprintf(`\%02X`, c), string(c)))
	}
	return `"` + text.String() + `"`
}}

func floatStorage(mlirType string) storage {
	return storage{goType: "float64", read: "stored.Float($a)", write: "attr.FloatOf(" + scalarType(mlirType) + ", $v)", text: func(e *cpp.Expr) string {
		value, err := strconv.ParseFloat(strings.TrimSuffix(e.Text, "f"), 64)
		if e.Kind != cpp.Number || err != nil {
			return ""
		}
		return fmt.Sprintf("%.17e : %s", value, mlirType)
	}}
}

// typeStorage keeps a type.
func typeStorage(goType string) storage {
	return storage{goType: goType, read: "stored.Type[" + goType + "]($a)", write: "stored.OfType($v)", nilable: true, text: scalarName}
}

// attributeStorage keeps an attribute of the C++ class as itself.
func (g *generator) attributeStorage(class string) storage {
	s := storage{goType: "ir.Attribute", read: "$a", write: "$v", nilable: true, text: g.attributeText}
	if t := g.resolve(class); t != nil && t.name != "ir.Attribute" {
		s.goType = g.spell(t)
		s.read, s.write = "stored.As["+s.goType+"]($a)", "stored.Of($v)"
		s.notation = stripped("define.AsStripped", t.def)
	}
	if array, ok := denseArrays[class]; ok {
		s.notation = "define.AsDenseArray(" + builtinClasses[class].is.args[0].source(false) + ")"
		s.goType, s.read = "[]"+array.goType, "stored.Numbers["+array.goType+"]($a)"
		s.write = "attr.DenseArrayOf(" + scalarType(array.element) + ", $v)"
		s.text = func(e *cpp.Expr) string {
			if isZero(e) {
				return "array<" + array.element + ">"
			}
			return choose(numbers(e) == nil, "", "array<"+array.element+": "+strings.Join(numbers(e), ", ")+">")
		}
	}
	return s
}

// stripped returns the notation that leaves out the name of d, or "" if d has no
// syntax beyond that.
func stripped(function string, d *ods.Def) string {
	if name := strippedName(d); name != "" {
		return fmt.Sprintf("%s(%q)", function, name)
	}
	return ""
}

func strippedName(d *ods.Def) string {
	if d == nil || d.Mnemonic == "" || d.Format == "" && !d.CustomSyntax {
		return ""
	}
	return d.Dialect.Name + "." + defKey(d)
}

// attributeText gives MLIR for C++ that makes an attribute, or "".
func (g *generator) attributeText(e *cpp.Expr) string {
	class, args := construction(e)
	d := g.def(class)
	switch {
	case class == "BoolAttr" && len(args) == 1:
		return boolStorage.text(args[0])
	case class == "IntegerAttr" && len(args) == 2 && scalarName(args[0]) != "":
		return integerStorage("int64", scalarName(args[0])).text(args[1])
	case class == "I32ArrayAttr" && len(args) == 1:
		return listStorage(integerStorage("int32", "i32")).text(args[0])
	case (class == "DictionaryAttr" || class == "ArrayAttr") && len(args) == 1 && (isZero(args[0]) || args[0].Is(cpp.Name, "$0")):
		return choose(class == "ArrayAttr", "[]", "{}")
	case d != nil && len(d.Parameters) == 0:
		return "#" + d.Dialect.Name + "." + d.Mnemonic
	case d != nil && len(args) == 1 && g.wrapped(d) != nil:
		return g.wrapperStorage(d).text(args[0])
	}
	return ""
}

func listStorage(element storage) storage {
	return storage{
		goType:  "[]" + element.goType,
		read:    "stored.List($a, " + element.reader() + ")",
		write:   "stored.OfList($ctx, $v, " + element.writer() + ")",
		nilable: true,
		text: func(e *cpp.Expr) string {
			texts := mapped(e.Args, element.text)
			if e.Kind != cpp.List && !isZero(e) || slices.Contains(texts, "") {
				return ""
			}
			return "[" + strings.Join(texts, ", ") + "]"
		},
	}
}

// enumStorage keeps an enum as an integer of the given width.
func (g *generator) enumStorage(e *ods.Enum, width int) storage {
	mlirType := "i" + strconv.Itoa(width)
	s := integerStorage(g.enumType(e), mlirType)
	s.text = func(value *cpp.Expr) string {
		c := caseOf(e, value)
		if c == nil {
			return ""
		}
		return fmt.Sprintf("%d : %s", c.Value, mlirType)
	}
	return s
}

// caseOf returns the case that a C++ value names, or nil.
func caseOf(e *ods.Enum, value *cpp.Expr) *ods.Case {
	_, symbol := ods.Split(value.Text)
	for i, c := range e.Cases {
		if value.Kind == cpp.Name && c.Symbol == symbol || c.Value == 0 && (isZero(value) || value.Is(cpp.Number, "0")) {
			return &e.Cases[i]
		}
	}
	if isZero(value) {
		return &ods.Case{}
	}
	return nil
}

// wrapped returns the enum that is the only parameter of an attribute, or nil.
func (g *generator) wrapped(d *ods.Def) *ods.Enum {
	if d.Enum != nil || d.IsType || len(d.Parameters) != 1 {
		return d.Enum
	}
	scope, _ := ods.Split(d.Class)
	return g.model.Enum(scope, d.Parameters[0].Class)
}

// wrapperStorage keeps an enum in the attribute that wraps it.
func (g *generator) wrapperStorage(d *ods.Def) storage {
	e, name := g.wrapped(d), g.qualify(d.Dialect.Name, defName(d))
	return storage{
		goType:   g.enumType(e),
		read:     "stored.Wrapped[" + g.enumType(e) + "]($a)",
		write:    name + "Of($ctx, $v)",
		notation: stripped("define.AsStripped", d),
		text: func(value *cpp.Expr) string {
			c := caseOf(e, value)
			if c == nil {
				return ""
			}
			body := strings.NewReplacer("`", "", " ", "", "$"+d.Parameters[0].Name, c.Spelling).Replace(d.Format)
			if strings.HasPrefix(body, "<") {
				return "#" + d.Dialect.Name + "." + d.Mnemonic + body
			}
			return "#" + d.Dialect.Name + "<" + d.Mnemonic + " " + body + ">"
		},
	}
}

// propertyStorage returns the storage of an op's attribute.
func (g *generator) propertyStorage(c *ods.AttrConstraint) storage {
	valueType := ""
	if c.ValueType != nil {
		valueType = scalarName(c.ValueType.Builder)
	}
	switch {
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
		return stringStorage.written(choose(c.Base == "SymbolNameAttr", "define.AsSymbolName()", ""))
	case c.Class == "FlatSymbolRefAttr":
		return storage{goType: "string", read: "stored.String($a)", write: "attr.SymbolRefOf($ctx, $v)", text: noText}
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
		list := listStorage(s).written("define.AsList(" + cmp.Or(s.notation, "define.Notation{}") + ")")
		if constraint == anything {
			return list, anything
		}
		return list, wrap("is.ArrayAttr", constraint)
	}
	if element, ok := templateArgument(class, "std::optional"); ok {
		s, constraint := g.nativeStorage(element, nil, name)
		if !s.nilable {
			s.goType, s.read, s.write, s.nilable = "*"+s.goType, "stored.Pointer($a, "+s.reader()+")", "stored.OfPointer($v, "+s.writer()+")", true
		}
		return s, constraint
	}
	if e := g.model.Enum(g.subject.scope, class); e != nil {
		return g.enumStorage(e, 64).written(g.enumVariable(e) + ".Parameter()"), anything
	}
	class = cmp.Or(aliases[class], class)
	if goType := integerClasses[class]; goType != "" {
		sign, width, _ := strings.Cut(goType, "int")
		return integerStorage(goType, "i64").written(choose(sign == "u", "define.AsUint(", "define.AsInt(") + width + ")"), anything
	}
	switch class {
	case "bool":
		return boolStorage.written("define.AsBool()"), anything
	case "StringRef", "std::string":
		return stringStorage.written("define.AsString()"), anything
	case "APFloat":
		return g.attributeStorage("FloatAttr").written("define.AsFloat()"), anything
	case "double", "float":
		return floatStorage("f64").written("define.AsFloat()"), anything
	case "APInt":
		return g.attributeStorage("IntegerAttr").written("define.AsBigInt()"), anything
	case "AffineMap":
		return g.attributeStorage("AffineMapAttr").written("define.AsAffineMap()"), anything
	}

	t := g.resolve(class)
	if t == nil && isAttrClass(class) || t != nil && t.isAttr {
		return g.attributeStorage(class), allOf(g.kind(class, true), g.constraint(predicate, true, name))
	}
	s := typeStorage("ir.Type").written("define.AsType()")
	if t != nil {
		s = typeStorage(g.spell(t)).written(cmp.Or(stripped("define.AsStrippedType", t.def), s.notation))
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
