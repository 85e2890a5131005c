package verify

import (
	"iter"

	"github.com/gomlir/gomlir/ir"
)

// A grouping says which ops reportOrder takes together.
type grouping bool

const (
	byRegion grouping = false // those of one region
	byOp     grouping = true  // those of all the regions of one op
)

// reportOrder iterates over the ops within regions, in the order in which mlir-opt
// reports faults of isolation, dominance and uses of symbols: first the ops of one
// group, then the groups within those, from the last to the first. It does not
// enter ops that have the trait stop.
//
// Faults are found in one pass from top to bottom, so this runs only to sort them.
func reportOrder(regions []*ir.Region, stop ir.Trait, group grouping) iter.Seq[*ir.Operation] {
	return func(yield func(*ir.Operation) bool) {
		for stack := [][]*ir.Region{regions}; len(stack) > 0; {
			current := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if last := len(current) - 1; group == byRegion && last > 0 {
				stack, current = append(stack, current[:last]), current[last:]
			}
			for _, r := range current {
				for b := range r.Blocks() {
					for op := range b.Ops() {
						if !yield(op) {
							return
						}
						if op.NumRegions() > 0 && !op.Has(stop) {
							stack = append(stack, op.Regions())
						}
					}
				}
			}
		}
	}
}
