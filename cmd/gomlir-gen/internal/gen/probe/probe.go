// Package probe describes the ops of a dialect that is declared in Go.
//
// Only a running program knows such declarations, and a program outside this module
// cannot import this package. So package gen copies this file into a program of its
// own, next to the dialect, and reads the description from that as JSON.
package probe

import (
	"encoding/json"
	"io"
	"reflect"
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
}

// An Op is what builders and views depend on in a define.Op.
type Op struct {
	Name, Format                                       string
	Operands, Results, Properties, Regions, Successors []Field
	OperandSegments, ResultSegments                    bool
	Inferred, InferredByHand                           bool
}

// A Field is any field of an op.
type Field struct {
	Name      string
	Arity     define.Arity
	GroupedBy string

	// These are of a property.
	Class     string // MLIR's name for the one kind of attribute that it can hold, if any
	Kind      string // or else the Go type of that kind
	ValueType string
	Default   string
}

// Write writes the description of a dialect, unless its declarations are faulty.
func Write(w io.Writer, dialect ir.Dialect) error {
	if err := define.Check(dialect); err != nil {
		return err
	}
	ctx, d := ir.NewContext(dialect), Dialect{Name: dialect.Name(), GoType: goTypeOf(dialect)}
	declarations := define.DeclarationOf(ctx, d.Name)
	for i, declared := range declarations.Ops {
		op := Op{
			Name: declared.Name, Format: declared.Format,
			Operands: values(declared.Operands), Results: values(declared.Results),
			OperandSegments: declared.OperandSizes == define.BySegments, ResultSegments: declared.ResultSizes == define.BySegments,
			Inferred: define.InfersResults(ctx.OpNameAt(dialect, i)), InferredByHand: declared.Infer != nil,
		}
		for _, p := range declared.Properties {
			f := Field{Name: p.Name, Arity: arity(p.Optional, define.Optional), Class: classOf(ctx, p.Is), Default: p.Default}
			if f.Class == "" {
				f.Kind = kindOf(declarations, p.Is)
			}
			if t := p.Is.ValueType(ctx); t != nil {
				f.ValueType = t.String()
			}
			op.Properties = append(op.Properties, f)
		}
		for _, r := range declared.Regions {
			op.Regions = append(op.Regions, Field{Name: r.Name, Arity: arity(r.Variadic, define.Variadic)})
		}
		for _, s := range declared.Successors {
			op.Successors = append(op.Successors, Field{Name: s.Name, Arity: arity(s.Variadic, define.Variadic)})
		}
		d.Ops = append(d.Ops, op)
	}
	return json.NewEncoder(w).Encode(d)
}

func goTypeOf(dialect ir.Dialect) string {
	t := reflect.TypeOf(dialect)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Name()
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

// classOf finds the kind of attribute that c is for. Numbers tell by their type, and
// the others by being the only sample that c accepts.
func classOf(ctx *ir.Context, c is.Attribute) (class string) {
	switch c.ValueType(ctx).(type) {
	case *types.Integer, *types.IndexType:
		return "IntegerAttr"
	case *types.Float:
		return "FloatAttr"
	}
	for _, sample := range []struct {
		class string
		value ir.Attribute
	}{
		{"UnitAttr", attr.Unit(ctx)},
		{"StringAttr", attr.StringOf(ctx, "a")},
		{"TypeAttr", attr.TypeOf(types.I32(ctx))},
		{"FlatSymbolRefAttr", attr.SymbolRefOf(ctx, "a")},
		{"DenseI32ArrayAttr", attr.I32Array(ctx, 1)},
		{"DenseI64ArrayAttr", attr.I64Array(ctx, 1)},
		{"DenseBoolArrayAttr", attr.DenseArrayOf(types.I1(ctx), []bool{true})},
		{"", attr.DictionaryOf(ctx)},
		{"", attr.SymbolRefOf(ctx, "a", "b")},
		{"", attr.I64(ctx, 1)},
		{"", attr.F32(ctx, 1)},
		{"", attr.ArrayOf(ctx)},
	} {
		if !c.Holds(sample.value) {
			continue
		}
		if class != "" || sample.class == "" {
			return ""
		}
		class = sample.class
	}
	return class
}

// kindOf returns the Go type K if c is just is.AttrKind[K], and K is one of the
// dialect's attributes or a common builtin one. It tells by the description, since
// an attribute with no parameters yet cannot be given to any other constraint.
func kindOf(d *define.Dialect, c is.Attribute) string {
	_, name, _ := strings.Cut(c.String(), " ")
	for _, a := range d.Attributes {
		if t := reflect.TypeOf(a.New()).Elem(); name == t.String() {
			return "*" + t.Name()
		}
	}
	return map[string]string{"attr.Elements": name, "attr.Typed": name, "attr.Array": "*" + name, "attr.Dictionary": "*" + name}[name]
}
