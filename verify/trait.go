package verify

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

// checkTraits checks what the definition of a registered op may rely on.
func checkTraits(op *ir.Operation) error {
	if op.Has(ir.Terminator) {
		if op.Block() == nil {
			return op.Errorf("a terminator must be the last op of a block, but this one is in no block")
		}
		if op.Next() != nil {
			return notLast(op, "a terminator")
		}
	}
	if op.NumSuccessors() > 0 {
		if err := checkSuccessors(op); err != nil {
			return err
		}
	}
	if op.Has(ir.SingleBlock) || op.Has(ir.GraphRegions) {
		if err := checkSingleBlocks(op); err != nil {
			return err
		}
	}
	if op.Has(ir.SymbolTable) {
		if err := checkTable(op); err != nil {
			return err
		}
	}
	if op.Has(ir.Symbol) {
		return symbol.Check(op)
	}
	return nil
}

func checkSingleBlocks(op *ir.Operation) error {
	for i := range op.NumRegions() {
		switch r := op.Region(i); {
		case r.Empty():
		case !r.HasOneBlock():
			return op.Errorf("expected at most one block in region %d, found %d", i, countBlocks(r))
		case r.Entry().First() == nil && op.Has(ir.SingleBlock) && !op.Has(ir.NoTerminator):
			return op.Errorf("expected a terminator in region %d, found an empty block", i)
		}
	}
	return nil
}

func countBlocks(r *ir.Region) int {
	n := 0
	for range r.Blocks() {
		n++
	}
	return n
}
