package ods

import (
	"strings"

	"github.com/gomlir/gomlir/cmd/gomlir-gen/internal/ods/cpp"
)

// A Def defines a type or an attribute.
type Def struct {
	Dialect    *Dialect
	IsType     bool
	Class      string // qualified
	Mnemonic   string
	Parameters []*Parameter
	Traits     []Trait
	Enum       *Enum // what the attribute wraps, if that is all it does

	Format       string // the declarative syntax, if any
	CustomSyntax bool   // the syntax is written in C++
	Verifier     bool   // it has invariants written in C++
	Alias        bool   // the printer gives it an alias named by the mnemonic
}

// A Parameter is one part of a type or an attribute.
type Parameter struct {
	Name      string
	Class     string    // its C++ type
	Predicate *cpp.Expr // on $_self, or nil
	Default   *cpp.Expr // nil if it is required
	SelfType  bool      // it is the attribute's type, written after a colon
	// CustomSyntax tells that the parameter has a parser or a printer of its
	// own, other than those of all strings and all enums.
	CustomSyntax bool
}

func (m *Model) def(r *record) *Def {
	class := r.cppClass("cppType")
	if d := m.defs[class]; d != nil {
		return d
	}
	d := &Def{
		Dialect:  m.dialect(r.ref("dialect")),
		IsType:   r.is("TypeDef"),
		Class:    class,
		Mnemonic: r.text("mnemonic"),
		Format:   format(r),
		Verifier: r.bit("genVerifyDecl"),
		Alias:    r.bit("genMnemonicAlias"),
	}
	d.CustomSyntax = d.Format == "" && r.bit("hasCustomAssemblyFormat")
	if r.is("EnumAttr") {
		d.Enum = m.enum(r.ref("enum"))
	}
	for _, a := range r.dag("parameters") {
		p := parameter(a)
		d.Parameters = append(d.Parameters, p)
		// The printer of an EnumParameter takes the place of the enum's, and never quotes.
		if e := m.Enum("", p.Class); e != nil && e.Bits != nil && a.record.text("printer") != "" {
			e.Bits.Quoted = false
		}
	}
	for _, t := range flatten(r.refs("traits")) {
		if t.is("NativeTrait") {
			d.Traits = addTrait(d.Traits, t)
		}
	}
	m.defs[class] = d
	if d.IsType {
		d.Dialect.Types = append(d.Dialect.Types, d)
	} else {
		d.Dialect.Attrs = append(d.Dialect.Attrs, d)
	}
	return d
}

func parameter(a argument) *Parameter {
	if a.text != "" {
		return &Parameter{Name: a.name, Class: cpp.Class(a.text)}
	}
	r := a.record
	return &Parameter{
		Name:         a.name,
		Class:        r.cppClass("cppType"),
		Predicate:    predicate(r),
		Default:      r.expr("defaultValue"),
		SelfType:     r.is("AttributeSelfTypeParameter"),
		CustomSyntax: r.text("parser")+r.text("printer") != "" && !r.is("EnumParameter") && !r.is("StringRefParameter"),
	}
}

// format returns the assembly format on one line. A literal holds at most one
// space in a row, so none is changed.
func format(r *record) string { return strings.Join(strings.Fields(r.text("assemblyFormat")), " ") }
