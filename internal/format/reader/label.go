package reader

import (
	"strings"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A label is the name of a block in the region being read.
type label struct {
	name    string
	block   *ir.Block
	pos     Pos // of the first mention
	defined bool
}

// A labelTable holds the labels of the regions being read. Printed IR numbers its
// blocks, so most are found with no hashing.
type labelTable struct {
	all      []label
	numbered []int32 // for each ^bbN, its place in all, from 1
	labelScope
}

// A labelScope is the part of a labelTable that belongs to the innermost region.
type labelScope struct {
	first, firstNumbered int
	named                map[string]int32
}

// label reads the name of a block. The result is good until the next is read.
func (p *Parser) label() *label {
	t, pos := &p.labels, p.Pos()
	name := p.take('^', "a block's name, such as ^bb1")
	if i := t.named[name]; i > 0 {
		return &t.all[i-1]
	}
	at := -1
	if digits, ok := strings.CutPrefix(name, "^bb"); ok {
		if n := smallNumber(digits); n >= 0 && n <= 64+2*(len(t.all)-t.first) {
			at = t.firstNumbered + n
		}
	}
	if at >= len(t.numbered) {
		t.numbered = append(t.numbered, make([]int32, at+1-len(t.numbered))...)
	} else if at >= 0 && t.numbered[at] > 0 {
		return &t.all[t.numbered[at]-1]
	}
	if t.all = append(core.Room(t.all), label{name: name, block: ir.NewBlock(), pos: pos}); at >= 0 {
		t.numbered[at] = int32(len(t.all))
	} else {
		set(&t.named, name, int32(len(t.all)))
	}
	return &t.all[len(t.all)-1]
}

// labelled calls read with no labels in scope, and checks that it defines all that it names.
func (p *Parser) labelled(read func()) {
	t := &p.labels
	outer := t.labelScope
	t.labelScope = labelScope{first: len(t.all), firstNumbered: len(t.numbered)}
	read()
	p.mustHaveDefinedLabels()
	t.all, t.numbered, t.labelScope = t.all[:t.first], t.numbered[:t.firstNumbered], outer
}

func (p *Parser) mustHaveDefinedLabels() {
	for _, l := range p.labels.all[p.labels.first:] {
		if !l.defined {
			p.Failf(l.pos, "the block %s is not defined in this region", shorten(l.name))
		}
	}
}

// AtSuccessor reports whether the name of a block comes next.
func (p *Parser) AtSuccessor() bool { return p.kind == '^' }

// Successor reads the name of a block, which may be defined later.
func (p *Parser) Successor() *ir.Block { return p.label().block }
