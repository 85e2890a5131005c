package mlirbc

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The codes of the builtin types. Floats of other formats are stored as text.
const (
	integerTypeCode = iota
	indexCode
	functionCode
	bf16Code
	f16Code
	f32Code
	f64Code
	f80Code
	f128Code
	complexCode
	memRefCode
	spacedMemRefCode
	noneCode
	tensorCode
	encodedTensorCode
	tupleCode
	unrankedMemRefCode
	spacedUnrankedMemRefCode
	unrankedTensorCode
	vectorCode
	scalableVectorCode
	laterFloatCode // and on: MLIR 23 has these, which are read but not written
)

// laterFormats returns the formats that have codes, from laterFloatCode on.
func laterFormats() []types.FloatFormat {
	return []types.FloatFormat{
		types.FormatTF32, types.FormatF8E5M2, types.FormatF8E4M3, types.FormatF8E4M3FN, types.FormatF8E5M2FNUZ, types.FormatF8E4M3FNUZ,
		types.FormatF8E4M3B11FNUZ, types.FormatF8E3M4, types.FormatF4E2M1FN, types.FormatF6E2M3FN, types.FormatF6E3M2FN, types.FormatF8E8M0FNU,
	}
}

// codedFormats returns the formats that have codes, from bf16Code on.
func codedFormats() []types.FloatFormat {
	return []types.FloatFormat{types.FormatBF16, types.FormatF16, types.FormatF32, types.FormatF64, types.FormatF80, types.FormatF128}
}

func (r *reader) builtinType() ir.Type {
	at, code := r.pos, r.Uint()
	var first ir.Attribute // a memory space or an encoding
	if code == spacedMemRefCode || code == encodedTensorCode || code == spacedUnrankedMemRefCode {
		first = r.Attribute()
	}
	switch code {
	case integerTypeCode:
		packed := r.Uint()
		if packed>>2 > types.MaxWidth || types.Signedness(packed&3) > types.Unsigned {
			r.failAt(at, "expected the width and signedness of an integer type, found %d and %d", packed>>2, packed&3)
		}
		return types.IntegerOf(r.ctx, int(packed>>2), types.Signedness(packed&3))
	case indexCode:
		return types.Index(r.ctx)
	case functionCode:
		return types.FunctionOf(r.ctx, list(r, r.Type), list(r, r.Type))
	case bf16Code, f16Code, f32Code, f64Code, f80Code, f128Code:
		return types.FloatOf(r.ctx, codedFormats()[code-bf16Code])
	case complexCode:
		return types.ComplexOf(r.Type())
	case memRefCode, spacedMemRefCode:
		shape := list(r, r.Int)
		return types.MemRefOf(r.Type(), shape...).WithLayout(r.Attribute()).WithMemorySpace(first)
	case noneCode:
		return types.None(r.ctx)
	case tensorCode, encodedTensorCode:
		shape := list(r, r.Int)
		return types.TensorOf(r.Type(), shape...).WithEncoding(first)
	case tupleCode:
		return types.TupleOf(r.ctx, list(r, r.Type)...)
	case unrankedMemRefCode, spacedUnrankedMemRefCode:
		return types.UnrankedMemRefOf(r.Type(), first)
	case unrankedTensorCode:
		return types.UnrankedTensorOf(r.Type())
	case vectorCode:
		shape := list(r, r.Int)
		return types.VectorOf(r.Type(), shape...)
	case scalableVectorCode:
		scalable, shape := list(r, r.Bool), list(r, r.Int)
		if len(scalable) != len(shape) {
			r.failAt(at, "expected a flag for each of a vector's %d dimensions, found %d", len(shape), len(scalable))
		}
		return types.ScalableVectorOf(r.Type(), shape, scalable)
	}
	if formats := laterFormats(); code-laterFloatCode < uint64(len(formats)) {
		return types.FloatOf(r.ctx, formats[code-laterFloatCode])
	}
	r.unknownCode(at, code)
	return nil
}

func (r *reader) unknownCode(at int, code uint64) {
	r.failAt(at, "found %s of dialect builtin with the code %d, which is not known; the file's producer is %.60q", r.part, code, r.producer)
}

// builtinType writes t, unless it is of a kind that is stored as text.
func (w *writer) builtinType(t ir.Type) bool {
	switch t := t.(type) {
	case *types.Integer:
		w.Uint(integerTypeCode)
		w.number(t.Width()<<2 | int(t.Signedness()))
	case *types.IndexType:
		w.Uint(indexCode)
	case *types.Function:
		w.Uint(functionCode)
		each(w, t.Inputs(), w.Type)
		each(w, t.Results(), w.Type)
	case *types.Float:
		i := slices.Index(codedFormats(), t.Format())
		if i < 0 {
			return false
		}
		w.number(bf16Code + i)
	case *types.Complex:
		w.Uint(complexCode)
		w.Type(t.Element())
	case *types.MemRef:
		w.codeWith(t.MemorySpace(), memRefCode, spacedMemRefCode)
		if w.ranked(t); t.Layout() == nil {
			w.Attribute(t.LayoutMap())
		} else {
			w.Attribute(t.Layout())
		}
	case *types.NoneType:
		w.Uint(noneCode)
	case *types.Tensor:
		w.codeWith(t.Encoding(), tensorCode, encodedTensorCode)
		w.ranked(t)
	case *types.Tuple:
		w.Uint(tupleCode)
		each(w, t.Types(), w.Type)
	case *types.UnrankedMemRef:
		w.codeWith(t.MemorySpace(), unrankedMemRefCode, spacedUnrankedMemRefCode)
		w.Type(t.Element())
	case *types.UnrankedTensor:
		w.Uint(unrankedTensorCode)
		w.Type(t.Element())
	case *types.Vector:
		if t.IsScalable() {
			w.Uint(scalableVectorCode)
			each(w, t.ScalableDims(), w.Bool)
		} else {
			w.Uint(vectorCode)
		}
		w.ranked(t)
	default:
		return false
	}
	return true
}

// codeWith writes one code if a is nil, and otherwise the other and a.
func (w *writer) codeWith(a ir.Attribute, without, with uint64) {
	if a == nil {
		w.Uint(without)
	} else {
		w.Uint(with)
		w.Attribute(a)
	}
}

func (w *writer) ranked(t types.Shaped) {
	each(w, t.Shape(), w.Int)
	w.Type(t.Element())
}
