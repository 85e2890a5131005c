package affine

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/rewrite"
)

var materializeConstant = arith.Materialize

func foldApply(op *ir.Operation) []define.Folded {
	a := appliedBy(op)
	if v := a.input(a.exprs[0]); v != nil {
		return define.FoldTo(v)
	}
	if numbers, _ := a.values(); numbers != nil {
		return define.FoldToConstant(attr.Index(a.ctx, numbers[0]))
	}
	return nil
}

func foldMin(op *ir.Operation) []define.Folded { return foldExtreme(op, slices.Min) }
func foldMax(op *ir.Operation) []define.Folded { return foldExtreme(op, slices.Max) }

func foldExtreme(op *ir.Operation, choose func([]int64) int64) []define.Folded {
	a := appliedBy(op)
	if numbers, _ := a.values(); len(numbers) == len(a.exprs) {
		return define.FoldToConstant(attr.Index(a.ctx, choose(numbers)))
	}
	if len(a.exprs) == 1 {
		return define.FoldTo(a.input(a.exprs[0]))
	}
	return nil
}

// foldLoad reads a constant global.
func foldLoad(op LoadOp) []define.Folded {
	get := match.Named(op.Memref(), "memref.get_global")
	if get == nil {
		return nil
	}
	global := nearbySymbol(get, get.Property("name").(*attr.SymbolRef).Root())
	if global == nil || global.Property("constant") == nil {
		return nil
	}
	dense, ok := global.Property("initial_value").(*attr.Dense)
	if !ok || dense.Len() == 0 {
		return nil
	}
	position, _ := appliedBy(op.Op()).values()
	place, inBounds := match.Place(position, dense.ShapedType().Shape())
	switch {
	case dense.IsSplat():
		return define.FoldToConstant(dense.At(0))
	case inBounds && len(position) == op.Map().NumResults():
		return define.FoldToConstant(dense.At(place))
	}
	return nil
}

// nearbySymbol looks among the first ops of the table for one that has no regions, and so
// that no pass can be changing.
func nearbySymbol(user *ir.Operation, name string) *ir.Operation {
	table := user
	for table != nil && !table.Has(ir.SymbolTable) {
		table = table.Parent()
	}
	if table == nil {
		return nil
	}
	op := table.Region(0).Entry().First()
	for i := 0; op != nil && i < match.Reach; i, op = i+1, op.Next() {
		if op.NumRegions() == 0 && op.Name() == "memref.global" && stored.String(op.Property("sym_name")) == name {
			return op
		}
	}
	return nil
}

// Adjustments returns those of the canonical patterns that MLIR counts among the folds of affine, and
// so also applies when it lowers the dialect.
func Adjustments() []rewrite.Pattern {
	return match.Guarded("arith",
		match.Each("drop casts", "affine", "load store prefetch dma_start dma_wait", match.DropMemRefCasts),
		match.Each("take in constants", "affine", "min max", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			_, a := appliedBy(op).values()
			return setApplied(r, op, a)
		}),
		match.Each("take in constant sizes", "affine", "linearize_index delinearize_index", takeInSizes),
		[]rewrite.Pattern{
			rewrite.For("simplify bounds", simplifyBounds),
			rewrite.For("drop an empty loop", dropEmptyLoop),
			rewrite.For("simplify bounds", simplifyParallel),
			rewrite.For("simplify a condition", simplifyCondition),
		})
}

// CanonicalPatterns implements [rewrite.Canonicalizer].
func (dialect) CanonicalPatterns() []rewrite.Pattern {
	return match.Guarded("arith",
		Adjustments(),
		match.Each("simplify a choice", "affine", "min max", simplifyChoice),
		match.Each("compose maps", "affine", "apply load store prefetch vector_load vector_store min max", func(r *rewrite.Rewriter, op *ir.Operation) bool {
			return setApplied(r, op, appliedBy(op).simplest(op))
		}),
		match.Each("order the choices", "affine", "min max", orderChoices),
		[]rewrite.Pattern{rewrite.For("drop a branch", dropBranch)},
		basisPatterns())
}

// setApplied gives op another map, and reports whether that is a change.
func setApplied(r *rewrite.Rewriter, op *ir.Operation, a applied) bool {
	old := appliedBy(op)
	if a.equal(old) {
		return false
	}
	r.Modify(op, func() {
		op.SetOperands(append(op.Operands()[:op.NumOperands()-len(old.inputs())], a.inputs()...)...)
		op.SetProperty("map", a.asMap())
	})
	if op.Name() == (ApplyOp{}).OpName() {
		r.ReplaceUses(op.Result(0), op.Result(0)) // its users may now compose with more
	}
	return true
}

// mostChoices bounds the results that taking in another minimum or maximum may leave.
const mostChoices = 16

// simplifyChoice drops the repeated results of a minimum or a maximum, and takes in those
// of another of its kind.
func simplifyChoice(r *rewrite.Rewriter, op *ir.Operation) bool {
	a := appliedBy(op)
	if len(a.exprs) == 1 {
		r.Replace(op, Apply(r.Builder, a.asMap(), a.inputs()...))
		return true
	}
	if setApplied(r, op, a.distinct()) {
		return true
	}
	var own, taken []*affinemap.Expr
	for _, e := range a.exprs {
		if v := a.input(e); v != nil && match.Named(v, op.Name()) != nil && v.DefiningOp() != op && len(a.exprs)+len(taken)+mapOf(v.DefiningOp()).NumResults() < mostChoices {
			taken = append(taken, a.shiftedAfter(appliedBy(v.DefiningOp()))...)
		} else {
			own = append(own, e)
		}
	}
	a.exprs = slices.Concat(own, taken)
	return setApplied(r, op, a)
}

// orderChoices sorts results that are sums by their coefficients.
func orderChoices(r *rewrite.Rewriter, op *ir.Operation) bool {
	a := appliedBy(op)
	if len(a.dims)+len(a.symbols) > match.Reach {
		return false
	}
	coefficients := make(map[*affinemap.Expr][]int64)
	for _, e := range a.exprs {
		for part := range e.Walk() {
			if k := part.Kind(); k.IsBinary() && k != affinemap.KindAdd && (k != affinemap.KindMul || part.RHS().Kind() != affinemap.KindConstant) {
				return false
			}
		}
		point := make([]int64, len(a.dims)+len(a.symbols))
		at := func() int64 {
			n, _ := e.Eval(point[:len(a.dims)], point[len(a.dims):]) // on overflow any order will do
			return n
		}
		constant, row := at(), make([]int64, len(point)+1)
		for i := range point {
			point[i] = 1
			row[i], point[i] = at()-constant, 0
		}
		row[len(point)] = constant
		coefficients[e] = row
	}
	a.exprs = slices.Clone(a.exprs)
	slices.SortStableFunc(a.exprs, func(x, y *affinemap.Expr) int { return slices.Compare(coefficients[x], coefficients[y]) })
	return setApplied(r, op, a)
}

func simplestBound(op *ir.Operation, a applied, greatest bool) applied {
	a = a.simplest(op).withoutOutdone(greatest).distinct()
	if numbers, _ := a.values(); len(numbers) == len(a.exprs) {
		n := slices.Min(numbers)
		if greatest {
			n = slices.Max(numbers)
		}
		return applied{ctx: a.ctx, exprs: []*affinemap.Expr{affinemap.Constant(a.ctx, n)}}
	}
	return a
}

func simplifyBounds(r *rewrite.Rewriter, loop ForOp) bool {
	op := loop.Op()
	oldLower, oldUpper := appliedMap(loop.LowerBoundMap(), loop.LowerBoundOperands()), appliedMap(loop.UpperBoundMap(), loop.UpperBoundOperands())
	lower, upper := simplestBound(op, oldLower, true), simplestBound(op, oldUpper, false)
	if lower.equal(oldLower) && upper.equal(oldUpper) {
		return false
	}
	r.Modify(op, func() {
		define.SetOperands(op, "lowerBoundOperands", lower.inputs()...)
		define.SetOperands(op, "upperBoundOperands", upper.inputs()...)
		op.SetProperty("lowerBoundMap", lower.asMap())
		op.SetProperty("upperBoundMap", upper.asMap())
	})
	return true
}

func dropEmptyLoop(r *rewrite.Rewriter, loop ForOp) bool {
	n, known := steps(loop)
	body, results := loop.Region().Entry(), loop.Inits()
	if len(results) == 0 || (!known || n > 0) && body.First() != body.Last() {
		return false
	}
	for i := 0; i < len(results) && (!known || n > 0); i++ {
		switch v := body.Last().Operand(i); {
		case v == body.Arg(i+1):
		case v.Block() != body && known:
			results[i] = v
		case v.Block() == body && v.Index() > 0 && n == 1:
			results[i] = loop.Inits()[v.Index()-1]
		default:
			return false
		}
	}
	r.Replace(loop.Op(), results...)
	return true
}

func simplifyParallel(r *rewrite.Rewriter, loop ParallelOp) bool {
	op, split := loop.Op(), loop.LowerBoundsMap().NumInputs()
	oldLower, oldUpper := appliedMap(loop.LowerBoundsMap(), op.Operands()[:split]), appliedMap(loop.UpperBoundsMap(), op.Operands()[split:])
	s := scopeFor(op)
	defer s.release()
	lower, upper := oldLower.composed(s), oldUpper.composed(s)
	if lower.equal(oldLower) && upper.equal(oldUpper) {
		return false
	}
	r.Modify(op, func() {
		op.SetOperands(append(lower.inputs(), upper.inputs()...)...)
		op.SetProperty("lowerBoundsMap", lower.asMap())
		op.SetProperty("upperBoundsMap", upper.asMap())
	})
	return true
}

func simplifyCondition(r *rewrite.Rewriter, branch IfOp) bool {
	op, set := branch.Op(), branch.Condition()
	constraints := set.Constraints()
	exprs := match.Map(constraints, func(c affinemap.Constraint) *affinemap.Expr { return c.Expr })
	old := appliedMap(affinemap.MapOf(op.Context(), set.NumDims(), set.NumSymbols(), exprs...), op.Operands())
	a, s := old, scopeFor(op)
	defer s.release()
	if slices.ContainsFunc(op.Operands(), func(v *ir.Value) bool { return match.Named(v, "affine.apply") != nil }) {
		a = a.composed(s)
	}
	if a = a.canonical(s); !a.equal(old) {
		for i, e := range a.exprs {
			constraints[i].Expr = e
		}
		r.Modify(op, func() {
			op.SetOperands(a.inputs()...)
			op.SetProperty("condition", affinemap.SetOf(a.ctx, len(a.dims), len(a.symbols), constraints...))
		})
		return true
	}
	return false
}

// dropBranch drops one that is empty, or that is never taken.
func dropBranch(r *rewrite.Rewriter, branch IfOp) bool {
	op, constraints := branch.Op(), branch.Condition().Constraints()
	if otherwise := branch.ElseRegion().Entry(); otherwise != nil && op.NumResults() == 0 && otherwise.First() == otherwise.Last() {
		r.Modify(op, branch.ElseRegion().Clear)
		return true
	}
	if len(constraints) != 1 || !constraints[0].Equality || constraints[0].Expr.Kind() != affinemap.KindConstant || uint64(constraints[0].Expr.Value()) > 1 {
		return false
	}
	if constraints[0].Expr.Value() == 0 {
		return match.Inline(r, op, branch.ThenRegion())
	}
	return match.Inline(r, op, branch.ElseRegion())
}
