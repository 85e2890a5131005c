package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// MMAMatrixType is the type !gpu.mma_matrix<16x16xf16, "AOp">: a matrix that the
// threads of a subgroup hold between them, for one place in C += A * B.
type MMAMatrixType struct{ define.TypeBase }

// MMAMatrixTypeOf returns !gpu.mma_matrix. The operand is "AOp", "BOp" or "COp".
func MMAMatrixTypeOf(ctx *ir.Context, shape []int64, element ir.Type, operand string) *MMAMatrixType {
	return define.NewType(ctx, Dialect, "mma_matrix", attr.I64Array(ctx, shape...), attr.TypeOf(element), attr.StringOf(ctx, operand)).(*MMAMatrixType)
}

// Shape returns the numbers of rows and of columns.
func (t *MMAMatrixType) Shape() []int64 { return stored.Numbers[int64](define.ParameterOf(t, 0)) }

// Element returns the type of the elements.
func (t *MMAMatrixType) Element() ir.Type { return stored.Type[ir.Type](define.ParameterOf(t, 1)) }

// Operand returns the matrix's place: "AOp", "BOp" or "COp".
func (t *MMAMatrixType) Operand() string { return stored.String(define.ParameterOf(t, 2)) }

func declareMatrix() define.Type {
	element := is.AnyOf(is.F16, is.F32, is.F64, is.SignedInteger(8), is.UnsignedInteger(8), is.Integer(32))
	return define.Type{
		Name:       "mma_matrix",
		Parameters: []define.Parameter{{Name: "shape"}, {Name: "element", Is: is.TypeAttr(element)}, {Name: "operand"}},
		New:        func() ir.Type { return new(MMAMatrixType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			p.Expect("<")
			shape, element := p.Shape(), p.Type()
			p.Expect(",")
			operand := p.StringLiteral()
			p.Expect(">")
			return MMAMatrixTypeOf(p.Context(), shape, element, operand)
		},
		Print: func(p *asm.Printer, t ir.Type) {
			matrix := t.(*MMAMatrixType)
			p.Print("<")
			p.Dimensions(matrix.Shape())
			p.Print("x", matrix.Element(), `, "`, matrix.Operand(), `">`)
		},
		Verify: func(t ir.Type) error {
			matrix := t.(*MMAMatrixType)
			if shape := matrix.Shape(); len(shape) != 2 || slices.Contains(shape, types.Dynamic) {
				return errors.New("expected two static sizes")
			}
			if operand := matrix.Operand(); operand != "AOp" && operand != "BOp" && operand != "COp" {
				return fmt.Errorf("expected AOp, BOp or COp, found %q", operand)
			}
			return nil
		},
	}
}

func verifySubgroupMmaLoadMatrix(op SubgroupMmaLoadMatrixOp) error {
	return verifyUnitStride(op.Op(), op.SrcMemref())
}

func verifySubgroupMmaStoreMatrix(op SubgroupMmaStoreMatrixOp) error {
	if t := op.Src().Type().(*MMAMatrixType); t.Operand() != "COp" {
		return op.Op().Errorf("expected a COp matrix to store, found %v", t)
	}
	return verifyUnitStride(op.Op(), op.DstMemref())
}

func verifyUnitStride(op *ir.Operation, memref *ir.Value) error {
	if !strided.HasUnitStride(memref.Type().(*types.MemRef)) {
		return op.Errorf("expected a memref whose last stride is 1, found %v", memref.Type())
	}
	return nil
}

func verifySubgroupMmaCompute(op *ir.Operation) error {
	var shapes [3][]int64
	for i, place := range []string{"AOp", "BOp", "COp"} {
		t := op.Operand(i).Type().(*MMAMatrixType)
		shapes[i] = t.Shape()
		if t.Operand() != place {
			return op.Errorf("expected operand %d to be a matrix for %s, found %v", i, place, t)
		}
	}
	if a, b, c := shapes[0], shapes[1], shapes[2]; a[1] != b[0] || a[0] != c[0] || b[1] != c[1] {
		return op.Errorf("expected the shapes MxK, KxN and MxN, found %v, %v and %v", a, b, c)
	}
	return nil
}
