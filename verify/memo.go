package verify

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// A memo remembers the fingerprints of recent valid ops. A program has few of them,
// and most of an op's rules need not be checked for one a second time.
type memo struct {
	seen    int // ops, of which there must be enough to pay for the entries
	entries []memoEntry
}

type memoEntry struct {
	print ir.Fingerprint
	rest  func(*ir.Operation, *symbol.Tables) error // the rules that must still be checked, or nil
}

// A memoizable is a definition that can tell its rules apart.
type memoizable interface {
	BeyondFingerprint() func(*ir.Operation, *symbol.Tables) error
}

// entryFor returns the place for a fingerprint, or nil.
func (m *memo) entryFor(p *ir.Fingerprint) *memoEntry {
	switch m.seen++; {
	case m.seen < 64:
		return nil
	case m.seen == 64, m.seen == 512, m.seen == 4096:
		m.entries = make([]memoEntry, 2*m.seen)
	}
	return &m.entries[p.Hash()&uint32(len(m.entries)-1)]
}

// fingerprinted is op for one that has a fingerprint.
func (v *verifier) fingerprinted(op *ir.Operation, p *ir.Fingerprint) {
	e := v.memo.entryFor(p)
	if e != nil && e.print == *p && (!op.Has(ir.Terminator) || op.Next() == nil) {
		if e.rest != nil {
			v.passes(op, e.rest(op, &v.tables))
		}
		return
	}
	errs, users := len(v.errs), len(v.users)
	if v.op(op); e == nil || v.faulty || len(v.errs) > errs || len(v.users) > users {
		return
	}
	if d, ok := op.Definition().(memoizable); ok && !op.Has(ir.Symbol) {
		*e = memoEntry{*p, d.BeyondFingerprint()}
	}
}
