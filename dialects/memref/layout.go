package memref

import (
	"github.com/gomlir/gomlir/dialects/internal/strided"
	"github.com/gomlir/gomlir/types"
)

// Strides returns where in memory the elements of t lie: at an offset, plus a stride for each
// step along each dimension. Any of these may be [types.Dynamic]. It returns false if t's
// layout has no such form.
func Strides(t *types.MemRef) (strides []int64, offset int64, ok bool) { return strided.Of(t) }

// HasDefaultLayout reports whether the elements of t lie in row-major order from offset 0,
// with no gaps.
func HasDefaultLayout(t *types.MemRef) bool { return strided.IsIdentity(t) }
