package affinemap

import (
	"math"
	"strconv"

	"github.com/gomlir/gomlir/internal/base/core"
)

// String returns the text of e, such as "d0 * 2 + s0".
func (e *Expr) String() string { return string(e.Append(nil, nil)) }

// Append appends the text of e. If name is not nil, it writes the dimensions and
// symbols, in place of d0, s0 and so on.
//
// The smallest int64 has no literal, so it is written (-9223372036854775807 - 1).
func (e *Expr) Append(dst []byte, name func(dst []byte, leaf *Expr) []byte) []byte {
	switch {
	case e.isConstant(math.MinInt64):
		return append(dst, "(-9223372036854775807 - 1)"...)
	case e.kind == KindConstant:
		return strconv.AppendInt(dst, e.value, 10)
	case e.isVariable() && name != nil:
		return name(dst, e)
	case e.isVariable():
		return e.variable().append(dst)
	case e.kind == KindAdd:
		return e.rhs.appendAddend(e.lhs.Append(dst, name), name)
	case e.kind == KindMul && e.rhs.isConstant(-1):
		return e.lhs.appendOperand(append(dst, '-'), name)
	}
	dst = append(e.lhs.appendOperand(dst, name), ' ')
	dst = append(append(dst, e.kind.String()...), ' ')
	return e.rhs.appendOperand(dst, name)
}

// appendOperand appends e, in parentheses unless it is a leaf.
func (e *Expr) appendOperand(dst []byte, name func([]byte, *Expr) []byte) []byte {
	if !e.kind.IsBinary() {
		return e.Append(dst, name)
	}
	return append(e.Append(append(dst, '('), name), ')')
}

// appendAddend appends " + e", as a subtraction if e is negative.
func (e *Expr) appendAddend(dst []byte, name func([]byte, *Expr) []byte) []byte {
	x, coefficient := e.term()
	if e.kind == KindConstant {
		coefficient = e.value
	}
	if coefficient >= 0 || coefficient == math.MinInt64 {
		return e.Append(append(dst, " + "...), name)
	}
	dst = append(dst, " - "...)
	switch {
	case e.kind == KindConstant:
		return strconv.AppendInt(dst, -coefficient, 10)
	case coefficient != -1:
		return strconv.AppendInt(append(x.appendOperand(dst, name), " * "...), -coefficient, 10)
	case x.kind == KindAdd:
		return x.appendOperand(dst, name)
	}
	return x.Append(dst, name)
}

func writeMap(w *core.Writer, n core.Node) {
	if !w.Surveying() {
		w.Buf = append(n.(*Map).Append(append(w.Buf, "affine_map<"...)), '>')
	}
}

func writeSet(w *core.Writer, n core.Node) {
	if !w.Surveying() {
		w.Buf = append(n.(*Set).Append(append(w.Buf, "affine_set<"...)), '>')
	}
}

// Append appends m without its keyword: (d0)[s0] -> (d0 + s0).
func (m *Map) Append(dst []byte) []byte {
	dst = append(m.appendVariables(dst), " -> ("...)
	for i, e := range m.results {
		dst = e.Append(appendComma(dst, i), nil)
	}
	return append(dst, ')')
}

// Append appends s without its keyword: (d0)[s0] : (d0 - s0 >= 0).
func (s *Set) Append(dst []byte) []byte {
	dst = append(s.appendVariables(dst), " : ("...)
	for i, c := range s.constraints {
		dst = c.append(appendComma(dst, i))
	}
	return append(dst, ')')
}

// String returns the text of c, such as "d0 - 1 >= 0".
func (c Constraint) String() string { return string(c.append(nil)) }

func (c Constraint) append(dst []byte) []byte {
	dst = c.Expr.Append(dst, nil)
	if c.Equality {
		return append(dst, " == 0"...)
	}
	return append(dst, " >= 0"...)
}

func (s space) appendVariables(dst []byte) []byte {
	dst = append(dst, '(')
	for i := range s.dims {
		dst = variable{KindDim, i}.append(appendComma(dst, i))
	}
	dst = append(dst, ')')
	if s.symbols == 0 {
		return dst
	}
	dst = append(dst, '[')
	for i := range s.symbols {
		dst = variable{KindSymbol, i}.append(appendComma(dst, i))
	}
	return append(dst, ']')
}

func (v variable) append(dst []byte) []byte {
	letter := byte('d')
	if v.kind == KindSymbol {
		letter = 's'
	}
	return strconv.AppendInt(append(dst, letter), int64(v.position), 10)
}

// appendComma appends what comes before element i of a list.
func appendComma(dst []byte, i int) []byte {
	if i == 0 {
		return dst
	}
	return append(dst, ", "...)
}
