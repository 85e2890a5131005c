package gen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods"
	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// A storage tells how a Go value is kept as an attribute, in a property of an op
// or a parameter of a type or attribute.
type storage struct {
	goType   string
	read     string // Go that makes the value from the attribute $a
	write    string // Go that makes the attribute from the value $v, in $ctx
	nilable  bool   // read gives a value that stands for absence if $a is nil
	notation string // a define.Notation, or "" for its zero value
	unknown  bool   // the C++ class is one whose syntax only C++ knows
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

// optional returns s with a value that stands for absence: a pointer, if need be.
func (s storage) optional() storage {
	if !s.nilable {
		s.goType, s.read, s.write, s.nilable = "*"+s.goType, "stored.Pointer($a, "+s.reader()+")", "stored.OfPointer($v, "+s.writer()+")", true
	}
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

var symbolStorage = storage{goType: "string", read: "stored.String($a)", write: "attr.SymbolRefOf($ctx, $v)", text: noText}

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
		s.notation = stripped("notation.Stripped", t.def)
	}
	if array, ok := denseArrays[class]; ok {
		s.notation = "notation.DenseArray(" + builtinClasses[class].is.args[0].source(false) + ")"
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
	case d != nil && len(args) == 1 && isZero(args[0]) && len(d.Parameters) == 1 && d.Parameters[0].Default != nil && strings.HasPrefix(d.Format, "`<`"):
		return "#" + d.Dialect.Name + "." + d.Mnemonic + "<>"
	}
	return ""
}

func listStorage(element storage) storage {
	return storage{
		goType:  "[]" + element.goType,
		unknown: element.unknown,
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
	e, name := g.wrapped(d), g.qualify(d.Dialect.Name, g.defName(d))
	return storage{
		goType:   g.enumType(e),
		read:     "stored.Wrapped[" + g.enumType(e) + "]($a)",
		write:    name + "Of($ctx, $v)",
		notation: stripped("notation.Stripped", d),
		text: func(value *cpp.Expr) string {
			c := caseOf(e, value)
			if c == nil || d.Format == "" && !g.upstream {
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
