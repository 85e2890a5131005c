package rewrite

import (
	"github.com/gomlir/gomlir/internal/base/slab"
	"github.com/gomlir/gomlir/ir"
)

// A worklist is a stack that holds each op at most once. A nil one takes no notes.
//
// Which ops it holds is kept as a bit for each address. Ops lie side by side, so
// those bits are nearly always at hand, where a hash table would miss the cache.
type worklist struct {
	ops    []*ir.Operation // keeps alive each op whose bit is set
	pages  map[uintptr]*page
	recent [16]*page // by their numbers
}

const (
	pageBits = 16
	opBits   = 4 // no two ops are closer than this
)

type page struct {
	number uintptr
	bits   [1 << (pageBits - opBits) / 32]uint32
}

// bit returns where it is noted that op is listed.
func (w *worklist) bit(op *ir.Operation) (word *uint32, mask uint32) {
	address := slab.Address(op)
	number, i := address>>pageBits, address%(1<<pageBits)>>opBits
	p := w.recent[number%uintptr(len(w.recent))]
	if p == nil || p.number != number {
		p = w.page(number)
	}
	return &p.bits[i/32], 1 << (i % 32)
}

func (w *worklist) page(number uintptr) *page {
	p := w.pages[number]
	if p == nil {
		if p = (&page{number: number}); w.pages == nil {
			w.pages = make(map[uintptr]*page)
		}
		w.pages[number] = p
	}
	w.recent[number%uintptr(len(w.recent))] = p
	return p
}

func (w *worklist) add(op *ir.Operation) {
	if w == nil {
		return
	}
	if word, mask := w.bit(op); *word&mask == 0 {
		*word |= mask
		w.ops = append(w.ops, op)
	}
}

// take removes the newest op that has not been erased, and returns it or nil.
func (w *worklist) take() *ir.Operation {
	for len(w.ops) > 0 {
		last := len(w.ops) - 1
		op := w.ops[last]
		w.ops[last], w.ops = nil, w.ops[:last]
		word, mask := w.bit(op)
		if *word &^= mask; !op.Erased() {
			return op
		}
	}
	return nil
}

func (w *worklist) clear() {
	for len(w.ops) > 0 {
		w.take()
	}
}
