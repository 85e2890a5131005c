package reader

import (
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gomlir/gomlir/ir"
)

// A long list of functions is read ahead, in pieces, on as many goroutines as there
// are processors. Where a piece begins is a guess from the layout. Its ops are taken
// only if the parser arrives at that very place, and if they have nothing to do with
// the text around them. All else, and so every error and warning, is read in turn:
// the result never depends on a guess.
const (
	pieceBytes = 64 << 10
	minPieces  = 8
	// aheadDepths is how many of the outermost levels of regions may be read ahead.
	aheadDepths = 3
)

// A piece is a stretch of the source that is likely to be whole ops.
type piece struct {
	from, to int
	sight    int // how much of the source may be looked at

	done     chan struct{}
	ops      *ir.Block // nil if they cannot be taken
	end      int       // of the last op
	cost     cost
	lateLocs []lateLoc
}

// cut divides the rest of the source after lines that close a region, and that are
// indented as the present one is.
func (p *Parser) cut() []piece {
	line := p.src[strings.LastIndexByte(p.src[:p.start], '\n')+1 : p.start]
	closing := "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))] + "}"
	starts := []int{p.start}
	for at := p.start + pieceBytes; at < len(p.src); {
		brace := strings.IndexByte(p.src[at:], '}')
		if brace < 0 {
			break
		}
		if at += brace + 1; !strings.HasSuffix(p.src[:at], closing) {
			continue
		}
		length := strings.IndexByte(p.src[at:], '\n')
		if length < 0 {
			break
		}
		starts = append(starts, at+length+1)
		at += length + 1 + pieceBytes
	}
	pieces := make([]piece, len(starts))
	starts = append(starts, len(p.src), len(p.src))
	for i := range pieces {
		pieces[i] = piece{from: starts[i], to: starts[i+1], sight: starts[i+2], done: make(chan struct{})}
	}
	return pieces
}

// atLoneOp reports whether an op comes next that names no results, and that no
// name of a value can tie to what has been read.
func (p *Parser) atLoneOp() bool {
	return (p.kind == word || p.kind == quoted) && len(p.values.defined)+len(p.values.forward) == 0
}

// readAhead reads any number of the ops that come next. It tries once at each depth.
func (p *Parser) readAhead() {
	if p.depth < p.aheadFrom || p.depth >= aheadDepths || len(p.src)-p.start < minPieces*pieceBytes {
		return
	}
	p.aheadFrom = p.depth + 1
	if workers := runtime.GOMAXPROCS(0); workers > 1 && p.atLoneOp() {
		if pieces := p.cut(); len(pieces) >= minPieces {
			p.aheadFrom = aheadDepths
			p.readPieces(pieces, workers)
		}
	}
}

func (p *Parser) readPieces(pieces []piece, workers int) {
	var next atomic.Int64
	var group sync.WaitGroup
	defer group.Wait()
	defer next.Store(int64(len(pieces)))
	origin := p.fork()
	for range workers {
		group.Go(func() {
			scout := origin.fork()
			for i := int(next.Add(1)) - 1; i < len(pieces); i = int(next.Add(1)) - 1 {
				if !scout.readPiece(&pieces[i]) {
					lines := scout.lines
					scout = origin.fork()
					scout.lines = lines
				}
				close(pieces[i].done)
			}
		})
	}
	for i := range pieces {
		piece := &pieces[i]
		for p.start < piece.from && p.atLoneOp() {
			p.operation()
		}
		if !p.atLoneOp() {
			return
		}
		if p.prevEnd <= piece.from {
			<-piece.done
			p.adopt(piece)
		}
	}
}

// fork returns a Parser for the ops of the block that p is in. They share the
// aliases, of which p must define no more while it is in use.
func (p *Parser) fork() *Parser {
	config := p.config
	config.Warn = nil
	return &Parser{
		lines: p.lines, config: config, ctx: p.ctx, file: p.file, depth: p.depth, aliases: p.aliases,
		builder: ir.NewBuilder(p.ctx), current: p.current, defaultDialect: p.defaultDialect, byteBooleans: p.byteBooleans,
		aheadFrom: aheadDepths, scouting: true,
	}
}

// readPiece reports whether the piece's ops can be taken. If not, p is of no more use.
func (p *Parser) readPiece(piece *piece) bool {
	ops := ir.NewBlock()
	p.src, p.cost, p.lateLocs = p.lines.src[:piece.sight], cost{}, nil
	err := catch(func() {
		p.builder.Within(ops, func() {
			for p.seek(piece.from); p.start < piece.to && p.atLoneOp(); {
				p.operation()
			}
		})
	})
	ties := len(p.values.defined) + len(p.values.forward) + len(p.labels.all) + len(p.distinct) + len(p.resources)
	if err != nil || ties+p.warnings > 0 || p.prevEnd > piece.to {
		return false
	}
	piece.ops, piece.end, piece.cost, piece.lateLocs = ops, p.prevEnd, p.cost, p.lateLocs
	return true
}

// adopt takes the ops of a piece that begins here, if it can.
func (p *Parser) adopt(piece *piece) {
	if piece.ops == nil || piece.ops.First() == nil || piece.cost.bytes > p.config.MaxExpansion-p.cost.bytes {
		return
	}
	for op := range piece.ops.Ops() {
		p.builder.Insert(op)
	}
	p.cost = cost{max(p.cost.depth, piece.cost.depth), p.cost.bytes + piece.cost.bytes}
	p.lateLocs = append(p.lateLocs, piece.lateLocs...)
	p.seek(piece.end)
}
