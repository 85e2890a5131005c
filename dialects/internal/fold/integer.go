package fold

import "github.com/gomlir/gomlir/number"

// A Binary is an operation on two integers of one width, which may have no result.
// The methods of [number.Int] that may have none are Binaries, and the rest follow.
type Binary func(x, y number.Int) (number.Int, bool)

// Elements is f in the form that [Map] takes.
func (f Binary) Elements(x Operands) (number.Int, bool) { return f(x[0], x[1]) }

// Add is [number.Int.Add] as a [Binary].
func Add(x, y number.Int) (number.Int, bool) { return x.Add(y), true }

// Sub is [number.Int.Sub] as a [Binary].
func Sub(x, y number.Int) (number.Int, bool) { return x.Sub(y), true }

// Mul is [number.Int.Mul] as a [Binary].
func Mul(x, y number.Int) (number.Int, bool) { return x.Mul(y), true }

// MulHighS is [number.Int.MulHighS] as a [Binary].
func MulHighS(x, y number.Int) (number.Int, bool) { return x.MulHighS(y), true }

// MulHighU is [number.Int.MulHighU] as a [Binary].
func MulHighU(x, y number.Int) (number.Int, bool) { return x.MulHighU(y), true }

// And is [number.Int.And] as a [Binary].
func And(x, y number.Int) (number.Int, bool) { return x.And(y), true }

// Or is [number.Int.Or] as a [Binary].
func Or(x, y number.Int) (number.Int, bool) { return x.Or(y), true }

// Xor is [number.Int.Xor] as a [Binary].
func Xor(x, y number.Int) (number.Int, bool) { return x.Xor(y), true }

// MaxS is [number.Int.MaxS] as a [Binary].
func MaxS(x, y number.Int) (number.Int, bool) { return x.MaxS(y), true }

// MaxU is [number.Int.MaxU] as a [Binary].
func MaxU(x, y number.Int) (number.Int, bool) { return x.MaxU(y), true }

// MinS is [number.Int.MinS] as a [Binary].
func MinS(x, y number.Int) (number.Int, bool) { return x.MinS(y), true }

// MinU is [number.Int.MinU] as a [Binary].
func MinU(x, y number.Int) (number.Int, bool) { return x.MinU(y), true }
