package tollvm

import (
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// constant returns an integer, or a row of them.
func (l *Lowering) constant(t ir.Type, n int64) *ir.Value {
	return l.uniform(t, attr.IntegerOf(types.ElementOf(t), n))
}

// uniform returns a scalar, or a row each of whose elements is that.
func (l *Lowering) uniform(t ir.Type, value ir.Attribute) *ir.Value {
	if row, ok := t.(*types.Vector); ok {
		value = attr.DenseOfAttributes(row, value)
	}
	return llvm.MlirConstant(l.b, t, value)
}

// scalarAs returns a number as the type that its own becomes.
func scalarAs(t ir.Type, value ir.Attribute) ir.Attribute {
	switch value := value.(type) {
	case *attr.Integer:
		if value.Type() == t {
			return value
		} else if value.IsInt64() {
			return attr.IntegerOf(t, value.Int64())
		}
		return attr.BigIntegerOf(t, value.Big())
	case *attr.Float:
		if low, _ := value.Bits(); value.Type() != t {
			return attr.BigIntegerOf(t, new(big.Int).SetUint64(low))
		}
	}
	return value
}

// denseAs returns the elements of dense from one on, as many as t has, in t's element type.
func denseAs(t types.Shaped, dense *attr.Dense, from int64) *attr.Dense {
	n, _ := types.NumElements(t)
	if n == dense.Len() && t.Element() == dense.ShapedType().Element() {
		return attr.DenseOfRaw(t, dense.Raw())
	}
	if dense.IsSplat() {
		n, from = min(n, 1), 0
	}
	elements := make([]ir.Attribute, n)
	for i := range elements {
		elements[i] = scalarAs(t.Element(), dense.At(from+int64(i)))
	}
	return attr.DenseOfAttributes(t, elements...)
}

// inline returns elements that lie in a resource, or are sparse, as dense ones. It returns nil
// for any other attribute, and for a resource that has no data.
func inline(value ir.Attribute) *attr.Dense {
	switch value := value.(type) {
	case *attr.Dense:
		return value
	case *attr.DenseResource:
		if data, _, ok := value.Resource().Data(); ok && packs(value.ShapedType().Element()) {
			return attr.DenseOfRaw(value.ShapedType(), string(data))
		}
	case *attr.Sparse:
		return scattered(value)
	}
	return nil
}

func scattered(sparse *attr.Sparse) *attr.Dense {
	t := sparse.ShapedType()
	values, dense := sparse.Values().(*attr.Dense)
	n, _ := types.NumElements(t)
	if !dense || n > mostElements || t.Rank() == 0 {
		return nil
	}
	var zero ir.Attribute
	switch t.Element().(type) {
	case *types.Float:
		zero = attr.FloatOf(t.Element(), 0)
	case *types.Integer, *types.IndexType:
		zero = attr.IntegerOf(t.Element(), 0)
	default:
		return nil
	}
	indices, err := attr.Values[int64](sparse.Indices())
	if err != nil {
		return nil
	}
	elements := slices.Repeat([]ir.Attribute{zero}, int(n))
	for i, position := range slices.Backward(slices.Collect(slices.Chunk(indices, t.Rank()))) {
		elements[numberOf(position, t.Shape())] = values.At(int64(i))
	}
	return attr.DenseOfAttributes(t, elements...)
}

func (l *Lowering) arithConstant(op arith.ConstantOp) bool {
	t, value := l.resultType(), op.Op().Property("value")
	row, ok := rowType(t).(*types.Vector)
	if !ok {
		if _, shaped := op.Result().Type().(types.Shaped); shaped {
			return l.r.Decline("a constant memref must be a memref.global")
		}
		return l.replace(llvm.MlirConstant(l.b, t, scalarAs(t, value)))
	}
	dense := inline(value)
	if dense == nil {
		return l.r.Decline("its elements are not at hand")
	}
	rows := make([]*ir.Value, numRows(op.Result().Type()))
	for i := range rows {
		if rows[i] = rows[0]; i == 0 || !dense.IsSplat() {
			rows[i] = llvm.MlirConstant(l.b, row, denseAs(row, dense, int64(i)*lanes(row)))
		}
	}
	return l.replaceRows(rows)
}

// An amount is an index, which is either a value or known to be n. Arithmetic on known
// amounts creates no ops.
type amount struct {
	value *ir.Value
	n     int64
}

func known(n int64) amount { return amount{n: n} }

func (a amount) is(n int64) bool { return a.value == nil && a.n == n }

// amountOf returns a converted index as an amount.
func amountOf(v *ir.Value) amount {
	if op, ok := ir.As[llvm.MlirConstantOp](v.DefiningOp()); ok {
		if n, ok := op.Op().Property("value").(*attr.Integer); ok && n.IsInt64() {
			return known(n.Int64())
		}
	}
	return amount{value: v}
}

// amounts returns indices that are not yet converted.
func (l *Lowering) amounts(values []*ir.Value) []amount {
	list := make([]amount, len(values))
	for i, v := range values {
		list[i] = amountOf(l.r.Value(v))
	}
	return list
}

// mixed returns a list of which each entry that is types.Dynamic is the next of some values.
func (l *Lowering) mixed(static []int64, dynamic []*ir.Value) []amount {
	list := make([]amount, len(static))
	for i, n := range static {
		if list[i] = known(n); n == types.Dynamic && len(dynamic) > 0 {
			list[i], dynamic = amountOf(l.r.Value(dynamic[0])), dynamic[1:]
		}
	}
	return list
}

func (l *Lowering) value(a amount) *ir.Value {
	if a.value != nil {
		return a.value
	}
	return l.constant(l.index, l.wrap(a.n))
}

func (l *Lowering) add(a, b amount) amount {
	switch {
	case a.value == nil && b.value == nil:
		return known(l.wrap(a.n + b.n))
	case a.is(0):
		return b
	case b.is(0):
		return a
	}
	return amount{value: llvm.Add(l.b, l.value(a), l.value(b))}
}

func (l *Lowering) mul(a, b amount) amount {
	switch {
	case a.value == nil && b.value == nil:
		return known(l.wrap(a.n * b.n))
	case a.is(1) || b.is(0):
		return b
	case b.is(1) || a.is(0):
		return a
	}
	return amount{value: llvm.Mul(l.b, l.value(a), l.value(b))}
}

func (l *Lowering) product(factors []amount) amount {
	product := known(1)
	for _, factor := range factors {
		product = l.mul(product, factor)
	}
	return product
}

func (l *Lowering) compare(p llvm.ICmpPredicate, a, b amount) *ir.Value {
	return llvm.ICmp(l.b, p, l.value(a), l.value(b))
}

// resize returns an integer, or a row of them, as another such type.
func (l *Lowering) resize(t ir.Type, v *ir.Value, signed bool) *ir.Value {
	switch from, to := widthOf(v.Type()), widthOf(t); {
	case from == to:
		return v
	case from > to:
		return llvm.Trunc(l.b, t, v)
	case signed:
		return llvm.SExt(l.b, t, v)
	}
	return llvm.ZExt(l.b, t, v)
}
