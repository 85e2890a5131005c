package toy

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/ir"
)

// Costed is an interface of the dialect's own: an op that knows what it takes to run.
type Costed interface{ Cost() int }

// Cost implements [Costed].
func (SquareOp) Cost() int { return 3 }

// CostOf adds up the costs of the ops within root, of whatever dialect.
func CostOf(root *ir.Operation) (total int) {
	for op := range root.Walk() {
		if costed, ok := define.As[Costed](op); ok {
			total += costed.Cost()
		}
	}
	return total
}
