package mlirbc

import (
	"slices"

	"github.com/gomlir/gomlir/ir"
)

// The uses of a value are taken to be listed last first, in the order of the ops
// in the file. Where they are not, the op or block that defines the value gives
// the position of each.

// A useOrder is such positions, read but not yet applied.
type useOrder struct {
	at        int // in the file
	index     int // of the value, among those defined with it
	value     *ir.Value
	positions []uint64
	// pairs tells that each position is followed by the one that the use would
	// otherwise have, and that uses which keep theirs are left out.
	pairs bool
}

// useOrders reads the orders of some of n values that are defined together.
func (r *reader) useOrders(n int) {
	count := 1
	if n != 1 {
		count = r.Count()
	}
	for range count {
		o := useOrder{at: r.pos}
		if n != 1 {
			o.index = r.index(n, "values")
		}
		var size uint64
		size, o.pairs = r.flagged(true)
		o.positions = make([]uint64, r.count(size))
		for i := range o.positions {
			o.positions[i] = r.Uint()
		}
		r.orders = append(r.orders, o)
	}
}

// bindOrders gives their values to the orders from the first on.
func (r *reader) bindOrders(first int, value func(int) *ir.Value) {
	orders := r.orders[first:]
	slices.SortFunc(orders, func(a, b useOrder) int { return a.index - b.index })
	for i := range orders {
		if i > 0 && orders[i].index == orders[i-1].index {
			r.failAt(orders[i].at, "found two orders for the uses of one value")
		}
		orders[i].value = value(orders[i].index)
	}
}

// applyOrders applies and forgets the orders from the first on.
func (r *reader) applyOrders(first int) {
	for _, o := range r.orders[first:] {
		arranged, ok := o.arrange(slices.Collect(o.value.Uses()))
		if !ok {
			r.failAt(o.at, "expected a position for each use of %v", o.value)
		}
		for _, use := range slices.Backward(arranged) { // a use that is set goes to the front
			use.Set(r.placeholder)
			use.Set(o.value)
		}
	}
	r.orders = r.orders[:first]
}

func (o *useOrder) arrange(uses []*ir.Use) ([]*ir.Use, bool) {
	n, positions := uint64(len(uses)), o.positions
	if o.pairs {
		positions = make([]uint64, n)
		for i := range positions {
			positions[i] = uint64(i)
		}
		for pair := range slices.Chunk(o.positions, 2) {
			if len(pair) < 2 || pair[1] >= n {
				return nil, false
			}
			positions[pair[1]] = pair[0]
		}
	}
	arranged := make([]*ir.Use, n)
	for i, position := range positions {
		if i >= len(uses) || position >= n || arranged[position] != nil {
			return nil, false
		}
		arranged[position] = uses[i]
	}
	return arranged, len(positions) == len(uses)
}

// An orderWriter notes the uses of values as they are written. Once a region is
// done, it splices in the orders of the values whose uses were not so listed.
type orderWriter struct {
	uses        chunked[writtenUse]
	definitions chunked[definition]
}

type writtenUse struct {
	use      *ir.Use
	previous int32 // one more than the place of the same value's use before, or 0
}

// A definition is some values that an op or a block defines together.
type definition struct {
	first, count int32 // in values
	maskAt, at   int   // where the flag for their orders goes, and those
}

func isShared(v *ir.Value) bool { return v.HasUses() && !v.HasOneUse() }

func (w *writer) noteDefinition(first *ir.Value, count, maskAt int) {
	if w.version >= useOrders {
		place, _ := w.placeOf(first)
		w.definitions.add(definition{int32(place), int32(count), maskAt, len(w.ops.bytes)})
	}
}

func (w *writer) noteUse(use *ir.Use, v *numbered) {
	w.uses.add(writtenUse{use, v.lastUse})
	v.lastUse = int32(w.uses.size)
}

// spliceOrders deals with the definitions from the first on, and forgets them.
func (w *writer) spliceOrders(first int) {
	for next := first; next < w.definitions.size; next++ {
		var orders buffer
		d, count := w.definitions.at(next), 0
		for i := range int(d.count) {
			v := *w.values.at(int(d.first) + i)
			if v.lastUse == 0 || w.inOrder(v) {
				continue
			}
			if count++; d.count != 1 {
				orders.number(i)
			}
			positions := w.positions(v)
			orders.Uint(flagged(len(positions), false))
			for _, position := range positions {
				orders.number(position)
			}
		}
		if count > 0 {
			if w.ops.bytes[d.maskAt] |= hasUseOrders; d.count != 1 {
				w.ops.splice(d.at, string(appendUint(nil, uint64(count))))
			}
			w.ops.splice(d.at, string(orders.bytes))
		}
	}
	w.definitions.size = first
}

func (w *writer) inOrder(v numbered) bool {
	next := v.lastUse
	for use := range v.value.Uses() {
		if next == 0 {
			break
		}
		if w.uses.at(int(next)-1).use != use {
			return false
		}
		next = w.uses.at(int(next) - 1).previous
	}
	return true
}

// positions returns where each use that was written is among those of v, for the last first.
func (w *writer) positions(v numbered) []int {
	written := make(map[*ir.Use]int)
	for next := v.lastUse; next != 0; next = w.uses.at(int(next) - 1).previous {
		written[w.uses.at(int(next)-1).use] = len(written)
	}
	positions, next := make([]int, len(written)), 0
	for use := range v.value.Uses() {
		if i, ok := written[use]; ok { // an op outside the file may use v too
			positions[i] = next
			next++
		}
	}
	return positions
}
