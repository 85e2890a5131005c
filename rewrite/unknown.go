package rewrite

import "github.com/gomlir/gomlir/ir"

// patternReach is how many ops back from its own a fold or a pattern is taken to look.
const patternReach = 3

// nearUnknown reports whether op has unknown properties, or a fold or pattern of op
// might rely on the meaning of an op that has: one that ends a block of its regions or
// a successor, that branches to its block, or that its operands come from.
func nearUnknown(op *ir.Operation) bool {
	ends := func(b *ir.Block) bool { return b.Last() != nil && b.Last().HasUnknownProperties() }
	found := comesFromUnknown(op, patternReach)
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			found = found || ends(b)
		}
	}
	for _, b := range op.Successors() {
		found = found || ends(b)
	}
	if op.NumSuccessors() > 0 {
		for b := range op.Block().Predecessors() {
			found = found || ends(b)
		}
	}
	return found
}

// comesFromUnknown looks at op, and at those that its operands come from. Beyond the
// first step it follows only ops of few operands, as patterns do.
func comesFromUnknown(op *ir.Operation, steps int) bool {
	const few = 4
	found := op.HasUnknownProperties()
	if steps == 0 || steps < patternReach && op.NumOperands() > few {
		return found
	}
	for i := 0; i < op.NumOperands() && !found; i++ {
		from := op.Operand(i).DefiningOp()
		found = from != nil && comesFromUnknown(from, steps-1)
	}
	return found
}
