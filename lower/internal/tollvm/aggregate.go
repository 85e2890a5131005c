package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// aggregate returns the struct or array of type t with the members.
func (l *Lowering) aggregate(t ir.Type, members ...*ir.Value) *ir.Value {
	v := llvm.MlirPoison(l.b, t)
	for i, member := range members {
		v = llvm.InsertValue(l.b, v, member, []int64{int64(i)})
	}
	return v
}

// inserted returns the parts of the llvm.insertvalue that made v, if that replaced one whole member.
func inserted(v *ir.Value) (rest, member *ir.Value, i int64, ok bool) {
	op, ok := ir.As[llvm.InsertValueOp](v.DefiningOp())
	if !ok {
		return nil, nil, 0, false
	}
	position, _ := op.Op().Property("position").(*attr.DenseArray)
	if position.Len() != 1 {
		return nil, nil, 0, false
	}
	return op.Container(), op.Value(), position.Int(0), true
}

// farthest is how many insertions are passed over in the search for a member, so that a
// long chain of them does not take quadratic time.
const farthest = 256

// member returns the member of an aggregate at a position, which may be empty.
func (l *Lowering) member(v *ir.Value, position ...int64) *ir.Value {
	for steps := 0; len(position) > 0; steps++ {
		switch rest, member, i, ok := inserted(v); {
		case !ok || steps > farthest:
			return llvm.ExtractValue(l.b, v, position)
		case i == position[0]:
			v, position = member, position[1:]
		default:
			v = rest
		}
	}
	return v
}

// members returns each of the n members of an aggregate.
func (l *Lowering) members(v *ir.Value, n int) []*ir.Value {
	members := make([]*ir.Value, n)
	for steps, missing := 0, n; missing > 0 && steps < n+farthest; steps++ {
		rest, member, i, ok := inserted(v)
		if !ok {
			break
		}
		if v = rest; members[i] == nil {
			members[i], missing = member, missing-1
		}
	}
	for i := range members {
		if members[i] == nil {
			members[i] = llvm.ExtractValue(l.b, v, []int64{int64(i)})
		}
	}
	return members
}

// rows returns the rows of a vector that is not yet converted, in order. Any other value is
// its own one row, and nil has none.
func (l *Lowering) rows(v *ir.Value) []*ir.Value {
	if v == nil {
		return nil
	}
	t, ok := v.Type().(*types.Vector)
	rows := []*ir.Value{l.r.Value(v)}
	if !ok {
		return rows
	}
	for _, n := range outerShape(t) {
		var inner []*ir.Value
		for _, array := range rows {
			inner = append(inner, l.members(array, int(n))...)
		}
		rows = inner
	}
	return rows
}

// join is the inverse of rows, for a vector of type t.
func (l *Lowering) join(t ir.Type, rows []*ir.Value) *ir.Value {
	vector, ok := t.(*types.Vector)
	if !ok {
		return rows[0]
	}
	for _, n := range slices.Backward(outerShape(vector)) {
		array := l.arrayOf(rows[0].Type(), []int64{n})
		var outer []*ir.Value
		for members := range slices.Chunk(rows, int(n)) {
			outer = append(outer, l.aggregate(array, members...))
		}
		rows = outer
	}
	return rows[0]
}

// replaceRows replaces an op of one result, and returns true.
func (l *Lowering) replaceRows(rows []*ir.Value) bool {
	return l.replace(l.join(l.op.Result(0).Type(), rows))
}

// numRows returns how many rows a value of type t has.
func numRows(t ir.Type) int {
	n := int64(1)
	if vector, ok := t.(*types.Vector); ok {
		for _, size := range outerShape(vector) {
			n *= size
		}
	}
	return int(n)
}

// A rowFunc makes a row of type t from a row of each operand.
type rowFunc func(t ir.Type, x []*ir.Value) *ir.Value

// byRows lowers an elementwise op, given a function for each of its results.
func (l *Lowering) byRows(results ...rowFunc) bool {
	op := l.op
	x := make([]*ir.Value, op.NumOperands())
	if t, ok := op.Result(0).Type().(*types.Vector); len(results) == 1 && (!ok || t.Rank() < 2) {
		for i := range x {
			x[i] = l.r.Value(op.Operand(i))
		}
		return l.replace(results[0](l.resultType(), x))
	}
	operands := make([][]*ir.Value, len(x))
	for i := range operands {
		operands[i] = l.rows(op.Operand(i))
	}
	values := make([]*ir.Value, len(results))
	for k, result := range results {
		t := op.Result(k).Type()
		rows := make([]*ir.Value, numRows(t))
		for row := range rows {
			for i, operand := range operands {
				x[i] = operand[row%len(operand)] // a scalar serves every row
			}
			if _, ok := t.(*types.Vector); ok {
				rows[row] = result(rowType(l.r.Type(t)), x)
			} else {
				rows[row] = result(l.r.Type(t), x)
			}
		}
		values[k] = l.join(t, rows)
	}
	return l.replace(values...)
}

// lane returns the element of a row at a fixed position.
func (l *Lowering) lane(row *ir.Value, i int64) *ir.Value {
	return llvm.ExtractElement(l.b, row, l.constant(types.I32(l.ctx), i))
}

// rowOf returns the row of type t with the elements.
func (l *Lowering) rowOf(t ir.Type, elements []*ir.Value) *ir.Value {
	row := llvm.MlirPoison(l.b, t)
	for i, element := range elements {
		row = llvm.InsertElement(l.b, row, element, l.constant(types.I32(l.ctx), int64(i)))
	}
	return row
}

// splat returns a row with the shape of like, each of whose elements is the scalar.
func (l *Lowering) splat(like ir.Type, scalar *ir.Value) *ir.Value {
	t := types.WithElement(like, scalar.Type()).(*types.Vector)
	row := l.rowOf(t, []*ir.Value{scalar})
	if lanes(t) == 1 && !t.IsScalable() {
		return row
	}
	return llvm.ShuffleVector(l.b, row, row, make([]int32, lanes(t)))
}

// positionOf returns the indices of the element or row with a number, in row-major order.
func positionOf(n int64, shape []int64) []int64 {
	position := make([]int64, len(shape))
	for i, size := range slices.Backward(shape) {
		position[i], n = n%size, n/size
	}
	return position
}

// numberOf is the inverse of positionOf.
func numberOf(position, shape []int64) (n int64) {
	for i, size := range shape {
		n = n*size + position[i]
	}
	return n
}
