package number

// A Predicate is a comparison of integers, numbered as arith, index and llvm all number them.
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
func (p Predicate) Holds(x, y Int) bool {
	if p.IsUnsigned() {
		return p.Admits(x.CompareU(y))
	}
	return p.Admits(x.CompareS(y))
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

// An Order is how one float compares with another.
type Order int8

// The orders. The first three are the sign of the difference.
const (
	Less Order = iota - 1
	Equal
	Greater
	Unordered // one is a NaN
)

// A FloatPredicate is a comparison of floats, numbered as arith and llvm both number
// them: false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true.
type FloatPredicate uint8

// Holds reports whether x p y.
func (p FloatPredicate) Holds(x, y Float) bool { return p.Admits(x.Compare(y)) }

// Admits reports whether p holds of two floats that are in the order.
func (p FloatPredicate) Admits(o Order) bool {
	const lt, eq, gt, un = 1, 2, 4, 8
	return [...]uint8{
		0, eq, gt, gt | eq, lt, lt | eq, lt | gt, lt | eq | gt,
		un | eq, un | gt, un | gt | eq, un | lt, un | lt | eq, un | lt | gt, un, un | lt | eq | gt,
	}[p]>>(o-Less)&1 != 0
}
