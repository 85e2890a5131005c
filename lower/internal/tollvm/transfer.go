package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/convert"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A tile is the part of a memref that a vector is read from or written to. What lies out of
// bounds is masked off, so no access needs a branch.
type tile struct {
	view
	corner []amount
	t      *types.Vector // with its dimensions in the memref's order, and then those of an element that is a vector
	axes   []axis        // for each of those but the element's
	mask   []*ir.Value   // the rows of one with t's shape, or none
}

// An axis is a dimension of a memref that a tile extends along.
type axis struct {
	dim     int
	checked bool // the tile may pass its end
}

// minorTile returns the tile that lies in bounds along the last dimensions of base.
func (l *Lowering) minorTile(base *ir.Value, indices []*ir.Value, t *types.Vector, mask *ir.Value) tile {
	x := tile{view: l.viewOf(base), corner: l.amounts(indices), t: t, mask: l.rows(mask)}
	rank := t.Rank()
	if element, ok := types.ElementOf(base.Type()).(*types.Vector); ok {
		rank -= element.Rank()
	}
	if rank > len(indices) { // its first dimensions are of size 1, or it runs on past a scalar
		x.corner = append(slices.Repeat([]amount{known(0)}, rank-len(indices)), x.corner...)
		x.strides = append(slices.Repeat([]amount{known(1)}, rank-len(indices)), x.strides...)
	}
	for dim := len(x.corner) - rank; dim < len(x.corner); dim++ {
		x.axes = append(x.axes, axis{dim: dim})
	}
	return x
}

// mappedTile returns the tile of a transfer of a vector of type t, and for each of the tile's
// dimensions that of the vector. It leaves out those that are broadcast.
func (l *Lowering) mappedTile(base *ir.Value, indices []*ir.Value, t *types.Vector, mask *ir.Value, m *affinemap.Map, inBounds []bool) (x tile, order []int) {
	x = tile{view: l.viewOf(base), corner: l.amounts(indices), mask: l.rows(mask)}
	for dim := range indices {
		if i := slices.Index(m.Results(), affinemap.Dim(l.ctx, dim)); i >= 0 {
			x.axes, order = append(x.axes, axis{dim, !inBounds[i]}), append(order, i)
		}
	}
	for i := m.NumResults(); i < t.Rank(); i++ {
		order = append(order, i)
	}
	shape, scalable := make([]int64, len(order)), make([]bool, len(order))
	for j, i := range order {
		shape[j], scalable[j] = t.Dim(i), t.IsScalableDim(i)
	}
	x.t = types.ScalableVectorOf(t.Element(), shape, scalable)
	return x, order
}

// An access is where one row of a tile lies.
type access struct {
	address *ir.Value // of the first element, or a row of the address of each
	mask    *ir.Value // nil if all are touched
	each    bool      // address is a row
}

// rowAccess returns the access to the n'th row of x, which has the type row.
func (l *Lowering) rowAccess(x *tile, n int, row *types.Vector) access {
	var a access
	if x.mask != nil {
		a.mask = x.mask[n]
	}
	also := func(mask *ir.Value) {
		if a.mask != nil {
			mask = llvm.And(l.b, a.mask, mask)
		}
		a.mask = mask
	}
	position, indices := append(positionOf(int64(n), outerShape(x.t)), 0), slices.Clone(x.corner)
	_, ofVectors := rowType(x.element).(*types.Vector)
	stride := known(1)
	for i, axis := range x.axes {
		first := l.add(indices[axis.dim], known(position[i]))
		along, extent := i == x.t.Rank()-1 && !ofVectors, int64(1)
		if indices[axis.dim] = first; along {
			stride, extent = x.strides[axis.dim], lanes(row)
		}
		if !axis.checked {
			continue
		}
		switch size := x.sizes[axis.dim]; {
		case first.value == nil && size.value == nil && first.n >= 0 && first.n <= size.n-extent && !row.IsScalable():
		case along:
			also(llvm.ICmp(l.b, llvm.ICmpUlt, llvm.Add(l.b, l.step(row), l.splat(row, l.value(first))), l.splat(row, l.value(size))))
		default:
			also(l.splat(row, l.compare(llvm.ICmpUlt, first, size)))
		}
	}
	a.address = l.address(x.view, indices, llvm.GEPNoWrapNone)
	switch {
	case ofVectors:
		if within := int64(n) % int64(arrayLength(x.element)); within > 0 {
			a.address = l.advance(a.address, row, l.value(known(within)), llvm.GEPNoWrapNone)
		}
	case !packs(row) || !stride.is(1) && (lanes(row) > 1 || row.IsScalable()):
		a.address, a.each = l.advance(a.address, x.element, llvm.Mul(l.b, l.step(row), l.splat(row, l.value(stride))), llvm.GEPNoWrapNone), true
	}
	return a
}

// arrayLength returns how many rows nested arrays hold.
func arrayLength(t ir.Type) uint64 {
	if array, ok := t.(*llvm.ArrayType); ok {
		return array.NumElements() * arrayLength(array.Element())
	}
	return 1
}

func (l *Lowering) maskOrAll(a access, row ir.Type) *ir.Value {
	if a.mask != nil {
		return a.mask
	}
	return l.constant(types.WithElement(row, types.I1(l.ctx)), 1)
}

// read returns a row, in which the lanes that are masked off are those of otherwise.
func (l *Lowering) read(a access, row *types.Vector, otherwise *ir.Value) *ir.Value {
	alignment := int32(l.alignment(row.Element()))
	switch {
	case a.each && a.mask == nil:
		return llvm.IntrMaskedGather(l.b, row, a.address, l.maskOrAll(a, row), nil, int32(alignmentOf(row)))
	case a.each:
		return llvm.IntrMaskedGather(l.b, row, a.address, a.mask, []*ir.Value{otherwise}, int32(alignmentOf(row)))
	case a.mask != nil:
		return llvm.BuildIntrMaskedLoad(l.b).Res(row).Data(a.address).Mask(a.mask).Alignment(alignment).PassThru(otherwise).Build().Res()
	}
	return l.load(row, a.address)
}

func (l *Lowering) write(a access, v *ir.Value) {
	switch {
	case a.each:
		llvm.IntrMaskedScatter(l.b, v, a.address, l.maskOrAll(a, v.Type()), int32(alignmentOf(v.Type())))
	case a.mask != nil:
		llvm.IntrMaskedStore(l.b, v, a.address, a.mask, int32(l.alignment(vectorType(v).Element())))
	default:
		l.store(v, a.address)
	}
}

// readTile returns the rows of x. Those of otherwise are repeated as need be.
func (l *Lowering) readTile(x tile, otherwise []*ir.Value) []*ir.Value {
	row, rows := rowType(l.r.Type(x.t)).(*types.Vector), make([]*ir.Value, numRows(x.t))
	for n := range rows {
		var padding *ir.Value
		if otherwise != nil {
			padding = otherwise[n%len(otherwise)]
		}
		rows[n] = l.read(l.rowAccess(&x, n, row), row, padding)
	}
	return rows
}

// writeTile lowers an op that writes the rows to x.
func (l *Lowering) writeTile(x tile, rows []*ir.Value) bool {
	for n, v := range rows {
		l.write(l.rowAccess(&x, n, vectorType(v)), v)
	}
	return l.replace()
}

func (l *Lowering) transferPatterns() []convert.Pattern {
	return []convert.Pattern{
		on(l, l.transferRead), on(l, l.transferWrite),
		on(l, func(op vector.LoadOp) bool {
			return l.replaceRows(l.readTile(l.minorTile(op.Base(), op.Indices(), vectorType(op.Result()), nil), nil))
		}),
		on(l, func(op vector.StoreOp) bool {
			return l.writeTile(l.minorTile(op.Base(), op.Indices(), vectorType(op.ValueToStore()), nil), l.rows(op.ValueToStore()))
		}),
		on(l, func(op vector.MaskedLoadOp) bool {
			return l.replaceRows(l.readTile(l.minorTile(op.Base(), op.Indices(), vectorType(op.Result()), op.Mask()), l.rows(op.PassThru())))
		}),
		on(l, func(op vector.MaskedStoreOp) bool {
			return l.writeTile(l.minorTile(op.Base(), op.Indices(), vectorType(op.ValueToStore()), op.Mask()), l.rows(op.ValueToStore()))
		}),
		on(l, func(op vector.GatherOp) bool {
			rows := l.rows(op.PassThru())
			for n, a := range l.indexed(op.Base(), op.Offsets(), op.Indices(), op.Mask()) {
				rows[n] = l.read(a, vectorType(rows[n]), rows[n])
			}
			return l.replaceRows(rows)
		}),
		on(l, func(op vector.ScatterOp) bool {
			rows := l.rows(op.ValueToStore())
			for n, a := range l.indexed(op.Base(), op.Offsets(), op.Indices(), op.Mask()) {
				l.write(a, rows[n])
			}
			return l.replace()
		}),
		on(l, func(op vector.ExpandLoadOp) bool {
			address := l.compressed(op.Base(), op.Indices(), op.Mask())
			return address != nil && l.replace(llvm.IntrMaskedExpandload(l.b, l.resultType(), address, l.r.Value(op.Mask()), l.r.Value(op.PassThru())))
		}),
		on(l, func(op vector.CompressStoreOp) bool {
			address := l.compressed(op.Base(), op.Indices(), op.Mask())
			if address == nil {
				return false
			}
			llvm.IntrMaskedCompressstore(l.b, l.r.Value(op.ValueToStore()), address, l.r.Value(op.Mask()))
			return l.replace()
		}),
	}
}

// indexed returns the access to each row of a gather or a scatter.
func (l *Lowering) indexed(base *ir.Value, offsets []*ir.Value, indices, mask *ir.Value) (accesses []access) {
	w, masks := l.viewOf(base), l.rows(mask)
	address := l.address(w, l.amounts(offsets), llvm.GEPNoWrapNone)
	for n, row := range l.rows(indices) {
		integer, _ := vectorType(indices).Element().(*types.Integer)
		row = l.resize(types.WithElement(row.Type(), l.index), row, integer == nil || integer.Signedness() != types.Unsigned)
		if last := len(w.strides) - 1; last >= 0 && !w.strides[last].is(1) {
			row = llvm.Mul(l.b, row, l.splat(row.Type(), l.value(w.strides[last])))
		}
		accesses = append(accesses, access{l.advance(address, w.element, row, llvm.GEPNoWrapNone), masks[n], true})
	}
	return accesses
}

// compressed returns the address for an op that packs the lanes that its mask chooses, or declines.
func (l *Lowering) compressed(base *ir.Value, indices []*ir.Value, mask *ir.Value) *ir.Value {
	w := l.viewOf(base)
	if vectorType(mask).Rank() > 1 || len(w.strides) > 0 && !w.strides[len(w.strides)-1].is(1) {
		l.r.Decline("LLVM packs only one row, into elements that lie side by side")
		return nil
	}
	return l.address(w, l.amounts(indices), llvm.GEPNoWrapNone)
}

// inRows declines a tile that cannot be taken a row at a time.
func (l *Lowering) inRows(x tile, base *ir.Value) bool {
	if l.r.Type(x.t) == nil {
		return l.r.Decline("its scalable dimension is not the last in memory")
	}
	element := types.ElementOf(base.Type())
	if inner, ok := element.(*types.Vector); ok && (inner.Rank() == 0 || inner.Rank() > x.t.Rank() ||
		!slices.Equal(inner.Shape(), x.t.Shape()[len(x.axes):])) || types.ElementOf(element) != x.t.Element() {
		return l.r.Decline("the memref's elements are not those of the vector")
	}
	return true
}

func (l *Lowering) transferRead(op vector.TransferReadOp) bool {
	x, order := l.mappedTile(op.Base(), op.Indices(), vectorType(op.Vector()), op.Mask(), op.PermutationMap(), op.InBounds())
	if !l.inRows(x, op.Base()) {
		return false
	}
	padding := l.rows(op.Padding())
	if _, ok := op.Padding().Type().(*types.Vector); !ok {
		padding[0] = l.splat(rowType(l.r.Type(x.t)), padding[0])
	}
	from, q := grid{x.t.Shape(), l.readTile(x, padding)}, make([]int64, len(order))
	return l.rearrange(func(p []int64) origin {
		for j, i := range order {
			q[j] = p[i]
		}
		return from.at(q)
	})
}

func (l *Lowering) transferWrite(op vector.TransferWriteOp) bool {
	v := op.ValueToStore()
	x, order := l.mappedTile(op.Base(), op.Indices(), vectorType(v), op.Mask(), op.PermutationMap(), op.InBounds())
	if !l.inRows(x, op.Base()) {
		return false
	}
	if !slices.IsSorted(order) {
		permutation := make([]int64, len(order))
		for j, i := range order {
			permutation[j] = int64(i)
		}
		v = vector.Transpose(l.b, v, permutation)
	}
	return l.writeTile(x, l.rows(v))
}
