package affinemap

import (
	"fmt"
	"iter"
	"math"

	"github.com/gomlir/gomlir/ir"
)

// A Kind is the operator at the root of an expression, or the sort of leaf it is.
type Kind uint8

// The kinds of expression. There is none for subtraction: a - b is a + b * -1.
const (
	KindAdd Kind = iota
	KindMul
	KindMod
	KindFloorDiv
	KindCeilDiv
	KindConstant
	KindDim
	KindSymbol
)

var kindNames = [...]string{"+", "*", "mod", "floordiv", "ceildiv", "constant", "dimension", "symbol"}

// String returns the operator as it is written, or the name of the sort of leaf.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("Kind(%d)", uint8(k))
	}
	return kindNames[k]
}

// IsBinary reports whether expressions of the kind have two operands.
func (k Kind) IsBinary() bool { return k < KindConstant }

// An Expr is an affine expression. Equal expressions of a Context are the same pointer.
type Expr struct {
	exprHeader //nolint:unused // package core reaches it through an unexported method
	node
	ctx *ir.Context

	// What follows is derived from the operands, so that no query walks the tree.
	divisor       int64 // the value is always a multiple of it
	dims, symbols int   // one more than the highest position used
	depth         int
	pure          bool
}

// A node is what identifies an expression.
type node struct {
	lhs, rhs *Expr
	value    int64 // of a constant, or the position of a dimension or symbol
	kind     Kind
}

// Dim returns the dimension at a position: d0 for 0.
func Dim(ctx *ir.Context, pos int) *Expr { return variableOf(ctx, KindDim, pos) }

// Symbol returns the symbol at a position: s0 for 0.
func Symbol(ctx *ir.Context, pos int) *Expr { return variableOf(ctx, KindSymbol, pos) }

func variableOf(ctx *ir.Context, kind Kind, pos int) *Expr {
	if pos < 0 || pos >= math.MaxInt32 {
		panic(fmt.Sprintf("gomlir: %d is not the position of a %v", pos, kind))
	}
	return internExpr(ctx, node{kind: kind, value: int64(pos)})
}

// Constant returns the expression for the integer v.
func Constant(ctx *ir.Context, v int64) *Expr {
	return internExpr(ctx, node{kind: KindConstant, value: v})
}

// Binary returns the expression with exactly this operator and these operands.
// Unlike [Expr.Add] and its fellows it simplifies nothing, so the parser may
// read its text as another, equivalent expression.
func Binary(kind Kind, lhs, rhs *Expr) *Expr {
	if !kind.IsBinary() {
		panic(fmt.Sprintf("gomlir: Binary needs an operator, not %v", kind))
	}
	checkOperands(lhs, rhs)
	return internExpr(lhs.ctx, node{kind: kind, lhs: lhs, rhs: rhs})
}

func checkOperands(lhs, rhs *Expr) {
	if lhs == nil {
		panic("gomlir: nil expression")
	}
	checkContext(lhs.ctx, rhs)
}

func checkContext(ctx *ir.Context, e *Expr) {
	switch {
	case e == nil:
		panic("gomlir: nil expression")
	case e.ctx != ctx:
		panic(fmt.Sprintf("gomlir: the expression %v belongs to another Context", e))
	}
}

func newExpr(ctx *ir.Context, n node) *Expr {
	e := &Expr{node: n, ctx: ctx, divisor: n.knownDivisor(), depth: 1, pure: true}
	switch n.kind {
	case KindConstant:
	case KindDim:
		e.dims = int(n.value) + 1
	case KindSymbol:
		e.symbols = int(n.value) + 1
	default:
		e.dims, e.symbols = max(n.lhs.dims, n.rhs.dims), max(n.lhs.symbols, n.rhs.symbols)
		e.depth += max(n.lhs.depth, n.rhs.depth)
		e.pure = n.lhs.pure && n.rhs.pure &&
			(n.kind == KindAdd || n.rhs.kind == KindConstant || n.kind == KindMul && n.lhs.kind == KindConstant)
	}
	return e
}

// Context returns the context that e is interned in.
func (e *Expr) Context() *ir.Context { return e.ctx }

// Kind returns the operator of e, or the sort of leaf it is.
func (e *Expr) Kind() Kind { return e.kind }

// LHS returns the left operand of e, or nil if e is a leaf.
func (e *Expr) LHS() *Expr { return e.lhs }

// RHS returns the right operand of e, or nil if e is a leaf.
func (e *Expr) RHS() *Expr { return e.rhs }

// Position returns the position of a dimension or symbol. It panics for other kinds.
func (e *Expr) Position() int {
	if !e.isVariable() {
		panic(fmt.Sprintf("gomlir: Position of %v, which is not a dimension or symbol", e))
	}
	return int(e.value)
}

// Value returns the value of a constant. It panics for other kinds.
func (e *Expr) Value() int64 {
	if e.kind != KindConstant {
		panic(fmt.Sprintf("gomlir: Value of %v, which is not a constant", e))
	}
	return e.value
}

// IsSymbolic reports whether e is made of symbols and constants alone.
func (e *Expr) IsSymbolic() bool { return e.dims == 0 }

// IsPureAffine reports whether e multiplies and divides only by constants.
// Otherwise it is semi-affine, as d0 * s0 is.
func (e *Expr) IsPureAffine() bool { return e.pure }

// Depth returns the number of levels in the tree of e. A leaf has one.
func (e *Expr) Depth() int { return e.depth }

// Walk yields every subexpression of e, operands first and e last.
func (e *Expr) Walk() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return (!e.kind.IsBinary() || e.lhs.walk(yield) && e.rhs.walk(yield)) && yield(e)
}

// Contains reports whether part is e or one of its subexpressions. With a
// dimension or symbol, that tells whether e depends on it.
func (e *Expr) Contains(part *Expr) bool {
	return !e.walk(func(sub *Expr) bool { return sub != part })
}

// Replace returns e with dims[i] in place of dimension i and symbols[i] in place
// of symbol i. Those beyond the end of their slice are kept.
func (e *Expr) Replace(dims, symbols []*Expr) *Expr {
	var replacement *Expr
	switch {
	case e.kind == KindDim && e.value < int64(len(dims)):
		replacement = dims[e.value]
	case e.kind == KindSymbol && e.value < int64(len(symbols)):
		replacement = symbols[e.value]
	case e.kind.IsBinary():
		if lhs, rhs := e.lhs.Replace(dims, symbols), e.rhs.Replace(dims, symbols); lhs != e.lhs || rhs != e.rhs {
			return apply(e.kind, lhs, rhs)
		}
		return e
	default:
		return e
	}
	checkContext(e.ctx, replacement)
	return replacement
}

func (e *Expr) isVariable() bool { return e.kind == KindDim || e.kind == KindSymbol }

func (e *Expr) isConstant(v int64) bool { return e.kind == KindConstant && e.value == v }

// withConstant matches e as "operand op constant", where op is of the given kind.
func (e *Expr) withConstant(kind Kind) (operand *Expr, constant int64, ok bool) {
	if e.kind != kind || e.rhs.kind != KindConstant {
		return nil, 0, false
	}
	return e.lhs, e.rhs.value, true
}
