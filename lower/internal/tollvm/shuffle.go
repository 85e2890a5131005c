package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The ops of this file only move elements about. Each says where an element of its result
// comes from, and arrange finds the instructions.

// A grid is a vector taken apart.
type grid struct {
	shape []int64
	rows  []*ir.Value
}

func (l *Lowering) gridOf(v *ir.Value) grid { return grid{vectorType(v).Shape(), l.rows(v)} }

// An origin is a lane of a row. The zero origin is poison.
type origin struct {
	row  *ir.Value
	lane int64
}

func (g grid) at(position []int64) origin { return g.nth(numberOf(position, g.shape)) }

func (g grid) nth(n int64) origin {
	width := lanes(vectorType(g.rows[0]))
	return origin{g.rows[n/width], n % width}
}

// arrange returns the vector of type t whose element at each position comes from where find
// says, which may change the position. It declines and returns nil if a scalable row would need to be shuffled.
func (l *Lowering) arrange(t ir.Type, find func(position []int64) origin) *ir.Value {
	shape, row := t.(*types.Vector).Shape(), rowType(l.r.Type(t)).(*types.Vector)
	rows, origins := make([]*ir.Value, numRows(t)), make([]origin, lanes(row))
	for i := range rows {
		for lane := range origins {
			origins[lane] = find(positionOf(int64(i)*lanes(row)+int64(lane), shape))
		}
		if rows[i] = l.shuffle(row, origins); rows[i] == nil {
			l.r.Decline("the elements of a scalable vector cannot be rearranged so")
			return nil
		}
	}
	return l.join(t, rows)
}

// shuffle returns the row of type t with elements from the origins, or nil.
func (l *Lowering) shuffle(t *types.Vector, origins []origin) *ir.Value {
	var sources []*ir.Value
	inPlace, scalable := true, t.IsScalable()
	for lane, o := range origins {
		if o.row == nil {
			continue
		}
		if len(sources) <= 2 && !slices.Contains(sources, o.row) {
			sources = append(sources, o.row)
		}
		inPlace, scalable = inPlace && o.lane == int64(lane), scalable || vectorType(o.row).IsScalable()
	}
	switch {
	case len(sources) == 0:
		return llvm.MlirPoison(l.b, t)
	case len(sources) == 1 && inPlace && sources[0].Type() == ir.Type(t):
		return sources[0]
	case len(sources) == 1 && sources[0].Type() == ir.Type(types.VectorOf(t.Element(), 1)):
		return l.splat(t, l.lane(sources[0], 0))
	case scalable:
		return nil
	case len(sources) == 1 || len(sources) == 2 && sources[0].Type() == sources[1].Type():
		mask := slices.Repeat([]int32{-1}, len(origins))
		for lane, o := range origins {
			if o.row != nil {
				mask[lane] = int32(int64(slices.Index(sources, o.row))*lanes(vectorType(o.row)) + o.lane)
			}
		}
		return llvm.ShuffleVector(l.b, sources[0], sources[len(sources)-1], mask)
	}
	row := llvm.MlirPoison(l.b, t)
	for lane, o := range origins {
		if o.row != nil {
			row = llvm.InsertElement(l.b, row, l.lane(o.row, o.lane), l.constant(types.I32(l.ctx), int64(lane)))
		}
	}
	return row
}

// rearrange lowers an op of one result by arrange.
func (l *Lowering) rearrange(find func(position []int64) origin) bool {
	v := l.arrange(l.op.Result(0).Type(), find)
	return v != nil && l.replace(v)
}

func (l *Lowering) shufflePatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, l.broadcast), on(l, l.shuffleOp), on(l, l.insertSlice), on(l, l.interleave), on(l, l.deinterleave),
		on(l, func(op vector.ShapeCastOp) bool {
			from, shape := l.gridOf(op.Source()), vectorType(op.Result()).Shape()
			return l.rearrange(func(p []int64) origin { return from.nth(numberOf(p, shape)) })
		}),
		on(l, func(op vector.TransposeOp) bool {
			from, order := l.gridOf(op.Vector()), op.Permutation()
			q := make([]int64, len(order))
			return l.rearrange(func(p []int64) origin {
				for i, dim := range order {
					q[dim] = p[i]
				}
				return from.at(q)
			})
		}),
		on(l, func(op vector.ExtractStridedSliceOp) bool {
			from, offsets := l.gridOf(op.Source()), op.Offsets()
			return l.rearrange(func(p []int64) origin {
				for i, offset := range offsets {
					p[i] += offset
				}
				return from.at(p)
			})
		}),
	}
}

func (l *Lowering) broadcast(op vector.BroadcastOp) bool {
	if _, ok := op.Source().Type().(*types.Vector); !ok {
		row := l.splat(rowType(l.resultType()), l.r.Value(op.Source()))
		return l.replaceRows(slices.Repeat([]*ir.Value{row}, numRows(op.Vector().Type())))
	}
	from := l.gridOf(op.Source())
	return l.rearrange(func(p []int64) origin {
		p = p[len(p)-len(from.shape):]
		for i, size := range from.shape {
			p[i] %= size
		}
		return from.at(p)
	})
}

func (l *Lowering) shuffleOp(op vector.ShuffleOp) bool {
	first, second, mask, n := l.gridOf(op.V1()), l.gridOf(op.V2()), op.Mask(), int64(1)
	if len(first.shape) > 0 {
		n = first.shape[0]
	}
	return l.rearrange(func(p []int64) origin {
		switch p[0] = mask[p[0]]; {
		case p[0] < 0:
			return origin{}
		case p[0] < n:
			return first.at(p)
		}
		p[0] -= n
		return second.at(p)
	})
}

func (l *Lowering) insertSlice(op vector.InsertStridedSliceOp) bool {
	part, whole, offsets := l.gridOf(op.ValueToStore()), l.gridOf(op.Dest()), op.Offsets()
	part.shape = append(slices.Repeat([]int64{1}, len(whole.shape)-len(part.shape)), part.shape...)
	q := make([]int64, len(offsets))
	return l.rearrange(func(p []int64) origin {
		for i, offset := range offsets {
			if q[i] = p[i] - offset; q[i] < 0 || q[i] >= part.shape[i] {
				return whole.at(p)
			}
		}
		return part.at(q)
	})
}

func (l *Lowering) interleave(op vector.InterleaveOp) bool {
	t := vectorType(op.Result())
	if t.IsScalable() {
		return l.byRows(func(t ir.Type, x []*ir.Value) *ir.Value { return llvm.IntrVectorInterleave2(l.b, t, x[0], x[1]) })
	}
	halves, shape := [2]grid{l.gridOf(op.Lhs()), l.gridOf(op.Rhs())}, t.Shape()
	return l.rearrange(func(p []int64) origin {
		n := numberOf(p, shape)
		return halves[n%2].nth(n / 2)
	})
}

func (l *Lowering) deinterleave(op vector.DeinterleaveOp) bool {
	t := vectorType(op.Res1())
	if t.IsScalable() {
		half := func(i int64) rowFunc {
			return func(t ir.Type, x []*ir.Value) *ir.Value {
				return l.member(llvm.IntrVectorDeinterleave2(l.b, llvm.StructTypeOf(l.ctx, t, t), x[0]), i)
			}
		}
		return l.byRows(half(0), half(1))
	}
	from, shape := l.gridOf(op.Source()), t.Shape()
	half := func(i int64) *ir.Value {
		return l.arrange(t, func(p []int64) origin { return from.nth(2*numberOf(p, shape) + i) })
	}
	return l.replace(half(0), half(1))
}
