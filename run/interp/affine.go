package interp

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/run"
)

// An expression is an affine one, made ready to read its inputs from slots.
type expression func(f *frame) int64

func prepareExpr(e *affinemap.Expr, dims, symbols []slot) expression {
	switch e.Kind() {
	case affinemap.KindConstant:
		v := e.Value()
		return func(*frame) int64 { return v }
	case affinemap.KindDim, affinemap.KindSymbol:
		inputs := symbols
		if e.Kind() == affinemap.KindDim {
			inputs = dims
		}
		s := inputs[e.Position()]
		return func(f *frame) int64 { return f.index(s) }
	}
	x, y := prepareExpr(e.LHS(), dims, symbols), prepareExpr(e.RHS(), dims, symbols)
	switch e.Kind() {
	case affinemap.KindAdd:
		return func(f *frame) int64 { return x(f) + y(f) }
	case affinemap.KindMul:
		return func(f *frame) int64 { return x(f) * y(f) }
	case affinemap.KindFloorDiv:
		return func(f *frame) int64 {
			q, _ := f.divide(x(f), y(f))
			return q
		}
	case affinemap.KindCeilDiv:
		return func(f *frame) int64 {
			q, r := f.divide(x(f), y(f))
			return q + min(r, 1)
		}
	}
	return func(f *frame) int64 {
		_, r := f.divide(x(f), y(f))
		return r
	}
}

// divide returns the quotient that is rounded down, and its remainder.
func (f *frame) divide(x, y int64) (quotient, remainder int64) {
	if y <= 0 {
		f.fault(run.ErrDivision, "the divisor %d is not positive", y)
	}
	if x%y < 0 {
		return x/y - 1, x%y + y
	}
	return x / y, x % y
}

func prepareMap(m *affinemap.Map, inputs []slot) []expression {
	results := make([]expression, m.NumResults())
	for i, e := range m.Results() {
		results[i] = prepareExpr(e, inputs[:m.NumDims()], inputs[m.NumDims():])
	}
	return results
}

func (f *frame) evaluate(into []int64, expressions []expression) []int64 {
	for _, e := range expressions {
		into = append(into, e(f))
	}
	return into
}

// extremum returns the greatest or the least of some expressions, for the sign 1 or -1.
func extremum(expressions []expression, sign int) expression {
	return func(f *frame) int64 {
		best := expressions[0](f)
		for _, e := range expressions[1:] {
			if v := e(f); cmp.Compare(v, best) == sign {
				best = v
			}
		}
		return best
	}
}

// linear adds factor × e to a sum of multiples of the dimensions, whose last term is
// the constant. It reports whether e has that form.
func linear(sum []int64, e *affinemap.Expr, factor int64, symbols []int64) bool {
	if e.IsSymbolic() {
		v, err := e.Eval(nil, symbols)
		sum[len(sum)-1] += factor * v
		return err == nil
	}
	switch e.Kind() {
	case affinemap.KindDim:
		sum[e.Position()] += factor
		return true
	case affinemap.KindAdd:
		return linear(sum, e.LHS(), factor, symbols) && linear(sum, e.RHS(), factor, symbols)
	case affinemap.KindMul:
		varying, fixed := e.LHS(), e.RHS()
		if varying.IsSymbolic() {
			varying, fixed = fixed, varying
		}
		v, err := fixed.Eval(nil, symbols)
		return err == nil && linear(sum, varying, factor*v, symbols)
	}
	return false
}

// passingPoison returns the step of an op on indices that passes on an undefined operand, and otherwise runs s.
func (c *compiler) passingPoison(s step) step {
	operands, results := c.list(c.op.Operands()), c.list(c.op.Results())
	return func(f *frame) {
		for _, operand := range operands {
			if f.slots[operand].ref != nil {
				for _, r := range results {
					f.slots[r] = f.slots[operand]
				}
				return
			}
		}
		s(f)
	}
}

func addAffine(t table) {
	for name, sign := range map[string]int{"affine.apply": 0, "affine.max": 1, "affine.min": -1} {
		t[name] = func(c *compiler, op *ir.Operation) step {
			results := prepareMap(op.Property("map").(*affinemap.Map), c.list(op.Operands()))
			if len(results) == 0 {
				refuse(op, "its map has no result")
			}
			e, r := extremum(results, sign), c.result()
			return c.passingPoison(func(f *frame) { f.slots[r] = indexValue(e(f)) })
		}
	}
	t.share("affine.prefetch affine.dma_wait", nothing)
	on(t, prepareAffineFor)
	on(t, prepareAffineIf)
	on(t, prepareAffineParallel)
	on(t, prepareDelinearize)
	on(t, prepareLinearize)
	on(t, func(c *compiler, op affine.LoadOp) step {
		memref, index, r := c.slot(op.Memref()), prepareMap(op.Map(), c.list(op.Indices())), c.result()
		return func(f *frame) {
			var room [8]int64
			f.slots[r] = f.get(f.view(memref), f.evaluate(room[:0], index))
		}
	})
	on(t, func(c *compiler, op affine.StoreOp) step {
		memref, index, v := c.slot(op.Memref()), prepareMap(op.Map(), c.list(op.Indices())), c.slot(op.Value())
		return func(f *frame) {
			var room [8]int64
			f.set(f.view(memref), f.evaluate(room[:0], index), f.slots[v])
		}
	})
	on(t, func(c *compiler, op affine.VectorLoadOp) step {
		return c.vectorLoad(op.Memref(), prepareMap(op.Map(), c.list(op.Indices())), nil, nil)
	})
	on(t, func(c *compiler, op affine.VectorStoreOp) step {
		return c.vectorStore(op.Memref(), prepareMap(op.Map(), c.list(op.Indices())), nil, op.Value())
	})
	on(t, func(c *compiler, op affine.DmaStartOp) step {
		source, target, _ := op.Places()
		return c.dma(source.Memref, target.Memref, prepareMap(source.Map, c.list(source.Inputs)), prepareMap(target.Map, c.list(target.Inputs)), op.Counts())
	})
}

func prepareAffineFor(c *compiler, op affine.ForOp) step {
	lower := extremum(prepareMap(op.LowerBoundMap(), c.list(op.LowerBoundOperands())), 1)
	upper := extremum(prepareMap(op.UpperBoundMap(), c.list(op.UpperBoundOperands())), -1)
	initial, results, body, stride := c.list(op.Inits()), c.list(op.Op().Results()), c.region(op.Region()), op.Step()
	return func(f *frame) {
		if stride <= 0 {
			f.fault(run.ErrUndefined, "the step %d is not positive", stride)
		}
		f.move(body.args[1:], initial)
		for i, end := lower(f), upper(f); i < end; i += stride {
			f.slots[body.args[0]] = indexValue(i)
			if f.move(body.args[1:], f.run(body).results); i > math.MaxInt64-stride {
				break
			}
		}
		f.move(results, body.args[1:])
	}
}

func prepareAffineIf(c *compiler, op affine.IfOp) step {
	set, inputs := op.Condition(), c.list(op.Operands())
	constraints := set.Constraints()
	sides := make([]expression, len(constraints))
	for i, constraint := range constraints {
		sides[i] = prepareExpr(constraint.Expr, inputs[:set.NumDims()], inputs[set.NumDims():])
	}
	return c.choice(op.Op(), func(f *frame) int {
		for i, side := range sides {
			if v := side(f); v < 0 || v > 0 && constraints[i].Equality {
				return 1
			}
		}
		return 0
	})
}

func prepareAffineParallel(c *compiler, op affine.ParallelOp) step {
	inputs := c.list(op.MapOperands())
	bounds := func(m *affinemap.Map, groups *attr.Dense, inputs []slot, sign int) (list []expression) {
		all := prepareMap(m, inputs)
		for i := range groups.Len() {
			n := groups.At(i).(*attr.Integer).Int64()
			if n <= 0 {
				refuse(c.op, "one of its bounds has no expression")
			}
			list, all = append(list, extremum(all[:n], sign)), all[n:]
		}
		return list
	}
	lower := bounds(op.LowerBoundsMap(), op.LowerBoundsGroups(), inputs, 1)
	upper := bounds(op.UpperBoundsMap(), op.UpperBoundsGroups(), inputs[op.LowerBoundsMap().NumInputs():], -1)
	results, body, strides := c.list(op.Op().Results()), c.region(op.Region()), op.Steps()
	kernels, identities := make([]kernel, len(results)), make([]value, len(results))
	for i, kind := range op.Reductions() {
		l := c.layout(c.op.Result(i).Type())
		if l.form > wideForm {
			refuse(c.op, "the interpreter reduces only integers and floats")
		}
		kernels[i], identities[i] = atomicKernel(kind, l), identity(kind, l)
	}
	return func(f *frame) {
		for i, r := range results {
			f.slots[r] = identities[i]
		}
		f.grid(body.args, f.evaluate(nil, lower), f.evaluate(nil, upper), strides, func() {
			for i, s := range f.run(body).results {
				f.slots[results[i]] = kernels[i](f, &f.slots[results[i]], &f.slots[s], &f.slots[s])
			}
		})
	}
}

func prepareDelinearize(c *compiler, op affine.DelinearizeIndexOp) step {
	input, results, basis := c.slot(op.LinearIndex()), c.list(op.MultiIndex()), c.mixed(op.StaticBasis(), op.DynamicBasis())
	basis = basis[len(basis)-len(results)+1:] // the outer bound changes nothing
	return c.passingPoison(func(f *frame) {
		rest := f.index(input)
		for d, size := range slices.Backward(basis) {
			var digit int64
			rest, digit = f.divide(rest, f.term(size))
			f.slots[results[d+1]] = indexValue(digit)
		}
		f.slots[results[0]] = indexValue(rest)
	})
}

func prepareLinearize(c *compiler, op affine.LinearizeIndexOp) step {
	digits, basis := c.list(op.MultiIndex()), c.mixed(op.StaticBasis(), op.DynamicBasis())
	basis = basis[len(basis)-len(digits)+1:]
	return c.passingPoison(c.computing(func(f *frame) value {
		sum := f.index(digits[0])
		for d, size := range basis {
			sum = sum*f.term(size) + f.index(digits[d+1])
		}
		return indexValue(sum)
	}))
}
