package spirv

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// complete adds the types and attributes that ODS lacks.
func complete(d *define.Dialect) {
	d.Types = append(d.Types,
		declareArrayType(), declareRuntimeArrayType(), declarePointerType(), declareStructType(), declareImageType(),
		declareSampledImageType(), declareMatrixType(), declareCooperativeMatrixType(), declareTensorArmType())
	d.Attributes = append(d.Attributes, declareVerCapExtAttr(), declareTargetEnvAttr(), declareInterfaceVarABIAttr())
	for i := range d.Ops {
		if op := &d.Ops[i]; op.Has(define.Derived("operand1", "result", "", nil)) || op.Has(define.Derived("operand", "result", "", nil)) {
			op.Generic = givesShapedBooleans
		}
	}
}

// givesShapedBooleans reports whether op's result is a vector of i1 that is not a plain row.
// From the custom syntax, which has only the operands' type, mlir-opt derives a plain row.
func givesShapedBooleans(op *ir.Operation) bool {
	v, ok := op.Result(0).Type().(*types.Vector)
	return ok && types.IsSignless(v.Element(), 1) && (v.Rank() != 1 || v.IsScalable())
}

// parameters declares the parameters of a type or attribute whose constructor and
// parser leave nothing to constrain. A name that ends in ? may be absent.
func parameters(names ...string) []define.Parameter {
	list := make([]define.Parameter, len(names))
	for i, name := range names {
		list[i] = define.Parameter{Name: name, Optional: name[len(name)-1] == '?'}
	}
	return list
}

func newType[T ir.Type](ctx *ir.Context, name string, parameters ...ir.Attribute) T {
	return define.NewType(ctx, Dialect, name, parameters...).(T)
}

func typeAt(n define.Instance, i int) ir.Type { return stored.Type[ir.Type](define.ParameterOf(n, i)) }

func intAt[T stored.Integer](n define.Instance, i int) T {
	return stored.Int[T](define.ParameterOf(n, i))
}

func number[T stored.Integer](ctx *ir.Context, v T) ir.Attribute { return attr.I64(ctx, int64(v)) }

// keyword reads a case of an enum that is written bare.
func keyword[E stored.Integer](p *asm.Parser, e *define.Enum) E {
	if !p.AtKeyword() {
		p.Expected("a case of " + e.Name)
	}
	return E(e.Parse(p))
}

// quoted reads a case of an enum that is written as a string.
func quoted[E stored.Integer](p *asm.Parser, e *define.Enum) E {
	if !p.AtString() {
		p.Expected("a case of " + e.Name + " in quotes")
	}
	return E(e.Parse(p))
}

// word reads an integer that 32 bits can hold.
func word(p *asm.Parser) uint32 {
	pos, n := p.Pos(), p.Int()
	if n < math.MinInt32 || n > math.MaxUint32 {
		p.Failf(pos, "expected an integer of at most 32 bits, found %d", n)
	}
	return uint32(n)
}

// isScalar reports whether t is an integer or float type that SPIR-V has.
func isScalar(t ir.Type) bool {
	width, ok := types.Width(t)
	_, integer := t.(*types.Integer)
	return ok && (width == 16 || width == 32 || width == 64 || integer && (width == 1 || width == 8))
}

// checkComponent returns an error unless other types can be made of t.
func checkComponent(t ir.Type) error {
	switch t := t.(type) {
	case *types.Integer:
		if !isScalar(t) {
			return fmt.Errorf("expected an integer type of 1, 8, 16, 32 or 64 bits, found %v", t)
		}
	case *types.Vector:
		if t.Rank() != 1 || t.Dim(0) > 4 {
			return fmt.Errorf("expected a vector of one dimension and at most 4 elements, found %v", t)
		}
	case *types.Float, *ArrayType, *RuntimeArrayType, *PointerType, *StructType, *ImageType, *SampledImageType,
		*MatrixType, *CooperativeMatrixType, *TensorArmType:
	default:
		return fmt.Errorf("expected an integer, float, vector or SPIR-V type, found %v", t)
	}
	return nil
}

// parseComponent reads a type that others can be made of. Builders may use others
// too, such as longer vectors, though no text can then hold the result.
func parseComponent(p *asm.Parser) ir.Type {
	pos, t := p.Pos(), p.Type()
	if err := checkComponent(t); err != nil {
		p.Failf(pos, "%v", err)
	}
	return t
}

// parseSizes reads n static sizes, with an x after each.
func parseSizes(p *asm.Parser, n int) []int64 {
	pos, sizes := p.Pos(), p.Shape()
	if len(sizes) != n || slices.Contains(sizes, types.Dynamic) {
		p.Failf(pos, "expected %d static size(s), each followed by x", n)
	}
	return sizes
}

// ArrayType is the type of arrays of a fixed length: !spirv.array<4 x f32, stride=4>.
type ArrayType struct{ define.TypeBase }

// ArrayTypeOf returns the array type. Its stride, in bytes, is 0 if it has none.
func ArrayTypeOf(ctx *ir.Context, element ir.Type, length, stride uint32) *ArrayType {
	return newType[*ArrayType](ctx, "array", attr.TypeOf(element), number(ctx, length), number(ctx, stride))
}

// Element returns the type of the elements.
func (t *ArrayType) Element() ir.Type { return typeAt(t, 0) }

// Length returns the number of elements.
func (t *ArrayType) Length() uint32 { return intAt[uint32](t, 1) }

// Stride returns the number of bytes from one element to the next, or 0.
func (t *ArrayType) Stride() uint32 { return intAt[uint32](t, 2) }

func declareArrayType() define.Type {
	return define.Type{
		Name: "array", Parameters: parameters("element", "length", "stride"),
		New: func() ir.Type { return new(ArrayType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			p.Expect("<")
			length := parseSizes(p, 1)[0]
			return ArrayTypeOf(p.Context(), parseComponent(p), uint32(length), parseStride(p))
		},
		Print: func(p *asm.Printer, n ir.Type) {
			t := n.(*ArrayType)
			p.Print("<", int64(t.Length()), " x ", t.Element())
			printStride(p, t.Stride())
		},
		Verify: func(n ir.Type) error {
			if n.(*ArrayType).Length() == 0 {
				return errors.New("expected a length of at least 1, found 0")
			}
			return nil
		},
	}
}

// parseStride reads the end of an array type: (, stride = n)? >
func parseStride(p *asm.Parser) (stride uint32) {
	if p.Accept(",") {
		p.Expect("stride", "=")
		pos := p.Pos()
		if stride = word(p); stride == 0 {
			p.Failf(pos, "expected a stride of at least 1, found 0")
		}
	}
	p.Expect(">")
	return stride
}

func printStride(p *asm.Printer, stride uint32) {
	if stride != 0 {
		p.Print(", stride=", int64(stride))
	}
	p.Print(">")
}

// RuntimeArrayType is the type of arrays of any length: !spirv.rtarray<f32, stride=4>.
type RuntimeArrayType struct{ define.TypeBase }

// RuntimeArrayTypeOf returns the array type. Its stride, in bytes, is 0 if it has none.
func RuntimeArrayTypeOf(ctx *ir.Context, element ir.Type, stride uint32) *RuntimeArrayType {
	return newType[*RuntimeArrayType](ctx, "rtarray", attr.TypeOf(element), number(ctx, stride))
}

// Element returns the type of the elements.
func (t *RuntimeArrayType) Element() ir.Type { return typeAt(t, 0) }

// Stride returns the number of bytes from one element to the next, or 0.
func (t *RuntimeArrayType) Stride() uint32 { return intAt[uint32](t, 1) }

func declareRuntimeArrayType() define.Type {
	return define.Type{
		Name: "rtarray", Parameters: parameters("element", "stride"),
		New: func() ir.Type { return new(RuntimeArrayType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			p.Expect("<")
			return RuntimeArrayTypeOf(p.Context(), parseComponent(p), parseStride(p))
		},
		Print: func(p *asm.Printer, n ir.Type) {
			t := n.(*RuntimeArrayType)
			p.Print("<", t.Element())
			printStride(p, t.Stride())
		},
	}
}

// PointerType is the type of pointers: !spirv.ptr<f32, Function>.
type PointerType struct{ define.TypeBase }

// PointerTypeOf returns the type of pointers to pointee in the storage class.
func PointerTypeOf(ctx *ir.Context, pointee ir.Type, class StorageClass) *PointerType {
	return newType[*PointerType](ctx, "ptr", attr.TypeOf(pointee), number(ctx, class))
}

// Pointee returns the type that is pointed to.
func (t *PointerType) Pointee() ir.Type { return typeAt(t, 0) }

// StorageClass returns the kind of memory that is pointed into.
func (t *PointerType) StorageClass() StorageClass { return intAt[StorageClass](t, 1) }

func declarePointerType() define.Type {
	return define.Type{
		Name: "ptr", Parameters: []define.Parameter{{Name: "pointee"}, {Name: "storageClass", Is: storageClassEnum.Is(64)}},
		New: func() ir.Type { return new(PointerType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			p.Expect("<")
			pointee := parseComponent(p)
			p.Expect(",")
			class := keyword[StorageClass](p, &storageClassEnum)
			p.Expect(">")
			return PointerTypeOf(p.Context(), pointee, class)
		},
		Print: func(p *asm.Printer, n ir.Type) {
			t := n.(*PointerType)
			p.Print("<", t.Pointee(), ", ", t.StorageClass(), ">")
		},
	}
}

// TensorArmType is the type of the tensors of SPV_ARM_tensors: !spirv.arm.tensor<2x3xi8>.
// Its dimensions are all static or all dynamic, or it has no rank.
type TensorArmType struct{ define.TypeBase }

// TensorArmTypeOf returns the tensor type. With no shape it has no rank.
func TensorArmTypeOf(ctx *ir.Context, element ir.Type, shape ...int64) *TensorArmType {
	return newType[*TensorArmType](ctx, "arm.tensor", attr.TypeOf(element), attr.I64Array(ctx, shape...))
}

func (t *TensorArmType) dims() *attr.DenseArray {
	return stored.As[*attr.DenseArray](define.ParameterOf(t, 1))
}

// Element returns the type of the elements.
func (t *TensorArmType) Element() ir.Type { return typeAt(t, 0) }

// HasRank reports whether the number of dimensions is known.
func (t *TensorArmType) HasRank() bool { return t.dims().Len() > 0 }

// Rank returns the number of dimensions, or -1 if that is not known.
func (t *TensorArmType) Rank() int {
	if !t.HasRank() {
		return -1
	}
	return t.dims().Len()
}

// Dim returns the size of the i'th dimension.
func (t *TensorArmType) Dim(i int) int64 { return t.dims().Int(i) }

// Shape returns the size of each dimension.
func (t *TensorArmType) Shape() []int64 { return t.dims().Ints() }

func declareTensorArmType() define.Type {
	return define.Type{
		Name: "arm.tensor", Parameters: parameters("element", "shape"),
		New: func() ir.Type { return new(TensorArmType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			var shape []int64
			p.Expect("<")
			if p.Accept("*") {
				if !p.AcceptX() {
					p.Expected("'x'")
				}
			} else if shape = p.Shape(); len(shape) == 0 {
				p.Expected("at least one dimension, or *")
			}
			element := parseComponent(p)
			p.Expect(">")
			return TensorArmTypeOf(p.Context(), element, shape...)
		},
		Print: func(p *asm.Printer, n ir.Type) {
			t := n.(*TensorArmType)
			p.Print("<")
			if t.HasRank() {
				p.Dimensions(t.Shape())
			} else {
				p.Print("*")
			}
			p.Print("x", t.Element(), ">")
		},
		Verify: func(n ir.Type) error {
			shape := n.(*TensorArmType).Shape()
			if len(shape) > 0 && slices.Min(shape) <= 0 && slices.Max(shape) != types.Dynamic {
				return errors.New("expected dimensions that are all positive or all dynamic")
			}
			return nil
		},
	}
}
