//go:build !purego

package simd

func products32() []Products[float32] {
	return []Products[float32]{{16, tile32, combine32, dots32}, Portable[float32]()}
}

func products64() []Products[float64] {
	return []Products[float64]{{8, tile64, combine64, dots64}, Portable[float64]()}
}

func hasVectors() bool { return true }

func tile32(k int, a *float32, starts *[Rows]int, b, c *float32, stride int, add bool)
func tile64(k int, a *float64, starts *[Rows]int, b, c *float64, stride int, add bool)
