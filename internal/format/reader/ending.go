package reader

import (
	"hash/maphash"
	"strings"

	"github.com/gomlir/gomlir/ir"
)

// An ending is what follows the operands and successors of a generic op that has no
// regions: its properties, attributes and signature. A program repeats a few of them
// many times, so those that stand on one short line are parsed twice and then recalled.
type ending struct {
	hash   uint64
	text   string
	model  *ir.Operation // in no block; nil until the text has been met again
	inputs []ir.Type
	cost   cost
}

const (
	maxEnding = 400 // bytes
	// minRepetitive is the size of source from which remembering pays.
	minRepetitive = 16 << 10
)

type endings struct {
	seed  maphash.Seed
	slots [2048]ending
}

// nextEnding returns what may be the ending that comes next, and its place in the
// table, or nil. The text is the rest of the line, less any location.
func (p *Parser) nextEnding(k *opKind) (e *ending, text string, again bool) {
	if len(p.src) < minRepetitive {
		return nil, "", false
	}
	text, _, ok := strings.Cut(p.src[p.start:min(p.start+maxEnding, len(p.src))], "\n")
	if text = strings.TrimSuffix(text, "\r"); !ok || strings.HasSuffix(text, "{") {
		return nil, "", false
	}
	if strings.HasSuffix(text, ")") {
		text, _, _ = strings.Cut(text, " loc(")
	}
	if p.endings == nil {
		p.endings = &endings{seed: maphash.MakeSeed()}
	}
	hash := maphash.String(p.endings.seed, text) + k.salt
	e = &p.endings.slots[hash%uint64(len(p.endings.slots))]
	again, e.hash = e.hash == hash, hash
	return e, text, again
}

// remember keeps the ending of an op that has just been read.
func (e *ending) remember(text string, op *ir.Operation, inputs []ir.Type, c cost) {
	e.text, e.inputs, e.cost = text, append(e.inputs[:0], inputs...), c
	e.model = ir.NewBuilder(op.Context()).Create(op.OpName(), ir.Parts{Results: op.ResultTypes()})
	e.model.CopyAttributes(op)
}
