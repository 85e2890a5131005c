package fold

import "math/big"

// A Binary is an operation on two integers of one width. Its result may have more
// bits, which do not count. It is nil where the operation is undefined.
type Binary func(x, y Number) *big.Int

// Elements is f in the form that [Map] takes.
func (f Binary) Elements(x []Number) *big.Int { return f(x[0], x[1]) }

// Add is the sum.
func Add(x, y Number) *big.Int { return new(big.Int).Add(x.Signed, y.Signed) }

// Sub is the difference.
func Sub(x, y Number) *big.Int { return new(big.Int).Sub(x.Signed, y.Signed) }

// Mul is the product.
func Mul(x, y Number) *big.Int { return new(big.Int).Mul(x.Signed, y.Signed) }

// And is the bits that both have.
func And(x, y Number) *big.Int { return new(big.Int).And(x.Signed, y.Signed) }

// Or is the bits that either has.
func Or(x, y Number) *big.Int { return new(big.Int).Or(x.Signed, y.Signed) }

// Xor is the bits that differ.
func Xor(x, y Number) *big.Int { return new(big.Int).Xor(x.Signed, y.Signed) }

// DivS is the signed quotient, rounded toward zero.
func DivS(x, y Number) *big.Int { return signedQuotient(x, y, 0) }

// CeilDivS is the signed quotient, rounded up.
func CeilDivS(x, y Number) *big.Int { return signedQuotient(x, y, 1) }

// FloorDivS is the signed quotient, rounded down.
func FloorDivS(x, y Number) *big.Int { return signedQuotient(x, y, -1) }

// DivU is the unsigned quotient, rounded down.
func DivU(x, y Number) *big.Int { return quotient(x.Unsigned(), y.Unsigned(), 0) }

// CeilDivU is the unsigned quotient, rounded up.
func CeilDivU(x, y Number) *big.Int { return quotient(x.Unsigned(), y.Unsigned(), 1) }

func signedQuotient(x, y Number, toward int) *big.Int {
	if x.IsMin() && y.Is(-1) {
		return nil
	}
	return quotient(x.Signed, y.Signed, toward)
}

func quotient(x, y *big.Int, toward int) *big.Int {
	if y.Sign() == 0 {
		return nil
	}
	q, r := new(big.Int).QuoRem(x, y, new(big.Int))
	if r.Sign()*y.Sign() == toward {
		q.Add(q, big.NewInt(int64(toward)))
	}
	return q
}

// RemS is the remainder of [DivS].
func RemS(x, y Number) *big.Int { return remainder(x.Signed, y.Signed) }

// RemU is the remainder of [DivU].
func RemU(x, y Number) *big.Int { return remainder(x.Unsigned(), y.Unsigned()) }

func remainder(x, y *big.Int) *big.Int {
	if y.Sign() == 0 {
		return nil
	}
	return new(big.Int).Rem(x, y)
}

// Shl shifts to the left.
func Shl(x, y Number) *big.Int { return shift((*big.Int).Lsh, x.Signed, y) }

// ShrS shifts to the right, and keeps the sign.
func ShrS(x, y Number) *big.Int { return shift((*big.Int).Rsh, x.Signed, y) }

// ShrU shifts to the right, and brings in zeros.
func ShrU(x, y Number) *big.Int { return shift((*big.Int).Rsh, x.Unsigned(), y) }

func shift(by func(z, x *big.Int, n uint) *big.Int, x *big.Int, count Number) *big.Int {
	n := count.Unsigned()
	if !n.IsInt64() || n.Int64() >= int64(count.Width) {
		return nil
	}
	return by(new(big.Int), x, uint(n.Int64()))
}

// MaxS is the greater, as signed.
func MaxS(x, y Number) *big.Int { return choose(Sgt, x, y) }

// MaxU is the greater, as unsigned.
func MaxU(x, y Number) *big.Int { return choose(Ugt, x, y) }

// MinS is the lesser, as signed.
func MinS(x, y Number) *big.Int { return choose(Slt, x, y) }

// MinU is the lesser, as unsigned.
func MinU(x, y Number) *big.Int { return choose(Ult, x, y) }

func choose(p Predicate, x, y Number) *big.Int {
	if p.Holds(x, y) {
		return x.Signed
	}
	return y.Signed
}

// A Predicate is a comparison of integers, numbered as arith and index both number them.
type Predicate uint8

// The predicates.
const (
	Eq Predicate = iota
	Ne
	Slt
	Sle
	Sgt
	Sge
	Ult
	Ule
	Ugt
	Uge
)

// Holds reports whether x p y.
func (p Predicate) Holds(x, y Number) bool {
	if p.IsUnsigned() {
		return p.Admits(x.Unsigned().Cmp(y.Unsigned()))
	}
	return p.Admits(x.Signed.Cmp(y.Signed))
}

// IsUnsigned reports whether p orders integers as unsigned.
func (p Predicate) IsUnsigned() bool { return p >= Ult }

// Admits reports whether p holds of two integers whose difference has the sign.
func (p Predicate) Admits(sign int) bool {
	switch p {
	case Eq:
		return sign == 0
	case Ne:
		return sign != 0
	case Slt, Ult:
		return sign < 0
	case Sle, Ule:
		return sign <= 0
	case Sgt, Ugt:
		return sign > 0
	default:
		return sign >= 0
	}
}

// Not returns the predicate that holds where p does not.
func (p Predicate) Not() Predicate {
	return [...]Predicate{Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult}[p]
}

// Swapped returns the predicate that holds of y and x where p holds of x and y.
func (p Predicate) Swapped() Predicate {
	return [...]Predicate{Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule}[p]
}
