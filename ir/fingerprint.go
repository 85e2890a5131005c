package ir

// A Fingerprint stands for an op's kind, its properties, and the types of its operands
// and results. Two ops of one Context have equal Fingerprints just if they agree in all
// of those, so it is the key under which to remember what follows from them.
type Fingerprint struct {
	words [8]uint32
}

// Take makes p the Fingerprint of op, and reports whether op has one. Most ops have, but
// none with regions, successors or discardable attributes, or with many or large parts.
func (p *Fingerprint) Take(op *Operation) bool {
	defaults, s := op.OpName().defaults, op.cell.Slab()
	results, operands := int(op.numResults), int(op.numOperands)
	n := 2 + results + operands
	if !op.rest.IsNil() || !op.named.IsNil() || n > len(p.words) {
		return false
	}
	*p = Fingerprint{}
	for i := range results {
		typ := op.inlineResult(i).typ
		if p.words[2+i] = typ.Bits(); typ.IsHeld() {
			return false
		}
	}
	for i := range operands {
		typ := op.inlineUse(i).value.Get(s).typ
		if p.words[2+results+i] = typ.Bits(); typ.IsHeld() {
			return false
		}
	}
	const countBits = 6
	present := uint32(results<<(countBits/2) | operands) // and then a bit for each property
	for i := range defaults {
		if value := *op.property(i); !value.IsZero() {
			if n == len(p.words) || countBits+i >= 32 || value.IsHeld() {
				return false
			}
			p.words[n], present, n = value.Bits(), present|1<<(countBits+i), n+1
		}
	}
	p.words[0], p.words[1] = op.kind.Bits(), present
	return true
}

// Hash returns a number that equal Fingerprints share, and few others.
func (p *Fingerprint) Hash() uint32 {
	w := &p.words
	sum := w[0] + 31*w[2] + 1021*w[3] + 8191*w[4] + 65521*w[5] + 524287*w[6] + 4194301*w[7]
	return uint32(uint64(sum) * 0x9E3779B97F4A7C15 >> 32)
}
