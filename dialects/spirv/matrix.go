package spirv

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// MatrixType is the type of small matrices of floats, by columns:
// !spirv.matrix<3 x vector<4xf32>>.
type MatrixType struct{ define.TypeBase }

// MatrixTypeOf returns the type of matrices with so many columns of the type.
func MatrixTypeOf(ctx *ir.Context, column *types.Vector, columns int64) *MatrixType {
	return newType[*MatrixType](ctx, "matrix", stored.OfType(column), number(ctx, columns))
}

// Column returns the type of each column.
func (t *MatrixType) Column() *types.Vector {
	return stored.Type[*types.Vector](define.ParameterOf(t, 0))
}

// Columns returns the number of columns.
func (t *MatrixType) Columns() int64 { return intAt[int64](t, 1) }

// Rows returns the number of rows.
func (t *MatrixType) Rows() int64 { return t.Column().Dim(0) }

// Element returns the type of the numbers.
func (t *MatrixType) Element() ir.Type { return t.Column().Element() }

func declareMatrixType() define.Type {
	size := is.Equal(2, 3, 4)
	return define.Type{
		Name: "matrix",
		Parameters: []define.Parameter{
			{Name: "column", Is: is.TypeAttr(is.AllOf(is.VectorOf(is.Float), is.Rank(is.Equal(1)), is.Count(size)))},
			{Name: "columns", Is: is.Value(size)},
		},
		New: func() ir.Type { return new(MatrixType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			p.Expect("<")
			columns, column := parseSizes(p, 1)[0], asm.TypeOf[*types.Vector](p, "a vector type")
			p.Expect(">")
			return MatrixTypeOf(p.Context(), column, columns)
		},
		Print: func(p *asm.Printer, n ir.Type) {
			t := n.(*MatrixType)
			p.Print("<", t.Columns(), " x ", t.Column(), ">")
		},
	}
}

// A layout is the rows, columns and elements of a matrix, or of a vector that stands for one.
type layout struct {
	rows, columns int64
	element       ir.Type
}

func layoutOf(v *ir.Value) layout {
	if m, ok := v.Type().(*MatrixType); ok {
		return layout{m.Rows(), m.Columns(), m.Element()}
	}
	return layout{lengthOf(v.Type()), 1, types.ElementOf(v.Type())}
}

func (l layout) transposed() layout { return layout{l.columns, l.rows, l.element} }

func (l layout) String() string { return fmt.Sprintf("%dx%d of %v", l.rows, l.columns, l.element) }

func verifyProduct(op *ir.Operation, left, right, result layout) error {
	if left.columns != right.rows || left.element != right.element {
		return op.Errorf("expected factors that can be multiplied, found %v and %v", left, right)
	}
	if want := (layout{left.rows, right.columns, left.element}); result != want {
		return op.Errorf("expected the product to be %v, found %v", want, result)
	}
	return nil
}

func verifyMatrixTimesMatrix(op *ir.Operation) error {
	return verifyProduct(op, layoutOf(op.Operand(0)), layoutOf(op.Operand(1)), layoutOf(op.Result(0)))
}

var verifyMatrixTimesVector = verifyMatrixTimesMatrix

func verifyVectorTimesMatrix(op *ir.Operation) error {
	return verifyProduct(op, layoutOf(op.Operand(0)).transposed(), layoutOf(op.Operand(1)), layoutOf(op.Result(0)).transposed())
}

func verifyTranspose(op *ir.Operation) error {
	if want, found := layoutOf(op.Operand(0)).transposed(), layoutOf(op.Result(0)); found != want {
		return op.Errorf("expected the result to be %v, found %v", want, found)
	}
	return nil
}

func verifyMatrixTimesScalar(op *ir.Operation) error {
	return expectType(op, "the scalar", layoutOf(op.Operand(0)).element, op.Operand(1).Type())
}

func verifyVectorTimesScalar(op *ir.Operation) error {
	if err := expectType(op, "the result", op.Operand(0).Type(), op.Result(0).Type()); err != nil {
		return err
	}
	return verifyMatrixTimesScalar(op)
}

// CooperativeMatrixType is the type of matrices that are spread over a group of
// invocations: !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>.
type CooperativeMatrixType struct{ define.TypeBase }

// CooperativeMatrixTypeOf returns the type of such matrices.
func CooperativeMatrixTypeOf(ctx *ir.Context, element ir.Type, rows, columns uint32, scope Scope, use CooperativeMatrixUseKHR) *CooperativeMatrixType {
	return newType[*CooperativeMatrixType](ctx, "coopmatrix",
		number(ctx, rows), number(ctx, columns), attr.TypeOf(element), number(ctx, scope), number(ctx, use))
}

// Element returns the type of the elements.
func (t *CooperativeMatrixType) Element() ir.Type { return typeAt(t, 2) }

// HasRank returns true.
func (*CooperativeMatrixType) HasRank() bool { return true }

// Rank returns 2.
func (*CooperativeMatrixType) Rank() int { return 2 }

// Dim returns the number of rows for 0, and of columns for 1.
func (t *CooperativeMatrixType) Dim(i int) int64 { return intAt[int64](t, i) }

// Shape returns the numbers of rows and of columns.
func (t *CooperativeMatrixType) Shape() []int64 { return []int64{t.Dim(0), t.Dim(1)} }

// Scope returns the invocations that share the matrix.
func (t *CooperativeMatrixType) Scope() Scope { return intAt[Scope](t, 3) }

// Use returns the part that the matrix plays in a product.
func (t *CooperativeMatrixType) Use() CooperativeMatrixUseKHR {
	return intAt[CooperativeMatrixUseKHR](t, 4)
}

func declareCooperativeMatrixType() define.Type {
	return define.Type{
		Name: "coopmatrix",
		Parameters: append(parameters("rows", "columns", "element"),
			define.Parameter{Name: "scope", Is: scopeEnum.Is(64)}, define.Parameter{Name: "use", Is: cooperativeMatrixUseKHREnum.Is(64)}),
		New: func() ir.Type { return new(CooperativeMatrixType) },
		Parse: func(p *asm.Parser, _ ir.Type) ir.Type {
			p.Expect("<")
			sizes, element := parseSizes(p, 2), parseComponent(p)
			p.Expect(",")
			scope := keyword[Scope](p, &scopeEnum)
			p.Expect(",")
			use := keyword[CooperativeMatrixUseKHR](p, &cooperativeMatrixUseKHREnum)
			p.Expect(">")
			return CooperativeMatrixTypeOf(p.Context(), element, uint32(sizes[0]), uint32(sizes[1]), scope, use)
		},
		Print: func(p *asm.Printer, n ir.Type) {
			t := n.(*CooperativeMatrixType)
			p.Print("<", t.Dim(0), "x", t.Dim(1), "x", t.Element(), ", ", t.Scope(), ", ", t.Use(), ">")
		},
	}
}

func verifyKHRCooperativeMatrixLoad(op *ir.Operation) error {
	return verifyCooperativeAccess(op, MemoryAccessMakePointerAvailable)
}

func verifyKHRCooperativeMatrixStore(op *ir.Operation) error {
	return verifyCooperativeAccess(op, MemoryAccessMakePointerVisible)
}

func verifyCooperativeAccess(op *ir.Operation, excluded MemoryAccess) error {
	if pointee := pointerOf(op.Operand(0)).Pointee(); !isScalar(pointee) && !is.VectorOf(is.AnyType).Holds(pointee) {
		return op.Errorf("expected a pointer to a scalar or a vector, found one to %v", pointee)
	}
	if op.Property("memory_operand") == nil {
		return nil
	}
	if stored.Wrapped[MemoryAccess](op.Property("memory_operand"))&excluded != 0 {
		return op.Errorf("expected a memory operand without %v", excluded)
	}
	return access{"memory_operand", "alignment"}.verify(op)
}

func verifyKHRCooperativeMatrixMulAdd(op KHRCooperativeMatrixMulAddOp) error {
	var m [3]*CooperativeMatrixType
	_, flagged := op.MatrixOperands()
	for i, use := range [...]CooperativeMatrixUseKHR{CooperativeMatrixUseKHRMatrixA, CooperativeMatrixUseKHRMatrixB, CooperativeMatrixUseKHRMatrixAcc} {
		m[i] = op.Op().Operand(i).Type().(*CooperativeMatrixType)
		switch {
		case m[i].Use() != use:
			return op.Op().Errorf("expected operand %d to have the use %v, found %v", i, use, m[i].Use())
		case m[i].Scope() != m[0].Scope():
			return op.Op().Errorf("expected matrices of one scope, found %v and %v", m[0].Scope(), m[i].Scope())
		case flagged && !is.Integer().Holds(m[i].Element()):
			return op.Op().Errorf("expected matrices of integers with matrix operands, found %v", m[i])
		}
	}
	if a, b, c := m[0], m[1], m[2]; a.Dim(0) != c.Dim(0) || b.Dim(1) != c.Dim(1) || a.Dim(1) != b.Dim(0) {
		return op.Op().Errorf("expected matrices of MxK, KxN and MxN, found %v, %v and %v", a.Shape(), b.Shape(), c.Shape())
	}
	return nil
}
