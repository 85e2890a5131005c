package affine

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
)

// An interval is the least and the greatest that an expression can be, as far as is known.
type interval struct {
	low, high       int64
	hasLow, hasHigh bool
}

// moderate bounds the numbers in an interval, so that their products do not overflow.
const moderate = 1 << 31

func (i interval) checked() interval {
	i.hasLow = i.hasLow && -moderate < i.low && i.low < moderate
	i.hasHigh = i.hasHigh && -moderate < i.high && i.high < moderate
	return i
}

func (i interval) known() bool { return i.hasLow && i.hasHigh }

func (i interval) below(n int64) bool { return i.known() && i.low >= 0 && i.high < n }

func counterOf(v *ir.Value) (ForOp, bool) {
	loop, ok := ir.As[ForOp](v.Block().Parent())
	return loop, ok && v.DefiningOp() == nil && v.Index() == 0 && loop.Step() > 0
}

func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

// rangeOf goes by the constant bounds of the loops whose counters e has.
func (a applied) rangeOf(e *affinemap.Expr) (r interval) {
	if e.Kind() == affinemap.KindConstant {
		return interval{e.Value(), e.Value(), true, true}.checked()
	}
	if v := a.input(e); v != nil {
		if loop, ok := counterOf(v); ok {
			r.low, r.hasLow = constantOf(loop.LowerBoundMap())
			r.high, r.hasHigh = constantOf(loop.UpperBoundMap())
			if r = r.checked(); r.known() && r.high > r.low {
				r.high -= (r.high - 1 - r.low) % loop.Step()
			}
			r.high--
		}
		return r
	}
	x, y := a.rangeOf(e.LHS()), a.rangeOf(e.RHS())
	switch n := y.low; {
	case e.Kind() == affinemap.KindAdd:
		r = interval{x.low + y.low, x.high + y.high, x.hasLow && y.hasLow, x.hasHigh && y.hasHigh}
	case e.RHS().Kind() != affinemap.KindConstant || !y.known():
	case e.Kind() == affinemap.KindMul && n < 0:
		r = interval{x.high * n, x.low * n, x.hasHigh, x.hasLow}
	case e.Kind() == affinemap.KindMul:
		r = interval{x.low * n, x.high * n, x.hasLow, x.hasHigh}
	case n <= 0:
	case e.Kind() == affinemap.KindFloorDiv:
		r = interval{floorDiv(x.low, n), floorDiv(x.high, n), x.hasLow, x.hasHigh}
	case e.Kind() == affinemap.KindCeilDiv:
		r = interval{-floorDiv(-x.low, n), -floorDiv(-x.high, n), x.hasLow, x.hasHigh}
	case x.known() && floorDiv(x.low, n) == floorDiv(x.high, n):
		r = interval{x.low - floorDiv(x.low, n)*n, x.high - floorDiv(x.high, n)*n, true, true}
	default:
		r = interval{0, n - 1, true, true}
	}
	return r.checked()
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// divisorOf returns a number that divides every value of e, or 0 if that is always 0.
func (a applied) divisorOf(e *affinemap.Expr) int64 {
	switch e.Kind() {
	case affinemap.KindConstant:
		if n := max(e.Value(), -e.Value()); n >= 0 && n < moderate {
			return n
		}
	case affinemap.KindDim:
		if a.dims == nil {
			break // it is of a bound, whose inputs are not followed
		}
		if loop, ok := counterOf(a.input(e)); ok && loop.Step() < moderate {
			divisor := loop.Step()
			for _, lower := range loop.LowerBoundMap().Results() {
				divisor = gcd(divisor, applied{}.divisorOf(lower))
			}
			return divisor
		}
	case affinemap.KindAdd, affinemap.KindMod:
		return gcd(a.divisorOf(e.LHS()), a.divisorOf(e.RHS()))
	case affinemap.KindMul:
		if n := a.divisorOf(e.LHS()) * a.divisorOf(e.RHS()); n < moderate {
			return n
		}
	}
	return 1
}

// byRanges simplifies the quotients and remainders in e by what the loops say of their counters.
func (a applied) byRanges(e *affinemap.Expr) *affinemap.Expr {
	if !e.Kind().IsBinary() {
		return e
	}
	if x, y := a.byRanges(e.LHS()), a.byRanges(e.RHS()); x != e.LHS() || y != e.RHS() {
		e = combine(e.Kind(), x, y)
	}
	if e.Kind() == affinemap.KindMod && e.RHS().Kind() == affinemap.KindSymbol && isMultiple(e.LHS(), e.RHS()) {
		return affinemap.Constant(a.ctx, 0)
	}
	if k := e.Kind(); !k.IsBinary() || k == affinemap.KindAdd || k == affinemap.KindMul || e.RHS().Kind() != affinemap.KindConstant || e.RHS().Value() <= 0 {
		return e
	}
	x, n, isMod := e.LHS(), e.RHS().Value(), e.Kind() == affinemap.KindMod
	switch r := a.rangeOf(e); {
	case !isMod && r.known() && r.low == r.high:
		return affinemap.Constant(a.ctx, r.low)
	case isMod && a.rangeOf(x).below(n):
		return x
	case isMod && a.divisorOf(x)%n == 0:
		return affinemap.Constant(a.ctx, 0)
	case x.Kind() != affinemap.KindAdd || e.Kind() == affinemap.KindCeilDiv:
		return e
	}
	for _, terms := range [][2]*affinemap.Expr{{x.LHS(), x.RHS()}, {x.RHS(), x.LHS()}} {
		multiple, rest := terms[0], terms[1]
		switch d := a.divisorOf(multiple); {
		case d == 0 || !a.rangeOf(rest).below(d):
		case !isMod && n%d == 0:
			return multiple.FloorDiv(e.RHS())
		case isMod && d%n == 0:
			return rest.Mod(e.RHS())
		}
	}
	return e
}

// isMultiple reports whether e is plainly a multiple of a symbol.
func isMultiple(e, symbol *affinemap.Expr) bool {
	switch e.Kind() {
	case affinemap.KindMul:
		return isMultiple(e.LHS(), symbol) || isMultiple(e.RHS(), symbol)
	case affinemap.KindAdd, affinemap.KindMod:
		return isMultiple(e.LHS(), symbol) && isMultiple(e.RHS(), symbol)
	}
	return e == symbol
}

func combine(kind affinemap.Kind, x, y *affinemap.Expr) *affinemap.Expr {
	ctx := x.Context()
	return affinemap.Binary(kind, affinemap.Dim(ctx, 0), affinemap.Symbol(ctx, 0)).Replace([]*affinemap.Expr{x}, []*affinemap.Expr{y})
}

// withoutOutdone drops the results that can never be the greatest, or the least.
func (a applied) withoutOutdone(greatest bool) applied {
	a = a.mapped(func(e *affinemap.Expr) *affinemap.Expr {
		if r := a.rangeOf(e); r.known() && r.low == r.high {
			return affinemap.Constant(a.ctx, r.low)
		}
		return e
	})
	ranges, drop := match.Map(a.exprs, a.rangeOf), make([]bool, len(a.exprs))
	for i := 0; i < len(ranges) && len(ranges) <= match.Reach; i++ {
		for j, other := range ranges {
			low, high := other, ranges[i]
			if greatest {
				low, high = high, low
			}
			if i != j && !drop[j] && low.hasHigh && high.hasLow && (low.high < high.low || low.high == high.low && (j < i || other != ranges[i])) {
				drop[i] = true
			}
		}
	}
	a.exprs = match.Without(a.exprs, drop)
	return a
}

func (a applied) distinct() applied {
	seen := make(map[*affinemap.Expr]bool)
	a.exprs = slices.DeleteFunc(slices.Clone(a.exprs), func(e *affinemap.Expr) (repeated bool) {
		repeated, seen[e] = seen[e], true
		return repeated
	})
	return a
}
