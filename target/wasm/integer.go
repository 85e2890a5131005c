package wasm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
)

// trimmed returns x with zeros above its low bits.
func (f *function) trimmed(x *ssa.Value, width int) *ssa.Value {
	if width >= x.Type.Bits() {
		return x
	}
	return f.With(ssa.And, x, 1<<width-1)
}

// trim changes the parts of a number so that they have zeros above its bits.
func (f *function) trim(s *shape, parts []*ssa.Value) {
	parts[len(parts)-1] = f.trimmed(parts[len(parts)-1], s.topWidth())
}

// topWidth returns how many bits the last part of a number has.
func (s *shape) topWidth() int { return (s.width-1)%64 + 1 }

// signed returns x with copies of its sign above its low bits.
func (f *function) signed(x *ssa.Value, width int) *ssa.Value {
	if spare := int64(x.Type.Bits() - width); spare > 0 {
		return f.With(ssa.ShrS, f.With(ssa.Shl, x, spare), spare)
	}
	return x
}

// compare compares integers of a width.
func (f *function) compare(op ssa.Op, width int, x, y *ssa.Value) *ssa.Value {
	if isSigned(op) {
		x, y = f.signed(x, width), f.signed(y, width)
	}
	return f.Op(op, x, y)
}

func isSigned(op ssa.Op) bool {
	return op == ssa.LtS || op == ssa.LeS || op == ssa.GtS || op == ssa.GeS
}

var comparisons = map[string]ssa.Op{
	"eq": ssa.Eq, "ne": ssa.Ne, "slt": ssa.LtS, "sle": ssa.LeS, "sgt": ssa.GtS, "sge": ssa.GeS,
	"ult": ssa.LtU, "ule": ssa.LeU, "ugt": ssa.GtU, "uge": ssa.GeU,
}

func integerComparison(p llvm.ICmpPredicate) operation {
	op := comparisons[p.String()]
	return operation{"icmp." + p.String(), func(f *function, width int, x []*ssa.Value) *ssa.Value { return f.compare(op, width, x[0], x[1]) }}
}

func integerOperation(name string) computation {
	// The spare bits of a result are zero if those of the operands are, unless it wraps.
	plain := func(op ssa.Op) computation {
		return func(f *function, _ int, x []*ssa.Value) *ssa.Value { return f.Op(op, x...) }
	}
	wrapping := func(op ssa.Op) computation {
		return func(f *function, width int, x []*ssa.Value) *ssa.Value { return f.trimmed(f.Op(op, x...), width) }
	}
	extreme := func(op, prefers ssa.Op) computation {
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			if ssa.Has(op, x[0].Type) {
				return f.Op(op, x...)
			}
			return f.Select(f.compare(prefers, width, x[0], x[1]), x[0], x[1])
		}
	}
	switch name {
	case "add":
		return wrapping(ssa.Add)
	case "sub":
		return wrapping(ssa.Sub)
	case "mul":
		return wrapping(ssa.Mul)
	case "shl":
		return wrapping(ssa.Shl)
	case "and":
		return plain(ssa.And)
	case "or":
		return plain(ssa.Or)
	case "xor":
		return plain(ssa.Xor)
	case "lshr":
		return plain(ssa.ShrU)
	case "ctpop":
		return plain(ssa.Popcnt)
	case "udiv", "urem", "sdiv", "srem":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value { return f.divide(name, width, x[0], x[1]) }
	case "smin":
		return extreme(ssa.MinS, ssa.LtS)
	case "smax":
		return extreme(ssa.MaxS, ssa.GtS)
	case "umin":
		return extreme(ssa.MinU, ssa.LtU)
	case "umax":
		return extreme(ssa.MaxU, ssa.GtU)
	}
	return bitOperation(name)
}

func bitOperation(name string) computation {
	switch name {
	case "ashr":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			return f.trimmed(f.Op(ssa.ShrS, f.signed(x[0], width), x[1]), width)
		}
	case "abs":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			zero := f.Int(x[0].Type, 0)
			return f.Select(f.compare(ssa.LtS, width, x[0], zero), f.trimmed(f.Op(ssa.Sub, zero, x[0]), width), x[0])
		}
	case "ctlz":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			return f.With(ssa.Sub, f.Op(ssa.Clz, x[0]), int64(x[0].Type.Bits()-width))
		}
	case "cttz":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			return f.Op(ssa.Ctz, f.With(ssa.Or, x[0], int64(uint64(1)<<width)))
		}
	case "bswap", "bitreverse":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			piece, result := map[string]int{"bswap": 8, "bitreverse": 1}[name], f.Int(x[0].Type, 0)
			for at := 0; at+piece <= width; at += piece {
				result = f.Op(ssa.Or, result, f.With(ssa.Shl, f.trimmed(f.With(ssa.ShrU, x[0], int64(at)), piece), int64(width-piece-at)))
			}
			return result
		}
	case "fshl", "fshr":
		return func(f *function, width int, x []*ssa.Value) *ssa.Value {
			n, whole := f.Rem(ssa.DivU, x[2], f.Int(x[2].Type, int64(width))), x[1]
			rest := f.Op(ssa.Sub, f.Int(n.Type, int64(width)), n)
			left, right := rest, n
			if name == "fshl" {
				left, right, whole = n, rest, x[0]
			}
			return f.Select(f.With(ssa.Eq, n, 0), whole, f.trimmed(f.Op(ssa.Or, f.Op(ssa.Shl, x[0], left), f.Op(ssa.ShrU, x[1], right)), width))
		}
	}
	if stem, ok := strings.CutSuffix(name, ".sat"); ok && overflowOf(stem) != nil {
		return saturating(stem)
	}
	return nil
}

func (f *function) divide(name string, width int, x, y *ssa.Value) *ssa.Value {
	if x.Type.IsVector() {
		f.Lacking = true
		return x
	}
	f.trapIf(f.With(ssa.Eq, y, 0), FaultDivision)
	switch name {
	case "udiv":
		return f.Op(ssa.DivU, x, y)
	case "urem":
		return f.Rem(ssa.DivU, x, y)
	}
	if x, y = f.signed(x, width), f.signed(y, width); name == "srem" {
		return f.trimmed(f.Rem(ssa.DivS, x, y), width)
	}
	f.trapIf(f.Op(ssa.And, f.With(ssa.Eq, x, -1<<(width-1)), f.With(ssa.Eq, y, -1)), FaultDivision)
	return f.trimmed(f.Op(ssa.DivS, x, y), width)
}

// compareLimbs compares two integers of any width.
func (f *function) compareLimbs(op ssa.Op, s *shape, x, y []*ssa.Value) *ssa.Value {
	var result *ssa.Value
	for i := range x {
		own, width := op, s.topWidth()
		if i < len(x)-1 {
			if width = 64; isSigned(op) {
				own++ // the same with no sign
			}
		}
		if compared := f.compare(own, width, x[i], y[i]); i == 0 {
			result = compared
		} else {
			result = f.Select(f.Op(ssa.Eq, x[i], y[i]), result, compared)
		}
	}
	return result
}

// applyToLimbs does an operation on two integers of more than 64 bits, or returns nil if that takes long.
func (f *function) applyToLimbs(name string, s *shape, both []*ssa.Value) []*ssa.Value {
	x, y := both[:s.parts], both[s.parts:]
	result := make([]*ssa.Value, len(x))
	switch predicate, compares := strings.CutPrefix(name, "icmp."); {
	case compares:
		return []*ssa.Value{f.compareLimbs(comparisons[predicate], s, x, y)}
	case name == "and" || name == "or" || name == "xor":
		for i := range result {
			result[i] = integerOperation(name)(f, 64, []*ssa.Value{x[i], y[i]})
		}
	case name == "add" || name == "sub":
		carry := f.Int(ssa.I64, 0)
		if name == "sub" {
			carry = f.Int(ssa.I64, 1)
		}
		for i, term := range y {
			if name == "sub" {
				term = f.With(ssa.Xor, term, -1)
			}
			sum := f.Op(ssa.Add, x[i], term)
			result[i] = f.Op(ssa.Add, sum, carry)
			carry = f.Convert(f.Op(ssa.Or, f.Op(ssa.LtU, sum, term), f.Op(ssa.LtU, result[i], sum)), ssa.I64, false)
		}
	case name == "mul" && len(x) == 2:
		result[0] = f.Op(ssa.Mul, x[0], y[0])
		result[1] = f.Op(ssa.Add, f.highProduct(x[0], y[0]), f.Op(ssa.Add, f.Op(ssa.Mul, x[0], y[1]), f.Op(ssa.Mul, x[1], y[0])))
	case name == "lshr" && !slices.ContainsFunc(y, isVariable):
		count, _ := y[0].Constant()
		stream := bitStream{f: f, taken: int64(min(count, uint64(s.width)))}
		stream.write(s, x)
		return stream.read(s)
	default:
		return nil
	}
	f.trim(s, result)
	return result
}

func isVariable(v *ssa.Value) bool {
	_, constant := v.Constant()
	return !constant
}

// highProduct returns the upper half of the product of two unsigned I64.
func (f *function) highProduct(x, y *ssa.Value) *ssa.Value {
	low := func(v *ssa.Value) *ssa.Value { return f.trimmed(v, 32) }
	high := func(v *ssa.Value) *ssa.Value { return f.With(ssa.ShrU, v, 32) }
	first := f.Op(ssa.Add, f.Op(ssa.Mul, high(x), low(y)), high(f.Op(ssa.Mul, low(x), low(y))))
	second := f.Op(ssa.Add, f.Op(ssa.Mul, low(x), high(y)), low(first))
	return f.Op(ssa.Add, f.Op(ssa.Mul, high(x), high(y)), f.Op(ssa.Add, high(first), high(second)))
}
