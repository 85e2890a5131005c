package affine

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/dialects/internal/match"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// An applied is expressions with the values of their dimensions and symbols: a map or a
// set as an op uses it.
type applied struct {
	ctx           *ir.Context
	exprs         []*affinemap.Expr
	dims, symbols []*ir.Value
}

func appliedMap(m *affinemap.Map, inputs []*ir.Value) applied {
	n := m.NumDims()
	return applied{m.Context(), m.Results(), inputs[:n:n], slices.Clip(inputs[n:])}
}

// appliedBy returns the property named map of op, whose inputs are its last operands.
func appliedBy(op *ir.Operation) applied {
	return appliedMap(mapOf(op), op.Operands()[op.NumOperands()-mapOf(op).NumInputs():])
}

func (a applied) inputs() []*ir.Value { return slices.Concat(a.dims, a.symbols) }

func (a applied) asMap() *affinemap.Map {
	return affinemap.MapOf(a.ctx, len(a.dims), len(a.symbols), a.exprs...)
}

func (a applied) equal(b applied) bool {
	return slices.Equal(a.exprs, b.exprs) && slices.Equal(a.dims, b.dims) && slices.Equal(a.symbols, b.symbols)
}

func (a applied) mapped(f func(*affinemap.Expr) *affinemap.Expr) applied {
	a.exprs = match.Map(a.exprs, f)
	return a
}

// input returns the value that e stands for, or nil if it is no dimension or symbol.
func (a applied) input(e *affinemap.Expr) *ir.Value {
	switch e.Kind() {
	case affinemap.KindDim:
		return a.dims[e.Position()]
	case affinemap.KindSymbol:
		return a.symbols[e.Position()]
	}
	return nil
}

// rebind returns a with what f gives in place of each input, first the dimensions. F
// builds on the lists of the result, which start empty.
func (a applied) rebind(f func(to *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr) applied {
	to := applied{ctx: a.ctx}
	dims, symbols := make([]*affinemap.Expr, len(a.dims)), make([]*affinemap.Expr, len(a.symbols))
	for i, v := range a.dims {
		dims[i] = f(&to, affinemap.Dim(a.ctx, i), v)
	}
	for i, v := range a.symbols {
		symbols[i] = f(&to, affinemap.Symbol(a.ctx, i), v)
	}
	to.exprs = match.Map(a.exprs, func(e *affinemap.Expr) *affinemap.Expr { return e.Replace(dims, symbols) })
	return to
}

func (a *applied) add(kind affinemap.Kind, v *ir.Value) *affinemap.Expr {
	if kind == affinemap.KindDim {
		a.dims = append(a.dims, v)
		return affinemap.Dim(a.ctx, len(a.dims)-1)
	}
	a.symbols = append(a.symbols, v)
	return affinemap.Symbol(a.ctx, len(a.symbols)-1)
}

// moved returns a in which the inputs of one kind that pass the test are of the other, after its own.
func (a applied) moved(from affinemap.Kind, test func(*ir.Value) bool) applied {
	other, own := affinemap.KindSymbol, a.symbols
	if from == affinemap.KindSymbol {
		other, own = affinemap.KindDim, a.dims
	}
	started := false
	return a.rebind(func(to *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr {
		if !started {
			started = true
			for _, kept := range own {
				to.add(other, kept)
			}
		}
		switch {
		case old.Kind() == other:
			return old
		case test(v):
			return to.add(other, v)
		}
		return to.add(from, v)
	})
}

// canonical returns a with a symbol for each input that can be one, and with no input that
// is unused, repeated or constant.
func (a applied) canonical(s *scope) applied {
	a = a.moved(affinemap.KindDim, s.isSymbol).moved(affinemap.KindSymbol, func(v *ir.Value) bool { return !s.isSymbol(v) && s.isDim(v) })
	used := make(map[*affinemap.Expr]bool)
	for _, e := range a.exprs {
		for part := range e.Walk() {
			used[part] = true
		}
	}
	type input struct {
		kind  affinemap.Kind
		value *ir.Value
	}
	seen := make(map[input]*affinemap.Expr)
	return a.rebind(func(to *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr {
		if n, constant := match.Int(v); constant || !used[old] {
			return affinemap.Constant(a.ctx, n)
		}
		key := input{old.Kind(), v}
		if seen[key] == nil {
			seen[key] = to.add(old.Kind(), v)
		}
		return seen[key]
	})
}

// largest bounds the parts of an expression that composing makes, since each step may double them.
const largest = 128

func isSmall(e *affinemap.Expr) bool {
	n := 0
	for range e.Walk() {
		n++
		if n > largest {
			return false
		}
	}
	return true
}

// shiftedAfter appends the inputs of inner to those of a, and returns inner's expressions in a's terms.
func (a *applied) shiftedAfter(inner applied) []*affinemap.Expr {
	return inner.rebind(func(_ *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr { return a.add(old.Kind(), v) }).exprs
}

// composed returns a with the expression of each affine.apply in place of its result.
func (a applied) composed(s *scope) applied {
	done := make(map[*affinemap.Expr]bool)
	for range match.Reach {
		var leaf *affinemap.Expr
		var source ApplyOp
		a.rebind(func(_ *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr {
			if apply, ok := match.Def[ApplyOp](v); ok && leaf == nil && !done[old] && !apply.Op().HasUnknownProperties() {
				leaf, source = old, apply
			}
			return old
		})
		if leaf == nil {
			break
		}
		done[leaf] = true
		if !isSmall(source.Map().Result(0)) {
			continue
		}
		wider := a
		wider.dims, wider.symbols = slices.Clip(a.dims), slices.Clip(a.symbols)
		inner := wider.shiftedAfter(appliedBy(source.Op()).canonical(s))[0]
		wider = wider.rebind(func(to *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr {
			if same := to.add(old.Kind(), v); old != leaf {
				return same
			}
			return inner
		})
		if slices.ContainsFunc(wider.exprs, func(e *affinemap.Expr) bool { return !isSmall(e) }) {
			break
		}
		a = wider
	}
	return a.canonical(s).mapped(simplified)
}

// simplified returns e as a sum of terms, unless that is much larger.
func simplified(e *affinemap.Expr) *affinemap.Expr {
	if sum := e.Simplify(); isSmall(sum) {
		return sum
	}
	return e
}

// simplest is all that can be done for the inputs of op.
func (a applied) simplest(op *ir.Operation) applied {
	s := scopeFor(op)
	defer s.release()
	a = a.composed(s).relinearized().canonical(s)
	return a.mapped(a.byRanges)
}

// scopeFor returns op's scope, for a pattern. It looks only so far for why a value is a
// symbol, or each op of a long chain would look through all before it.
func scopeFor(op *ir.Operation) *scope {
	return &scope{region: regionOfScope(op), tables: new(symbol.Tables), limit: 4 * match.Reach}
}

// values returns the expressions that are numbers once the constant inputs are put in, and
// a with those in their places.
func (a applied) values() (numbers []int64, rest applied) {
	constants := a.rebind(func(_ *applied, old *affinemap.Expr, v *ir.Value) *affinemap.Expr {
		if n, ok := match.Int(v); ok {
			return affinemap.Constant(a.ctx, n)
		}
		return old
	})
	a.exprs = slices.Clone(a.exprs)
	for i, e := range constants.exprs {
		if e.Kind() == affinemap.KindConstant {
			numbers, a.exprs[i] = append(numbers, e.Value()), e
		}
	}
	return numbers, a
}

// ComposedApply returns the value of a map of one result: a constant, one of the inputs,
// or else an affine.apply that takes in those that give its inputs.
func ComposedApply(b *ir.Builder, m *affinemap.Map, inputs ...*ir.Value) *ir.Value {
	op := Apply(b, m, inputs...).DefiningOp()
	a := appliedBy(op).simplest(op)
	op.SetOperands(a.inputs()...)
	op.SetProperty("map", a.asMap())
	if v := a.input(a.exprs[0]); v != nil {
		return v
	}
	return op.Result(0)
}
