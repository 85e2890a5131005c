package omp

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/internal/atomic"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// verifyRecipes checks the symbols that an op's clauses name.
func verifyRecipes(op *ir.Operation, tables *symbol.Tables) error {
	return cmp.Or(
		verifyEach(op, tables, "private", fitsPrivate, "omp.private"),
		verifyEach(op, tables, "copyprivate", fitsCopy, "func.func", "llvm.func"),
		verifyEach(op, tables, "reduction", fitsReduction, "omp.declare_reduction"),
		verifyEach(op, tables, "in_reduction", fitsReduction, "omp.declare_reduction"),
		verifyEach(op, tables, "task_reduction", fitsReduction, "omp.declare_reduction"))
}

func verifyEach(op *ir.Operation, tables *symbol.Tables, clause string, fits func(recipe *ir.Operation, t ir.Type) bool, kinds ...string) error {
	if clause == "private" && !isA(op, "omp.parallel", "omp.simd") { // MLIR looks no others up
		return nil
	}
	for i, v := range operands(op, clause+"_vars") {
		name := list(op, clause+"_syms")[i].(*attr.SymbolRef)
		recipe, err := call.Callee(op, tables, name, kinds...)
		if err != nil {
			return err
		}
		if !fits(recipe, v.Type()) && (clause != "private" || isA(op, "omp.parallel")) {
			return op.Errorf("expected %v to be for values of type %v", name, v.Type()).Notef(recipe.Loc(), "it is here")
		}
		if private, ok := ir.As[PrivateOp](recipe); ok && isA(op, "omp.simd") && private.DataSharingType() != DataSharingClauseTypePrivate {
			return op.Errorf("expected no firstprivate value, found one made by %v", name)
		}
	}
	return nil
}

// firstArgument returns the type of the first argument of any of the regions, or nil.
func firstArgument(regions ...*ir.Region) ir.Type {
	for _, r := range regions {
		if !r.Empty() && r.Entry().NumArgs() > 0 {
			return r.Entry().Arg(0).Type()
		}
	}
	return nil
}

func fitsPrivate(recipe *ir.Operation, t ir.Type) bool {
	return cmp.Or(firstArgument(recipe.Regions()...), t) == t
}

func fitsReduction(recipe *ir.Operation, t ir.Type) bool {
	return cmp.Or(firstArgument(define.MustView[DeclareReductionOp](recipe).AtomicReductionRegion()), t) == t
}

func fitsCopy(function *ir.Operation, t ir.Type) bool {
	f, ok := define.As[define.Function](function)
	if !ok {
		return false
	}
	inputs, _ := f.Signature()
	return slices.Equal(inputs, []ir.Type{t, t})
}

// verifyTakes checks the number of a region's arguments, and their type unless that is nil.
func verifyTakes(op *ir.Operation, name string, r *ir.Region, n int, t ir.Type) error {
	if r.Empty() {
		return nil
	}
	found := r.Entry().ArgTypes()
	if len(found) != n || t != nil && slices.ContainsFunc(found, func(other ir.Type) bool { return other != t }) {
		return op.Errorf("expected the %s region to take %d values of the recipe's type, found %v", name, n, found)
	}
	return nil
}

// verifyYields checks each omp.yield that ends a block of r, and reports at the op or at the yield.
func verifyYields(r *ir.Region, atYield bool, want ...ir.Type) error {
	for b := range r.Blocks() {
		if last, at := b.Last(), r.Parent(); isA(last, "omp.yield") && !slices.Equal(last.OperandTypes(), want) {
			if atYield {
				at = last
			}
			return at.Errorf("expected region %d to yield %v, found %v", r.Index(), want, last.OperandTypes())
		}
	}
	return nil
}

func verifyPrivateRegions(op PrivateOp) error {
	o, t := op.Op(), firstArgument(op.Op().Regions()...)
	if op.CopyRegion().Empty() != (op.DataSharingType() == DataSharingClauseTypePrivate) {
		return o.Errorf("expected a copy region for firstprivate, and none for private")
	}
	for _, r := range o.Regions() {
		for b := range r.Blocks() {
			if last := b.Last(); last != nil && last.NumSuccessors() == 0 && !isA(last, "omp.yield") {
				return last.Errorf("expected omp.yield to leave a region of omp.private")
			}
		}
	}
	return cmp.Or(verifyTakes(o, "init", op.InitRegion(), 2, t), verifyYields(op.InitRegion(), true, t),
		verifyTakes(o, "copy", op.CopyRegion(), 2, t), verifyYields(op.CopyRegion(), true, t),
		verifyTakes(o, "dealloc", op.DeallocRegion(), 1, t), verifyYields(op.DeallocRegion(), true))
}

func verifyDeclareReductionRegions(op DeclareReductionOp) error {
	o, t, arguments := op.Op(), op.Type(), 2
	if op.InitializerRegion().Empty() || op.ReductionRegion().Empty() {
		return o.Errorf("expected an init region and a combiner region")
	}
	if op.AllocRegion().Empty() {
		arguments = 1
	}
	accumulator := firstArgument(op.AtomicReductionRegion())
	if accumulator != nil && (!atomic.IsPointer(accumulator) || cmp.Or(atomic.Pointee(accumulator), t) != t) {
		return o.Errorf("expected the atomic region to take pointers to %v, found %v", t, accumulator)
	}
	return cmp.Or(verifyYields(op.AllocRegion(), false, t),
		verifyTakes(o, "init", op.InitializerRegion(), arguments, t), verifyYields(op.InitializerRegion(), false, t),
		verifyTakes(o, "combiner", op.ReductionRegion(), 2, t), verifyYields(op.ReductionRegion(), false, t),
		verifyTakes(o, "atomic", op.AtomicReductionRegion(), 2, accumulator), verifyTakes(o, "cleanup", op.CleanupRegion(), 1, t))
}

func verifyDeclareMapperRegions(op *ir.Operation) error {
	if body := op.Region(0).Entry(); body == nil || !isA(body.Last(), "omp.declare_mapper.info") {
		return op.Errorf("expected the body to end with omp.declare_mapper.info")
	}
	return nil
}
