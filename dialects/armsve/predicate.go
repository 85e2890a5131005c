package armsve

import (
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// svboolLanes is the size of a whole predicate register, in the least of machines.
const svboolLanes = 16

func deriveConvertFromSvboolSource(t ir.Type) ir.Type {
	v, ok := t.(*types.Vector)
	if !ok || v.Rank() == 0 {
		return nil
	}
	return types.ScalableVectorOf(v.Element(), append(v.Shape()[:v.Rank()-1], svboolLanes), v.ScalableDims())
}
