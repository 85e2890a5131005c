package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// traitContraction is the rule that an op sums the products of two inputs along some loop.
func traitContraction() define.Trait {
	return define.Trait{Name: "Contraction", VerifyRegions: func(op *ir.Operation) error {
		if err := verifyCounts(op, 2); err != nil {
			return err
		}
		iterators, maps := Structured{op}.Loops()
		if !slices.Contains(iterators, IteratorTypeReduction) {
			return op.Errorf("expected a loop that is reduced, found none")
		}
		for _, m := range maps {
			if !m.IsProjectedPermutation() {
				return op.Errorf("expected each operand to be indexed by distinct loops, found %v", m)
			}
		}
		if body := op.Region(0).Entry(); !isMultiplyAdd(body) {
			return op.Errorf("expected a body that adds the inputs' product to the output, found another")
		}
		return nil
	}}
}

var productOf = map[string]string{"arith.addf": "arith.mulf", "arith.addi": "arith.muli", "arith.ori": "arith.andi", "complex.add": "complex.mul"}

// isMultiplyAdd reports whether a body yields c + a * b, in any order and through any conversions.
func isMultiplyAdd(body *ir.Block) bool {
	if body.Last().NumOperands() != 1 {
		return false
	}
	sum, terms := operandsOf(body.Last().Operand(0))
	at := slices.Index(terms, body.Arg(2))
	if at < 0 {
		return false
	}
	product, factors := operandsOf(terms[1-at])
	return product == productOf[sum] && slices.Contains(factors, body.Arg(0)) && slices.Contains(factors, body.Arg(1))
}

// operandsOf returns the name and the operands of the op with two of them that gives v.
func operandsOf(v *ir.Value) (name string, operands []*ir.Value) {
	op := unconverted(v).DefiningOp()
	if op == nil || op.NumOperands() != 2 {
		return "", nil
	}
	return op.Name(), []*ir.Value{unconverted(op.Operand(0)), unconverted(op.Operand(1))}
}

// unconverted returns the value from which v is made by ops with one operand and no effects.
func unconverted(v *ir.Value) *ir.Value {
	for op := v.DefiningOp(); op != nil && op.NumOperands() == 1; op = v.DefiningOp() {
		from := op.Operand(0).DefiningOp()
		if accesses, known := define.EffectsOf(op); !known || len(accesses) > 0 || from != nil && (from.Block() != op.Block() || !from.IsBefore(op)) {
			break
		}
		v = op.Operand(0)
	}
	return v
}

func verifyContract(op *ir.Operation) error {
	maps := statedMaps(op)
	if len(maps) != 3 {
		return op.Errorf("expected 3 indexing maps, found %d", len(maps))
	}
	for loop := range maps[0].NumDims() {
		if !indexes(maps[2], loop) && (!indexes(maps[0], loop) || !indexes(maps[1], loop)) {
			return op.Errorf("expected loop %d to index the output or both inputs, found %v", loop, maps)
		}
	}
	return nil
}

func verifyMatmul(op *ir.Operation) error { return verifyProductMaps(op, false) }

func verifyBatchMatmul(op *ir.Operation) error { return verifyProductMaps(op, true) }

func verifyBatchReduceMatmul(op *ir.Operation) error { return verifyProductMaps(op, true) }

// verifyProductMaps checks the maps that a product of matrices has in place of its
// default ones. An input may be transposed, and broadcast along any loop but the
// last, which is reduced. A batch stays first, and the output of one as it is.
func verifyProductMaps(op *ir.Operation, batched bool) error {
	if op.Property("indexing_maps") == nil {
		return nil
	}
	maps, defaults := statedMaps(op), namedOps[mnemonic(op.OpName())].maps(op.Context(), nil, nil)
	if len(maps) != len(defaults) {
		return op.Errorf("expected 3 indexing maps, found %d", len(maps))
	}
	loops := defaults[0].NumDims()
	batch, reduced := affinemap.Dim(op.Context(), 0), affinemap.Dim(op.Context(), loops-1)
	for i, m := range maps[:2] {
		indices, usual := m.Results(), defaults[i].Results()
		ok := m.NumDims() == loops && len(indices) > 0 && !slices.ContainsFunc(indices, func(e *affinemap.Expr) bool { return !slices.Contains(usual, e) })
		switch {
		case !ok:
		case len(indices) >= len(usual):
			ok = !batched || indices[0] == batch
		case i == 1 && len(indices) == 2 && indices[0] != batch:
			ok = slices.Equal(indices, usual[1:])
		default:
			ok = indices[len(indices)-1] == reduced
		}
		if !ok {
			return op.Errorf("expected a transposed or broadcast form of %v for input %d, found %v", defaults[i], i, m)
		}
	}
	if batched && maps[2] != defaults[2] {
		return op.Errorf("expected the map %v for the output, found %v", defaults[2], maps[2])
	}
	return nil
}

// The maps that the views of the products give where the op states none.
const (
	defaultMatmulIndexingMaps = "[affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]"

	batchInputs                          = "[affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, "
	defaultBatchMatmulIndexingMaps       = batchInputs + "affine_map<(b, m, n, k) -> (b, m, n)>]"
	defaultBatchReduceMatmulIndexingMaps = batchInputs + "affine_map<(b, m, n, k) -> (m, n)>]"
)
