package reshape

import (
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

// maxSplatRank limits the sizes that a splat stands for. Each is spelled out in a
// type or in custom syntax, so a line could otherwise take gigabytes.
const maxSplatRank = 1 << 12

// VerifySizes checks a constant of op that gives the sizes of a shape.
func VerifySizes(op *ir.Operation, sizes *attr.Dense) error {
	if sizes.IsSplat() && sizes.Len() > maxSplatRank {
		return op.Errorf("expected a shape of at most %d equal sizes, found %v", maxSplatRank, sizes)
	}
	return nil
}
