package affine

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A scope is the region directly within the nearest op that has the trait
// AffineScope. It tells which values may be a map's dimensions and symbols there:
// a symbol is fixed throughout the scope, and a dimension may also follow from the
// counters of affine loops.
type scope struct {
	region *ir.Region // nil if there is none
	// known has the answers for values that depend on others. They may share
	// operands, or in IR that is not yet verified, form a cycle.
	known map[question]bool
}

type question struct {
	value  *ir.Value
	symbol bool
}

func scopeOf(op *ir.Operation) *scope {
	for ; op.Parent() != nil; op = op.Parent() {
		if define.Has(op.Parent(), define.AffineScope) {
			return &scope{region: op.Block().Region()}
		}
	}
	return new(scope)
}

// verifyOperands checks values as the inputs of a map or set with so many dimensions.
func verifyOperands(op *ir.Operation, values []*ir.Value, dims int) error {
	s := scopeOf(op)
	for i, v := range values {
		if i < dims && !s.isDim(v) {
			return op.Errorf("expected an affine dimension as input %d, found a value that is neither a symbol nor made from loops' counters", i).
				Notef(v.Loc(), "it is defined here")
		}
		if i >= dims && !s.isSymbol(v) {
			return op.Errorf("expected an affine symbol as input %d, found a value that may vary within the scope", i).
				Notef(v.Loc(), "it is defined here")
		}
	}
	return nil
}

func (s *scope) isDim(v *ir.Value) bool {
	if !is.Index.Holds(v.Type()) {
		return false
	}
	op := v.DefiningOp()
	if op == nil {
		return isCounter(v) || s.isSymbol(v)
	}
	switch op.Name() {
	case "affine.apply", "affine.delinearize_index", "affine.linearize_index":
		return s.contains(v) || s.operandsAre(question{v, false}, s.isDim)
	}
	return s.isSymbol(v)
}

func (s *scope) isSymbol(v *ir.Value) bool {
	switch op := v.DefiningOp(); {
	case !is.Index.Holds(v.Type()):
		return false
	case s.contains(v):
		return true
	case op == nil:
		return false
	case op.Has(ir.ConstantLike):
		return true
	case define.Has(op, define.Trait{Name: "ShapedDim"}) && op.NumOperands() == 2:
		return s.isFixedSize(op.Operand(0), op.Operand(1))
	default:
		return isPure(op) && s.operandsAre(question{v, true}, s.isSymbol)
	}
}

// operandsAre reports whether holds is true of each operand of the op that defines a value.
func (s *scope) operandsAre(q question, holds func(*ir.Value) bool) bool {
	answer, ok := s.known[q]
	if !ok {
		if s.known == nil {
			s.known = make(map[question]bool)
		}
		s.known[q] = false
		answer = !slices.ContainsFunc(q.value.DefiningOp().Operands(), func(v *ir.Value) bool { return !holds(v) })
		s.known[q] = answer
	}
	return answer
}

// contains reports whether v is defined at the top of the scope, or around it.
func (s *scope) contains(v *ir.Value) bool {
	for r := s.region; r != nil && v.Block() != nil; r = r.Parent().Block().Region() {
		if v.Block().Region() == r {
			return true
		}
		if op := r.Parent(); op == nil || op.Block() == nil || op.Has(ir.IsolatedFromAbove) {
			break
		}
	}
	return false
}

// isFixedSize reports whether a size of a shaped value is a symbol: the value is
// from the top of a scope, or is made with sizes that are symbols.
func (s *scope) isFixedSize(shaped, dimension *ir.Value) bool {
	if shaped.Block() != nil && define.Has(shaped.Block().Parent(), define.AffineScope) {
		return true
	}
	op, seen := shaped.DefiningOp(), []*ir.Operation(nil)
	for op != nil && op.Name() == "memref.cast" && op.NumOperands() == 1 && !slices.Contains(seen, op) {
		shaped = op.Operand(0)
		op, seen = shaped.DefiningOp(), append(seen, op)
	}
	t, _ := shaped.Type().(*types.MemRef)
	i, constant := slicing.Constant(dimension)
	if op == nil || t == nil || !constant || i < 0 || i >= int64(t.Rank()) {
		return false
	}
	field := map[string]string{"memref.alloc": "dynamicSizes", "memref.view": "sizes", "memref.subview": "sizes"}[op.Name()]
	if field == "" || t.Dim(int(i)) != types.Dynamic {
		return field != ""
	}
	sizes, at := define.Operands(op, field), slicing.CountDynamic(t.Shape()[:i])
	return at < len(sizes) && s.operandsAre(question{shaped, true}, func(v *ir.Value) bool { return v != sizes[at] || s.isSymbol(v) })
}

func isCounter(v *ir.Value) bool {
	if v.Block() == nil || v.Block().Parent() == nil {
		return false
	}
	name := v.Block().Parent().Name()
	return name == "affine.parallel" || name == "affine.for" && v.Index() == 0
}

// isPure reports whether op can be run anywhere: it has no effects, and cannot fail.
func isPure(op *ir.Operation) bool {
	if accesses, known := define.EffectsOf(op); !known || len(accesses) > 0 {
		return false
	}
	for inner := range op.Walk() {
		if !define.Has(inner, define.AlwaysSpeculatable) && !define.Has(inner, define.RecursivelySpeculatable) && !isSafeDivision(inner) {
			return false
		}
	}
	return true
}

func isSafeDivision(op *ir.Operation) bool {
	if op.NumOperands() != 2 {
		return false
	}
	divisor, _ := slicing.Constant(op.Operand(1))
	switch op.Name() {
	case "arith.divui", "arith.ceildivui", "arith.remui":
		return divisor != 0
	case "arith.divsi", "arith.ceildivsi", "arith.remsi":
		return divisor != 0 && divisor != -1
	}
	return false
}
