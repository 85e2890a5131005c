//go:build !amd64 || purego

package simd

import "github.com/gomlir/gomlir/internal/base/floats"

func unary(operation, []float32, []float32) int { return 0 }

func widenBytes([]float32, []int8) int                      { return 0 }
func widenHalves([]float32, []uint16, floats.Format) int    { return 0 }
func narrowToHalves([]uint16, []float32, floats.Format) int { return 0 }
