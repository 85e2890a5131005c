// Package probe describes the ops of a dialect that is declared in Go.
//
// Only a running program knows such declarations, and a program outside this module
// cannot import this package. So package gen copies this file into a program of its
// own, next to the dialect, and reads the description from that as JSON.
package probe

import (
	"encoding/json"
	"go/token"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Dialect is the description of a dialect.
type Dialect struct {
	Name   string
	GoType string // of the ir.Dialect, or of what that points to
	Ops    []Op
	Kinds  []Kind
	Enums  []*define.Enum
}

// A Kind is a kind of type or attribute.
type Kind struct {
	Name       string
	IsType     bool
	Go         GoType
	Parameters []Field
}

// A GoType is a named type, or a pointer to one. Its Path is "" if no other package can name it.
type GoType struct {
	Path, Package, Name string
	Pointer             bool
}

// A Form is an [is.Outline] as text.
type Form struct {
	Go       GoType
	Type     string
	Flat     bool
	Contents *Form
}

// An Op is what builders and views depend on in a define.Op.
type Op struct {
	Name, Format                                       string
	Operands, Results, Properties, Regions, Successors []Field
	OperandSegments, ResultSegments                    bool
	IsFunction, IsCall                                 bool
	Inferred, InferredByHand                           bool
}

// A Field is any field of an op.
type Field struct {
	Name      string
	Arity     define.Arity
	GroupedBy string
	Passes    string // by a successor

	// These are of a property or a parameter.
	Form    Form
	Enum    int // the index of its enum plus one, or 0
	Default string
	IsType  bool
}

// Write writes the description of a dialect, unless its declarations are faulty.
func Write(w io.Writer, dialect ir.Dialect) error {
	if err := define.Check(dialect); err != nil {
		return err
	}
	ctx, d := ir.NewContext(dialect), Dialect{Name: dialect.Name(), GoType: goTypeOf(reflect.TypeOf(dialect)).Name}
	declarations := define.DeclarationOf(ctx, d.Name)
	for i, declared := range declarations.Ops {
		op := Op{
			Name: declared.Name, Format: declared.Format,
			Operands: values(declared.Operands), Results: values(declared.Results),
			OperandSegments: declared.OperandSizes == define.BySegments, ResultSegments: declared.ResultSizes == define.BySegments,
			Inferred: define.InfersResults(ctx.OpNameAt(dialect, i)), InferredByHand: declared.Infer != nil,
			IsFunction: declared.Has(define.FunctionLike), IsCall: declared.Has(define.CallLike),
		}
		for _, p := range declared.Properties {
			op.Properties = append(op.Properties, d.stored(ctx, p))
		}
		for _, r := range declared.Regions {
			op.Regions = append(op.Regions, Field{Name: r.Name, Arity: arity(r.Variadic, define.Variadic)})
		}
		for _, s := range declared.Successors {
			op.Successors = append(op.Successors, Field{Name: s.Name, Arity: arity(s.Variadic, define.Variadic), Passes: s.Operands})
		}
		d.Ops = append(d.Ops, op)
	}
	for _, t := range declarations.Types {
		d.addKind(ctx, t.Name, t.New(), t.Parameters)
	}
	for _, a := range declarations.Attributes {
		d.addKind(ctx, a.Name, a.New(), a.Parameters)
	}
	return json.NewEncoder(w).Encode(d)
}

func (d *Dialect) addKind(ctx *ir.Context, name string, sample any, parameters []define.Parameter) {
	_, isType := sample.(ir.Type)
	k := Kind{Name: name, IsType: isType, Go: goTypeOf(reflect.TypeOf(sample))}
	for _, p := range parameters {
		f := d.stored(ctx, define.Property{Name: p.Name, Is: p.Is, Optional: p.Optional, Default: p.Default, Notation: p.Notation})
		f.IsType = p.IsType
		if p.IsType && f.Form.Go.Name == "" {
			f.Form = formOf(is.OutlineOf(ctx, is.TypeAttr(is.AnyType)))
		}
		k.Parameters = append(k.Parameters, f)
	}
	d.Kinds = append(d.Kinds, k)
}

// stored describes a property, or a parameter, and notes its enum.
func (d *Dialect) stored(ctx *ir.Context, p define.Property) Field {
	f := Field{Name: p.Name, Arity: arity(p.Optional, define.Optional), Default: p.Default}
	outline := is.OutlineOf(ctx, p.Is)
	if outline.GoType == nil {
		outline = is.OutlineOf(ctx, bySamples(ctx, p.Is, p.Notation.Stores))
	}
	f.Form = formOf(outline)
	if e := p.Notation.Enum(); e != nil {
		f.Enum = slices.IndexFunc(d.Enums, func(other *define.Enum) bool { return other.Name == e.Name }) + 1
		if f.Enum == 0 {
			d.Enums = append(d.Enums, e)
			f.Enum = len(d.Enums)
		}
	}
	return f
}

func formOf(o is.Outline) Form {
	f := Form{Flat: o.Flat}
	if o.GoType != nil {
		f.Go = goTypeOf(o.GoType)
	}
	if o.Type != nil {
		f.Type = o.Type.String()
	}
	if o.Contents != nil {
		f.Contents = new(formOf(*o.Contents))
	}
	return f
}

func goTypeOf(t reflect.Type) (g GoType) {
	if g.Pointer = t.Kind() == reflect.Pointer; g.Pointer {
		t = t.Elem()
	}
	g.Name = t.Name()
	g.Package, _, _ = strings.Cut(t.String(), ".")
	if token.IsIdentifier(g.Name) && token.IsExported(g.Name) {
		g.Path = t.PkgPath()
	}
	return g
}

func arity(flexible bool, a define.Arity) define.Arity {
	if flexible {
		return a
	}
	return define.Single
}

func values(declared []define.Value) (fields []Field) {
	for _, v := range declared {
		fields = append(fields, Field{Name: v.Name, Arity: v.Arity, GroupedBy: v.GroupedBy})
	}
	return fields
}

// bySamples returns the constraint on the one kind of attribute of which c accepts a sample,
// or else the fallback. It is for a c that has no outline, as one of is.Func has not.
func bySamples(ctx *ir.Context, c, fallback is.Attribute) is.Attribute {
	var accepted []is.Attribute
	for sample, kind := range map[ir.Attribute]is.Attribute{
		attr.Unit(ctx):                                 is.UnitAttr,
		attr.StringOf(ctx, "a"):                        is.StringAttr,
		attr.TypeOf(types.I32(ctx)):                    is.TypeAttr(is.AnyType),
		attr.SymbolRefOf(ctx, "a"):                     is.FlatSymbolRefAttr,
		attr.I32Array(ctx, 1):                          is.DenseArrayAttr(is.SignlessInteger(32)),
		attr.I64Array(ctx, 1):                          is.DenseArrayAttr(is.SignlessInteger(64)),
		attr.DenseArrayOf(types.I1(ctx), []bool{true}): is.DenseArrayAttr(is.SignlessInteger(1)),
		attr.DictionaryOf(ctx):                         fallback,
		attr.SymbolRefOf(ctx, "a", "b"):                fallback,
		attr.I64(ctx, 1):                               fallback,
		attr.F32(ctx, 1):                               fallback,
		attr.ArrayOf(ctx):                              fallback,
	} {
		if c.Holds(sample) {
			accepted = append(accepted, kind)
		}
	}
	if len(accepted) != 1 {
		return fallback
	}
	return accepted[0]
}
