package dataflow

import (
	"slices"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// Liveness tells where values are live: where some path leads on to a use. A use within
// an op's regions counts, outside them, as a use by that op. A value from outside a region
// is taken to be live throughout it if the op uses it and may run the region again.
//
// It works out each value when first asked, in time proportional to the blocks in which
// that is live. It is for one goroutine, and is out of date once the IR changes.
type Liveness struct{ ranges map[*ir.Value]*liveRange }

type liveRange struct {
	in, out map[*ir.Block]bool
	last    map[*ir.Block]*ir.Operation // that uses the value, in each block
}

// NewLiveness returns a Liveness for any IR.
func NewLiveness() *Liveness { return &Liveness{make(map[*ir.Value]*liveRange)} }

// LiveIn reports whether v is live at the start of b, which does not define it.
func (l *Liveness) LiveIn(v *ir.Value, b *ir.Block) bool {
	return l.rangeOf(v).in[b] || l.LiveOut(v, b) && b != v.Block()
}

// LiveOut reports whether v is live at the end of b.
func (l *Liveness) LiveOut(v *ir.Value, b *ir.Block) bool {
	r := l.rangeOf(v)
	if r.out[b] {
		return true
	}
	if b.Region() == v.Block().Region() || b.Parent() == nil || b.Parent().Block() == nil {
		return false
	}
	holder := b.Parent()
	return r.repeats(holder) || l.LiveAfter(v, holder)
}

// LiveAfter reports whether v, which must be defined by then, is live just after op.
func (l *Liveness) LiveAfter(v *ir.Value, op *ir.Operation) bool {
	last := l.rangeOf(v).last[op.Block()]
	return last != nil && op.IsBefore(last) || l.LiveOut(v, op.Block())
}

// repeats reports whether the value is used in a region of op that may follow another.
func (r *liveRange) repeats(op *ir.Operation) bool {
	paths, known := define.Paths(op)
	for _, region := range op.Regions() {
		follows := !known || slices.ContainsFunc(paths, func(p define.Path) bool { return p.From != nil && p.To == region })
		if follows && r.in[region.Entry()] {
			return true
		}
	}
	return false
}

func (l *Liveness) rangeOf(v *ir.Value) *liveRange {
	if r := l.ranges[v]; r != nil {
		return r
	}
	r := &liveRange{make(map[*ir.Block]bool), make(map[*ir.Block]bool), make(map[*ir.Block]*ir.Operation)}
	l.ranges[v] = r
	var pending []*ir.Block
	for use := range v.Uses() {
		for op := use.Owner(); op != nil && op.Block() != nil; op = op.Parent() {
			b := op.Block()
			if last := r.last[b]; last == nil || last.IsBefore(op) {
				r.last[b] = op
			}
			if pending = append(pending, b); b.Region() == v.Block().Region() {
				break
			}
		}
	}
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; b != v.Block() && !r.in[b] {
			r.in[b] = true
			for before := range b.Predecessors() {
				r.out[before], pending = true, append(pending, before)
			}
		}
	}
	return r
}
