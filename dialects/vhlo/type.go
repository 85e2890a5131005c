package vhlo

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/quant"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// VHLO has a twin of each type that StableHLO uses. It is read as that type at once. To be
// written, a type is wrapped in a storedType.

type storedType struct{ define.TypeBase }

func declareStoredType() define.Type {
	return define.Type{
		Name: "stored", New: func() ir.Type { return new(storedType) },
		Parameters: []define.Parameter{{Name: "type", Notation: notation.Type()}},
		Format:     "`<` $type `>`",
	}
}

func storeType(t ir.Type) ir.Type {
	return define.NewType(t.Context(), Dialect, "stored", attr.TypeOf(t))
}

func plainType(t ir.Type) ir.Type {
	if t, ok := t.(*storedType); ok {
		return stored.Type[ir.Type](define.ParameterOf(t, 0))
	}
	return t
}

// The codes of the types that are not numbers.
const (
	complexCode       = 1
	functionCode      = 8
	tensorCode        = 20
	encodedTensorCode = 21
	tokenCode         = 22
	tupleCode         = 23
	uniformCode       = 24
	unrankedCode      = 25
	perAxisCode       = 30
	bufferCode        = 41
	futureCode        = 42
)

// A scalar is a type with no parts.
type scalar struct {
	code  uint64
	since version
	of    func(*ir.Context) ir.Type
}

func integer(width int, s types.Signedness) func(*ir.Context) ir.Type {
	return func(ctx *ir.Context) ir.Type { return types.IntegerOf(ctx, width, s) }
}

func float(f types.FloatFormat) func(*ir.Context) ir.Type {
	return func(ctx *ir.Context) ir.Type { return types.FloatOf(ctx, f) }
}

func scalars() []scalar {
	const i, ui = types.Signless, types.Unsigned
	return []scalar{
		{0, oldest, integer(1, i)}, {31, 102, integer(2, i)}, {32, 102, integer(2, ui)},
		{10, oldest, integer(4, i)}, {11, oldest, integer(8, i)}, {12, oldest, integer(16, i)}, {13, oldest, integer(32, i)}, {14, oldest, integer(64, i)},
		{15, oldest, integer(4, ui)}, {16, oldest, integer(8, ui)}, {17, oldest, integer(16, ui)}, {18, oldest, integer(32, ui)}, {19, oldest, integer(64, ui)},
		{2, oldest, float(types.FormatBF16)}, {3, oldest, float(types.FormatF16)}, {4, oldest, float(types.FormatF32)}, {5, oldest, float(types.FormatF64)},
		{6, oldest, float(types.FormatF8E4M3FN)}, {7, oldest, float(types.FormatF8E5M2)},
		{27, 10, float(types.FormatF8E4M3FNUZ)}, {28, 10, float(types.FormatF8E5M2FNUZ)}, {29, 11, float(types.FormatF8E4M3B11FNUZ)},
		{34, 106, float(types.FormatTF32)}, {35, 107, float(types.FormatF8E4M3)}, {36, 107, float(types.FormatF8E3M4)},
		{37, 108, float(types.FormatF4E2M1FN)}, {38, 108, float(types.FormatF6E2M3FN)}, {39, 108, float(types.FormatF6E3M2FN)},
		{40, 108, float(types.FormatF8E8M0FNU)},
		{9, oldest, func(ctx *ir.Context) ir.Type { return types.Index(ctx) }},
		{33, 106, func(ctx *ir.Context) ir.Type { return types.None(ctx) }},
		{tokenCode, oldest, func(ctx *ir.Context) ir.Type { return stablehlo.TokenTypeOf(ctx) }},
	}
}

// typeCode returns the code of t's twin, and the first version that has it. It reports
// false if none has.
func typeCode(t ir.Type) (code uint64, since version, ok bool) {
	switch t := t.(type) {
	case *types.Complex:
		return complexCode, oldest, true
	case *types.Function:
		return functionCode, oldest, true
	case *types.Tensor:
		if t.Encoding() == nil {
			return tensorCode, oldest, true
		}
		_, bounded := t.Encoding().(*stablehlo.BoundsAttr)
		return encodedTensorCode, oldest, bounded
	case *types.UnrankedTensor:
		return unrankedCode, oldest, true
	case *types.Tuple:
		return tupleCode, oldest, true
	case *quant.UniformType:
		return uniformCode, oldest, true
	case *quant.UniformPerAxisType:
		return perAxisCode, 18, true
	case *types.MemRef:
		return bufferCode, 113, t.Layout() == nil && t.MemorySpace() == nil
	case *stablehlo.FutureType:
		return futureCode, 115, true
	}
	for _, s := range scalars() {
		if s.of(t.Context()) == t {
			return s.code, s.since, true
		}
	}
	return 0, 0, false
}

func readType(d define.Decoder) ir.Type {
	ctx, code := d.Context(), d.Uint()
	var encoding ir.Attribute
	switch code {
	case complexCode:
		return types.ComplexOf(d.Type())
	case functionCode:
		return types.FunctionOf(ctx, define.ReadList(d, d.Type), define.ReadList(d, d.Type))
	case encodedTensorCode:
		encoding = d.Attribute()
		fallthrough
	case tensorCode:
		shape := define.ReadList(d, d.Int)
		return types.TensorOf(d.Type(), shape...).WithEncoding(encoding)
	case unrankedCode:
		return types.UnrankedTensorOf(d.Type())
	case tupleCode:
		return types.TupleOf(ctx, define.ReadList(d, d.Type)...)
	case uniformCode, perAxisCode:
		return readQuantized(d, code)
	case bufferCode:
		shape := define.ReadList(d, d.Int)
		return types.MemRefOf(d.Type(), shape...)
	case futureCode:
		return stablehlo.FutureTypeOf(ctx, define.ReadList(d, d.Type)...)
	}
	all := scalars()
	if i := slices.IndexFunc(all, func(s scalar) bool { return s.code == code }); i >= 0 {
		return all[i].of(ctx)
	}
	return nil
}

func readQuantized(d define.Decoder, code uint64) ir.Type {
	ctx := d.Context()
	if ctx.Definition("quant") == nil {
		d.Failf("the model is quantized, and dialect quant is not known: pass it to ir.NewContext")
	}
	flags, storage, expressed := d.Uint(), d.Type(), d.Type()
	s := quant.Storage{Signed: flags == 1}
	if s.Type, _ = storage.(*types.Integer); s.Type == nil || flags > 1 {
		d.Failf("expected integers with a sign or none as quantized storage, found %v with the flags %d", storage, flags)
	}
	if code == uniformCode {
		scale, zeroPoint := d.Float(), d.Int()
		s.Min, s.Max = d.Int(), d.Int()
		return quant.UniformTypeOf(ctx, s, expressed, scale, zeroPoint)
	}
	axis := int64(d.Uint())
	s.Min, s.Max = d.Int(), d.Int()
	return quant.UniformPerAxisTypeOf(ctx, s, expressed, axis, define.ReadList(d, d.Float), define.ReadList(d, d.Int))
}

func writeType(e define.Encoder, t ir.Type) bool {
	t = plainType(t)
	code, _, ok := typeCode(t)
	inner := func(t ir.Type) { e.Type(storeType(t)) }
	e.Uint(code)
	switch t := t.(type) {
	case *types.Complex:
		inner(t.Element())
	case *types.Function:
		define.WriteList(e, t.Inputs(), inner)
		define.WriteList(e, t.Results(), inner)
	case *types.UnrankedTensor:
		inner(t.Element())
	case types.Shaped:
		if code == encodedTensorCode {
			e.Attribute(store(t.(*types.Tensor).Encoding()))
		}
		define.WriteList(e, t.Shape(), e.Int)
		inner(t.Element())
	case *types.Tuple:
		define.WriteList(e, t.Types(), inner)
	case *stablehlo.FutureType:
		define.WriteList(e, t.Types(), inner)
	case quant.QuantizedType:
		writeQuantized(e, t)
	}
	return ok
}

func writeQuantized(e define.Encoder, t quant.QuantizedType) {
	s := t.Storage()
	writeFlag(e, s.Signed)
	e.Type(storeType(s.Type))
	e.Type(storeType(t.Expressed()))
	switch t := t.(type) {
	case *quant.UniformType:
		e.Float(t.Scale())
		e.Int(t.ZeroPoint())
		e.Int(s.Min)
		e.Int(s.Max)
	case *quant.UniformPerAxisType:
		e.Uint(uint64(t.Axis()))
		e.Int(s.Min)
		e.Int(s.Max)
		define.WriteList(e, t.Scales(), e.Float)
		define.WriteList(e, t.ZeroPoints(), e.Int)
	}
}
