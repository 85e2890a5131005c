package writer

import (
	"io"
	"maps"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/ir"
)

// A large region is written in pieces, on as many goroutines as there are processors.
const (
	opsInPiece     = 512
	minParallelOps = 8 * opsInPiece
	// maxPieceBytes bounds the text that is held. A piece with more, such as one with
	// weights, is left to the goroutine that can stream it.
	maxPieceBytes = 1 << 20
)

// A position is a place in a region: an op, or else the start of a block. The zero
// position is the end.
type position struct {
	block *ir.Block
	op    *ir.Operation
}

// A piece is a stretch of a region.
type piece struct {
	from, to position
	units    []unit // if the region is a list
	large    bool   // it has an op that is worth dividing in its turn
	done     chan *draft
}

// cut divides r into pieces of about the same number of ops.
func (p *Printer) cut(r *ir.Region) []piece {
	pieces, ops := []piece{{from: position{block: r.Entry()}}}, 0
	begin := func(at position) {
		pieces[len(pieces)-1].to = at
		pieces, ops = append(pieces, piece{from: at}), 0
	}
	for b := r.Entry(); b != nil; b = b.Next() {
		if ops >= opsInPiece {
			begin(position{block: b})
		}
		for op := b.First(); op != nil; op = op.Next() {
			size := p.names.size(op)
			if ops > 0 && ops+size > opsInPiece && op != b.Last() { // the last may be hidden
				begin(position{b, op})
			}
			if ops += size; size >= minParallelOps {
				pieces[len(pieces)-1].large = true
			}
		}
	}
	return pieces
}

// A draft is the text of a piece.
type draft struct {
	text  []byte
	whole bool
}

func (d *draft) Write(text []byte) (int, error) {
	if len(d.text)+len(text) > maxPieceBytes {
		return 0, io.ErrShortWrite
	}
	d.text = append(d.text, text...)
	return len(text), nil
}

// piece writes a piece, and first names its values if that has been left until now.
func (p *Printer) piece(part *piece, style RegionStyle) {
	if outer := p.names; part.units != nil && outer.whole != nil {
		if p.namer == nil {
			p.namer = newNamer(p.config)
			p.namer.whole = outer.whole
		}
		p.names = p.namer.units(part.units)
		defer func() { p.names = outer }()
	}
	p.stretch(part.from, part.to, style)
}

// inParallel writes the pieces of a region.
func (p *Printer) inParallel(pieces []piece, style RegionStyle) {
	workers := runtime.GOMAXPROCS(0)
	for i := range pieces {
		pieces[i].done = make(chan *draft, 1)
	}
	free := make(chan *draft, 4*workers) // taken before a piece is, so the next one due never waits
	for range cap(free) {
		free <- new(draft)
	}
	var next atomic.Int64
	var group sync.WaitGroup
	defer group.Wait()
	defer close(free)
	for range workers {
		helper := *p
		helper.w, helper.parallel, helper.shadows, helper.namer = p.w.Fork(), false, maps.Clone(p.shadows), nil
		group.Go(func() {
			for d := range free {
				i := int(next.Add(1)) - 1
				if i >= len(pieces) {
					return
				}
				if d.text, d.whole = d.text[:0], false; !pieces[i].large {
					helper.w.Redirect(d)
					helper.piece(&pieces[i], style)
					d.whole = helper.w.Flush() == nil
				}
				pieces[i].done <- d
			}
		})
	}
	for i := 0; i < len(pieces) && !p.w.Failed(); i++ {
		d := <-pieces[i].done
		if d.whole {
			p.w.Forward(d.text)
		} else {
			p.piece(&pieces[i], style)
		}
		free <- d
	}
}
