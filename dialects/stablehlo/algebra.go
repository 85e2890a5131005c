package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func algebraOps() []define.Op {
	const field = floats | complexes
	matrices := func(name string, k kinds) define.Value {
		return value(name, is.AllOf(k.tensor(), is.Rank(is.AtLeast(2))))
	}
	choice := func(name string) define.Property { return define.Property{Name: name, Is: is.BoolAttr} }
	return []define.Op{{
		Name:       "cholesky",
		Operands:   values{matrices("a", field|perTensor)},
		Properties: properties{flag("lower")},
		Results:    result(field | perTensor),
		Infer:      func(op *ir.Operation) ([]ir.Type, error) { return op.OperandTypes(), verifySquare(op) },
		Format:     "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<OneType>(type($a), type($result))",
	}, {
		Name:       "triangular_solve",
		Operands:   values{matrices("a", field), matrices("b", field)},
		Properties: properties{choice("left_side"), choice("lower"), choice("unit_diagonal"), kindProperty[*TransposeAttr]("transpose_a")},
		Results:    result(field),
		Traits:     traits{sameElements()},
		Infer:      inferTriangularSolve,
	}, {
		Name:       "fft",
		Operands:   operand(field),
		Properties: properties{enumProperty[*FftTypeAttr]("fft_type", "fft_type", &fftTypeEnum), listProperty("fft_length")},
		Results:    result(field),
		Infer:      inferFft,
		Format:     "$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length" + signature,
	}}
}

func verifySquare(op *ir.Operation) error {
	if a := tensorAt(op, 0); !compatibleSizes(a.Dim(a.Rank()-2), a.Dim(a.Rank()-1)) {
		return op.Errorf("expected square matrices as a, found %v", a)
	}
	return nil
}

func inferTriangularSolve(op *ir.Operation) ([]ir.Type, error) {
	a, b := tensorAt(op, 0), tensorAt(op, 1)
	batch, shared := a.Rank()-2, a.Rank()-1
	if stored.Bool(op.Property("left_side")) {
		shared--
	}
	switch {
	case a.Rank() != b.Rank() || !types.CompatibleDims(a.Shape()[:batch], b.Shape()[:batch]):
		return nil, op.Errorf("expected the same batch of matrices in a and b, found %v and %v", a, b)
	case !compatibleSizes(a.Dim(batch+1), b.Dim(shared)):
		return nil, op.Errorf("expected dimension %d of b to be the size of the matrices of %v, found %v", shared, a, b)
	case stored.Value[TransposeEnum](op.Property("transpose_a")) == TransposeInvalid:
		return nil, op.Errorf("expected NO_TRANSPOSE, TRANSPOSE or ADJOINT as transpose_a")
	}
	return []ir.Type{b}, verifySquare(op)
}

func inferFft(op *ir.Operation) ([]ir.Type, error) {
	t, transform, lengths := tensorAt(op, 0), stored.Value[FftType](op.Property("fft_type")), list(op, "fft_length")
	switch {
	case len(lengths) < 1 || len(lengths) > min(3, t.Rank()):
		return nil, op.Errorf("expected from 1 to 3 lengths, and no more than %v has dimensions, found %v", t, lengths)
	case transform == FftReal && !isComplexPart(t.Element()):
		return nil, op.Errorf("expected an operand of f32 or f64 for %v, found %v", transform, t)
	case transform != FftReal && kindOf(t.Element()) != complexes:
		return nil, op.Errorf("expected an operand of complex numbers for %v, found %v", transform, t)
	case transform == FftForward || transform == FftInverse:
		return only(t)
	}
	// The transform of real numbers is symmetric, so only half of it is kept.
	last, halved := len(lengths)-1, slices.Clone(lengths)
	if halved[last] > 0 {
		halved[last] = halved[last]/2 + 1
	}
	from, to, element := halved, lengths, types.ElementOf(realOf(t))
	if transform == FftReal {
		from, to, element = lengths, halved, types.ComplexOf(t.Element())
	}
	if !types.CompatibleDims(t.Shape()[t.Rank()-len(from):], from) {
		return nil, op.Errorf("expected the last dimensions to be %v for %v of length %v, found %v", from, transform, lengths, t)
	}
	dims := dimsOf(t)
	if dims[len(dims)-1] = sized(to[last]); to[last] < 0 { // which jaxlib lets through
		dims[len(dims)-1] = sized(types.Dynamic)
	}
	return only(tensorOf(element, dims))
}
