package reader

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/base/floats"
	"github.com/gomlir/gomlir/internal/base/scalar"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A number is an integer or float literal, whose type may not be known yet.
type number struct {
	pos      Pos
	text     string // with no sign
	negative bool
	isFloat  bool
}

// AtNumber reports whether a number may come next.
func (p *Parser) AtNumber() bool { return p.kind == integer || p.kind == float || p.kind == '-' }

func (p *Parser) number() number {
	n := number{pos: p.Pos(), negative: p.accept('-')}
	if p.kind != integer && p.kind != float {
		p.Expected("a number")
	}
	n.text, n.isFloat = p.text(), p.kind == float
	p.next()
	return n
}

func (n number) String() string {
	if n.negative {
		return "-" + shorten(n.text)
	}
	return shorten(n.text)
}

func (n number) digits() (digits string, base int) {
	if digits, ok := strings.CutPrefix(n.text, "0x"); ok {
		return digits, 16
	}
	return n.text, 10
}

// magnitude returns an integer literal less its sign, and false if that needs
// more than 64 bits.
func (n number) magnitude() (uint64, bool) {
	digits, base := n.digits()
	v, err := strconv.ParseUint(digits, base, 64)
	return v, err == nil
}

// bigMagnitude is like magnitude for any width. It does not convert a literal
// that is plainly too long.
func (n number) bigMagnitude(width int) (*big.Int, bool) {
	digits, base := n.digits()
	if len(strings.TrimLeft(digits, "0")) > width/3+1 {
		return nil, false
	}
	v, ok := new(big.Int).SetString(digits, base)
	return v, ok && v.BitLen() <= width
}

// integerOf converts n for the integer or index type of the layout. The result is
// small unless large is set. A signless type takes both signed and unsigned values.
func (p *Parser) integerOf(n number, l *scalar.Layout) (small int64, large *big.Int) {
	if n.isFloat {
		p.Failf(n.pos, "expected an integer for type %v, found %v", l.Type, n)
	}
	room := l.Width // for the magnitude of a positive number
	if t, ok := l.Type.(*types.Integer); room > 0 && (!ok || t.Signedness() == types.Signed) {
		room--
	}
	if m, ok := n.magnitude(); ok && m <= math.MaxInt64 {
		switch {
		case !n.negative && (room > 62 || m>>room == 0):
			return int64(m), nil
		case n.negative && m > 0 && !l.Unsigned && l.Width > 0 && (l.Width > 63 || m <= 1<<(l.Width-1)):
			return -int64(m), nil
		}
	} else if v, ok := n.bigMagnitude(l.Width); ok {
		switch {
		case !n.negative && v.BitLen() <= room:
			return 0, v
		case n.negative && !l.Unsigned && (v.BitLen() < l.Width || int(v.TrailingZeroBits()) == l.Width-1):
			return 0, v.Neg(v)
		}
	}
	p.Failf(n.pos, "%v is not a value of type %v", n, l.Type)
	return 0, nil
}

// floatOf converts n for the float type of the layout. A decimal literal is read
// as a double and then rounded again, as MLIR reads it.
func (p *Parser) floatOf(n number, l *scalar.Layout) floats.Bits {
	if n.isFloat {
		v, _ := strconv.ParseFloat(n.text, 64) // out of range, it gives the infinity that is wanted
		if n.negative {
			v = -v
		}
		return l.Format.FromFloat64(v)
	}
	if _, base := n.digits(); base == 10 {
		p.Failf(n.pos, "expected a floating-point number for type %v, found the integer %v; write %[2]v.0", l.Type, n)
	}
	if n.negative {
		p.Failf(n.pos, "a hexadecimal float gives its bits, and so has no minus sign")
	}
	v, ok := n.bigMagnitude(l.Width)
	if !ok {
		p.Failf(n.pos, "%v has more bits than type %v", n, l.Type)
	}
	low := new(big.Int).And(v, new(big.Int).SetUint64(math.MaxUint64))
	return floats.Bits{Lo: low.Uint64(), Hi: v.Rsh(v, 64).Uint64()}
}

// numberAttribute reads a number, and its type unless t gives that.
func (p *Parser) numberAttribute(t ir.Type) ir.Attribute {
	n := p.number()
	switch {
	case t != nil:
	case p.accept(':'):
		t = p.Type()
	case n.isFloat:
		t = p.floatType(floats.F64)
	default:
		t = p.signless(64)
	}
	l, ok := scalar.Of(t)
	if !ok || l.Parts != 1 {
		p.Failf(n.pos, "expected an integer, index or float type for %v, found %v", n, t)
	}
	if l.IsFloat {
		bits := p.floatOf(n, &l)
		return attr.FloatOfBits(t, bits.Lo, bits.Hi)
	}
	small, large := p.integerOf(n, &l)
	if large != nil {
		return attr.BigIntegerOf(t, large)
	}
	return attr.IntegerOf(t, small)
}

// appendNumber reads a number or a boolean, and appends it in the layout.
func (p *Parser) appendNumber(data []byte, l *scalar.Layout) []byte {
	if text := p.text(); p.kind == word && (text == "true" || text == "false") {
		if l.Width != 1 {
			p.ExpectedAt(p.Pos(), "a number of type "+l.Type.String())
		}
		p.next()
		if text == "true" {
			return append(data, 1)
		}
		return append(data, 0)
	}
	if l.Size > 16 { // a digit can stand for megabytes
		p.pay(cost{bytes: int64(l.Size)})
	}
	n := p.number()
	if l.IsFloat {
		return l.AppendBits(data, p.floatOf(n, l))
	}
	small, large := p.integerOf(n, l)
	if large != nil {
		return l.AppendBig(data, large)
	}
	return l.AppendInt(data, small)
}

// Int reads an integer that 64 bits can hold, as a signed or an unsigned number.
func (p *Parser) Int() int64 {
	if !p.AtNumber() {
		p.ExpectedAt(p.Pos(), "an integer")
	}
	n := p.number()
	m, ok := n.magnitude()
	if !ok || n.negative && m > 1<<63 {
		p.Failf(n.pos, "expected an integer of at most 64 bits, found %v", n)
	}
	if n.negative {
		return -int64(m)
	}
	return int64(m)
}

// BigInt reads an integer of any size that a type can hold.
func (p *Parser) BigInt() *big.Int {
	n := p.number()
	v, ok := n.bigMagnitude(types.MaxWidth)
	if !ok {
		p.Failf(n.pos, "expected an integer, found %v", n)
	}
	if n.negative {
		v.Neg(v)
	}
	return v
}

// natural reads an integer from 0 to limit, which what describes.
func (p *Parser) natural(what string, limit uint64) uint64 {
	if p.kind != integer {
		p.Expected(what)
	}
	n := p.number()
	m, ok := n.magnitude()
	if !ok || m > limit {
		p.Failf(n.pos, "expected %s of at most %d, found %v", what, limit, n)
	}
	return m
}
