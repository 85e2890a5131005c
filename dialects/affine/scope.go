package affine

import (
	"sync"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/dialects/internal/slicing"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// A scope is the region directly within the nearest op that has the trait
// AffineScope. It tells which values may be a map's dimensions and symbols there:
// a symbol is fixed throughout the scope, and a dimension may also follow from the
// counters of affine loops.
type scope struct {
	region *ir.Region // nil if there is none
	tables *symbol.Tables
	limit  int      // of the questions that are looked into, or 0 for none
	known  *answers // nil until they are needed, and then locked
}

// answers are what all the ops of a scope have found out about the values that depend
// on others. Those may share operands, or in IR that is not yet verified, form a cycle.
type answers struct {
	sync.Mutex
	to map[question]bool
	// sources has what each memref.cast is a cast of in the end, or nil for a cycle.
	sources map[*ir.Value]*ir.Value
}

type answersOf struct{ region *ir.Region }

type question struct {
	value  *ir.Value
	symbol bool
}

func regionOfScope(op *ir.Operation) *ir.Region {
	for ; op.Parent() != nil; op = op.Parent() {
		if define.Has(op.Parent(), define.AffineScope) {
			return op.Block().Region()
		}
	}
	return nil
}

// verifyValues checks that the inputs of op's maps or set are dimensions and symbols.
func verifyValues(op *ir.Operation, tables *symbol.Tables) (err error) {
	s := scope{region: regionOfScope(op), tables: tables}
	defer s.release()
	check := func(values []*ir.Value, dims int) {
		if err == nil {
			err = s.verifyOperands(op, values, dims)
		}
	}
	switch op.Name() {
	case "affine.apply":
		return s.verifyApplied(op)
	case "affine.load", "affine.vector_load":
		check(op.Operands()[1:], mapOf(op).NumDims())
	case "affine.store", "affine.vector_store":
		check(op.Operands()[2:], mapOf(op).NumDims())
	case "affine.prefetch":
		check(op.Operands()[1:], op.NumOperands())
	case "affine.if":
		check(op.Operands(), define.MustView[IfOp](op).Condition().NumDims())
	case "affine.for":
		loop := define.MustView[ForOp](op)
		check(loop.LowerBoundOperands(), loop.LowerBoundMap().NumDims())
		check(loop.UpperBoundOperands(), loop.UpperBoundMap().NumDims())
	case "affine.parallel":
		loop, inputs := define.MustView[ParallelOp](op), op.Operands()
		split := loop.LowerBoundsMap().NumInputs()
		check(inputs[:split], loop.LowerBoundsMap().NumDims())
		check(inputs[split:], loop.UpperBoundsMap().NumDims())
	case "affine.dma_start", "affine.dma_wait":
		places, _, _ := splitDMA(op) // it has passed verifyDMA
		for _, place := range places {
			check(place.Inputs, len(place.Inputs))
		}
	}
	return err
}

// verifyOperands checks values as the inputs of a map or set with so many dimensions.
func (s *scope) verifyOperands(op *ir.Operation, values []*ir.Value, dims int) error {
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

func (s *scope) verifyApplied(op *ir.Operation) error {
	for i := mapOf(op).NumDims(); i < op.NumOperands(); i++ {
		if v := op.Operand(i); !s.isSymbol(v) && s.isDim(v) {
			return op.Errorf("expected no affine dimension as a symbol, found one as input %d", i).Notef(v.Loc(), "it is defined here")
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
		return s.contains(v) || s.recall(question{v, false}, func() bool { return operandsAre(op, s.isDim) })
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
	case define.Has(op, define.ShapedDim) && op.NumOperands() == 2:
		return s.recall(question{v, true}, func() bool { return s.isFixedSize(op.Operand(0), op.Operand(1)) })
	default:
		return s.recall(question{v, true}, func() bool { return isPure(op) && operandsAre(op, s.isSymbol) })
	}
}

// operandsAre reports whether holds is true of each operand of op.
func operandsAre(op *ir.Operation, holds func(*ir.Value) bool) bool {
	for i := range op.NumOperands() {
		if !holds(op.Operand(i)) {
			return false
		}
	}
	return true
}

// recall returns the answer to q, and calls find if no op of the scope has asked before.
func (s *scope) recall(q question, find func() bool) bool {
	if s.known == nil {
		s.known = symbol.Remember(s.tables, answersOf{s.region}, func() *answers {
			return &answers{to: make(map[question]bool), sources: make(map[*ir.Value]*ir.Value)}
		})
		s.known.Lock()
	}
	answer, ok := s.known.to[q]
	if !ok && (s.limit == 0 || len(s.known.to) < s.limit) {
		s.known.to[q] = false
		answer = find()
		s.known.to[q] = answer
	}
	return answer
}

func (s *scope) release() {
	if s.known != nil {
		s.known.Unlock()
	}
}

// uncast returns the value that v is made from by memref.cast alone, or nil for a cycle.
func (a *answers) uncast(v *ir.Value) *ir.Value {
	op := v.DefiningOp()
	if op == nil || op.Name() != "memref.cast" || op.NumOperands() != 1 {
		return v
	}
	source, ok := a.sources[v]
	if !ok {
		a.sources[v] = nil
		source = a.uncast(op.Operand(0))
		a.sources[v] = source
	}
	return source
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
	if shaped = s.known.uncast(shaped); shaped == nil {
		return false
	}
	op := shaped.DefiningOp()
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
	return at < len(sizes) && s.isSymbol(sizes[at])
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
