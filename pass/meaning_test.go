package pass_test

import (
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// This file says what the integer ops of arith mean at small widths, by their
// specification. It shares nothing with the folds.

// A number is an integer of a few bits, or poison.
type number struct {
	bits, width int64
	poison      bool
}

func (n number) signed() int64 { return n.bits << (64 - n.width) >> (64 - n.width) }

func numberOf(v int64, t ir.Type) number {
	width := int64(t.(*types.Integer).Width())
	return number{bits: v & (1<<width - 1), width: width}
}

// evaluate returns what a function of one block returns, or nil if that is undefined.
func evaluate(body *ir.Block, args ...number) []number {
	values := make(map[*ir.Value]number)
	for i, n := range args {
		values[body.Arg(i)] = n
	}
	for op := body.First(); ; op = op.Next() {
		in := make([]number, op.NumOperands(), 3)
		for i := range in {
			in[i] = values[op.Operand(i)]
		}
		if op.Has(ir.Terminator) {
			return in
		}
		out := meaning(op, in)
		if out == nil {
			return nil
		}
		for i, n := range out {
			values[op.Result(i)] = n
		}
	}
}

func meaning(op *ir.Operation, in []number) []number {
	name, t := strings.TrimPrefix(op.Name(), "arith."), op.Result(0).Type()
	switch name {
	case "constant":
		return []number{numberOf(op.Property("value").(*attr.Integer).Int64(), t)}
	case "ub.poison":
		return []number{{width: numberOf(0, t).width, poison: true}}
	case "select":
		chosen := in[2-in[0].bits]
		chosen.poison = chosen.poison || in[0].poison
		return []number{chosen}
	}
	x, y := in[0], in[len(in)-1]
	if strings.Contains(name, "div") || strings.HasPrefix(name, "rem") {
		overflows := strings.HasSuffix(name, "si") && y.signed() == -1 && (x.poison || x.signed() == -1<<(x.width-1))
		if y.poison || y.bits == 0 || overflows {
			return nil
		}
	}
	signed, unsigned := exactly(op, name, x.signed(), y.signed(), y.bits), exactly(op, name, x.bits, y.bits, y.bits)
	v := unsigned
	if strings.Contains(name, "si") || name == "cmpi" && op.Property("predicate").(*attr.Integer).Int64() < int64(arith.CmpIUlt) {
		v = signed
	}
	out := []number{numberOf(v, t)}
	if op.NumResults() == 2 {
		out = append(out, numberOf(v>>x.width, op.Result(1).Type()))
	}
	poison := x.poison || y.poison || strings.HasPrefix(name, "sh") && y.bits >= x.width
	if flags, ok := op.Property("overflowFlags").(*arith.OverflowAttr); ok {
		poison = poison || flags.Value()&arith.OverflowNSW != 0 && out[0].signed() != signed ||
			flags.Value()&arith.OverflowNUW != 0 && out[0].bits != unsigned
	}
	if op.Property("isExact") != nil {
		poison = poison || name == "divui" && x.bits%y.bits != 0 || name == "divsi" && x.signed()%y.signed() != 0 ||
			strings.HasPrefix(name, "sh") && x.bits&(1<<y.bits-1) != 0
	}
	for i := range out {
		out[i].poison = poison
	}
	return out
}

// exactly returns op's result with no limit on its width.
func exactly(op *ir.Operation, name string, x, y, count int64) int64 {
	truth := func(holds bool) int64 {
		if holds {
			return 1
		}
		return 0
	}
	switch name {
	case "addi", "addui_extended":
		return x + y
	case "subi":
		return x - y
	case "muli", "mulsi_extended", "mului_extended":
		return x * y
	case "divsi", "divui":
		return x / y
	case "remsi", "remui":
		return x % y
	case "ceildivsi", "ceildivui":
		return x/y + truth(x%y*y > 0)
	case "floordivsi":
		return x/y - truth(x%y*y < 0)
	case "andi":
		return x & y
	case "ori":
		return x | y
	case "xori":
		return x ^ y
	case "maxsi", "maxui":
		return max(x, y)
	case "minsi", "minui":
		return min(x, y)
	case "shli":
		return x << count
	case "shrsi", "shrui":
		return x >> count
	case "extsi", "extui", "trunci":
		return x
	case "cmpi":
		outcomes := []bool{x == y, x != y, x < y, x <= y, x > y, x >= y, x < y, x <= y, x > y, x >= y}
		return truth(outcomes[op.Property("predicate").(*attr.Integer).Int64()])
	}
	panic("no meaning for " + name)
}
