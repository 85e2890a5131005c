//go:build !(amd64 || arm64) || purego

package simd

func products32() []Products[float32] { return []Products[float32]{Portable[float32]()} }
func products64() []Products[float64] { return []Products[float64]{Portable[float64]()} }

func binary(operation, []float32, []float32, []float32) int { return 0 }
