package kernel

import (
	"math"
	"math/bits"
)

// integerStep returns an operation on integers or booleans, or nil. What StableHLO
// leaves open is as in XLA: x / 0 has all its bits set, and x % 0 is x.
func integerStep(name string, e Element) step {
	w, width := e.wrap(), uint64(e.width)
	if e.kind == boolean {
		switch name {
		case "add", "maximum":
			name = "or"
		case "multiply", "minimum":
			name = "and"
		}
	}
	if s := shortIntegerStep(name, w); s != nil {
		return s
	}
	switch name {
	case "not":
		return unary(func(x int64) int64 { return w.of(^x) })
	case "negate":
		return unary(func(x int64) int64 { return w.of(-x) })
	case "popcnt":
		return unary(func(x int64) int64 { return w.of(int64(bits.OnesCount64(uint64(x & w.mask)))) })
	case "count_leading_zeros":
		return unary(func(x int64) int64 { return w.of(int64(int(width) - bits.Len64(uint64(x&w.mask)))) })
	case "shift_right_arithmetic":
		return binary(func(x, y int64) int64 { return w.of(x << (64 - width) >> (64 - width) >> uint64(y)) })
	case "power":
		return binary(func(x, y int64) int64 { return w.of(power(x, y, e.kind == signed)) })
	}
	if e.kind == signed {
		return signedStep(name, w, width)
	}
	return unsignedStep(name, uint64(w.mask), width)
}

// shortIntegerStep has the operations of which indices and random numbers are made.
func shortIntegerStep(name string, w wrap) step {
	loop := map[string]func(z, x, y []int64){
		"add": func(z, x, y []int64) {
			for i := range z {
				z[i] = w.of(x[i] + y[i])
			}
		},
		"subtract": func(z, x, y []int64) {
			for i := range z {
				z[i] = w.of(x[i] - y[i])
			}
		},
		"multiply": func(z, x, y []int64) {
			for i := range z {
				z[i] = w.of(x[i] * y[i])
			}
		},
		"and": func(z, x, y []int64) {
			for i := range z {
				z[i] = x[i] & y[i]
			}
		},
		"or": func(z, x, y []int64) {
			for i := range z {
				z[i] = x[i] | y[i]
			}
		},
		"xor": func(z, x, y []int64) {
			for i := range z {
				z[i] = x[i] ^ y[i]
			}
		},
		"shift_left": func(z, x, y []int64) {
			for i := range z {
				z[i] = w.of(x[i] << uint64(y[i]))
			}
		},
		"shift_right_logical": func(z, x, y []int64) {
			for i := range z {
				z[i] = w.of(int64(uint64(x[i]&w.mask) >> uint64(y[i])))
			}
		},
	}[name]
	if loop == nil {
		return nil
	}
	return rows(loop)
}

func signedStep(name string, w wrap, width uint64) step {
	switch name {
	case "abs":
		return unary(func(x int64) int64 { return w.of(max(x, -x)) })
	case "sign":
		return unary(func(x int64) int64 { return truth(x > 0) - truth(x < 0) })
	case "maximum":
		return binary(func(x, y int64) int64 { return max(x, y) })
	case "minimum":
		return binary(func(x, y int64) int64 { return min(x, y) })
	case "divide":
		return binary(func(x, y int64) int64 {
			if y == 0 {
				return -1
			}
			return w.of(x / y)
		})
	case "remainder":
		return binary(func(x, y int64) int64 {
			if y == 0 {
				return x
			}
			return x % y
		})
	case "mulhi":
		return binary(func(x, y int64) int64 {
			if width < 64 {
				return x * y >> width
			}
			high, _ := bits.Mul64(uint64(x), uint64(y))
			return int64(high) - x>>63&y - y>>63&x
		})
	}
	return nil
}

func unsignedStep(name string, mask, width uint64) step {
	switch name {
	case "maximum":
		return binary(func(x, y uint64) uint64 { return max(x, y) })
	case "minimum":
		return binary(func(x, y uint64) uint64 { return min(x, y) })
	case "divide":
		return binary(func(x, y uint64) uint64 {
			if y == 0 {
				return mask
			}
			return x / y
		})
	case "remainder":
		return binary(func(x, y uint64) uint64 {
			if y == 0 {
				return x
			}
			return x % y
		})
	case "mulhi":
		return binary(func(x, y uint64) uint64 {
			high, low := bits.Mul64(x, y)
			return high<<(64-width) | low>>width
		})
	}
	return nil
}

// power returns x to the power y, rounded toward zero.
func power(x, y int64, isSigned bool) int64 {
	if isSigned && y < 0 && x != 1 && x != -1 {
		return 0
	}
	z := int64(1)
	for n := uint64(y); n != 0; n, x = n>>1, x*x {
		if n&1 != 0 {
			z *= x
		}
	}
	return z
}

// saturation returns what drops the fraction of a float. One that is out of range
// becomes the nearest integer of type e, and a NaN zero.
func saturation(e Element) func(float64) int64 {
	w := e.wrap()
	least, greatest, above := w.of(w.sign), w.mask&^w.sign, math.Ldexp(1, int(e.width)-int(truth(e.kind == signed)))
	return func(x float64) int64 {
		switch {
		case x >= above:
			return greatest
		case x >= 1<<63:
			return int64(uint64(x))
		case x > float64(least):
			return int64(x)
		case math.IsNaN(x):
			return 0
		}
		return least
	}
}
