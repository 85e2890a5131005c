package asm

import (
	"math/big"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/internal/format/reader"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Parser reads the custom syntax of an op, a type or an attribute.
//
// The strings that it returns share the memory of the source. Attributes copy
// them; anything else that keeps one should too.
type Parser reader.Parser

// A Pos is a position in the source.
type Pos = reader.Pos

func (p *Parser) core() *reader.Parser { return (*reader.Parser)(p) }

// Context returns the Context into which p reads.
func (p *Parser) Context() *ir.Context { return p.core().Context() }

// Pos returns the position of the next token.
func (p *Parser) Pos() Pos { return p.core().Pos() }

// Loc returns the location of a position.
func (p *Parser) Loc(pos Pos) ir.Location { return p.core().Loc(pos) }

// Failf ends the parse with an error at pos. It does not return.
func (p *Parser) Failf(pos Pos, format string, args ...any) { p.core().Failf(pos, format, args...) }

// Expected ends the parse with an error at the next token: "expected what, found
// …". It does not return.
func (p *Parser) Expected(what string) { p.core().ExpectedAt(p.Pos(), what) }

// Peek returns the text of the next token, or "" if there is none.
func (p *Parser) Peek() string { return p.core().Peek() }

// At reports whether the next token is the given keyword or punctuation.
func (p *Parser) At(token string) bool { return p.Peek() == token }

// Accept consumes the next token if it is the given keyword or punctuation.
func (p *Parser) Accept(token string) bool { return p.core().Accept(token) }

// Expect consumes each of the given keywords and marks of punctuation in turn.
func (p *Parser) Expect(tokens ...string) {
	for _, token := range tokens {
		p.core().Expect(token)
	}
}

// List calls item for each item of a list in the brackets "()", "[]", "<>" or
// "{}", which may be empty.
func (p *Parser) List(brackets string, item func()) { p.core().List(brackets, item) }

// Commas calls item for each of one or more items with commas between them.
func (p *Parser) Commas(item func()) {
	for item(); p.Accept(","); {
		item()
	}
}

// Nested calls read one level deeper, as a rule that calls itself must, so that
// the limit on nesting holds for it.
func (p *Parser) Nested(read func()) { p.core().Nested(read) }

// Enter marks the start of a type that may contain itself. It reports false if t
// is being read already; if true, the caller ends it with [Parser.Leave].
func (p *Parser) Enter(t ir.Type) bool { return p.core().Enter(t) }

// Leave ends the type last entered.
func (p *Parser) Leave() { p.core().Leave() }

// AtKeyword reports whether a bare identifier comes next.
func (p *Parser) AtKeyword() bool { return p.core().AtKeyword() }

// Keyword reads a bare identifier.
func (p *Parser) Keyword() string { return p.core().Keyword() }

// AtString reports whether a string literal comes next.
func (p *Parser) AtString() bool { return p.core().AtString() }

// StringLiteral reads a string literal.
func (p *Parser) StringLiteral() string { return p.core().StringLiteral() }

// Name reads a bare identifier or a string literal.
func (p *Parser) Name() string { return p.core().Name() }

// AtSymbol reports whether @name comes next.
func (p *Parser) AtSymbol() bool { return p.Peek() != "" && p.Peek()[0] == '@' }

// SymbolName reads @name.
func (p *Parser) SymbolName() string { return p.core().SymbolName() }

// AtNumber reports whether a number, or a minus sign, comes next.
func (p *Parser) AtNumber() bool { return p.core().AtNumber() }

// Int reads an integer that 64 bits can hold, as a signed or an unsigned number.
func (p *Parser) Int() int64 { return p.core().Int() }

// BigInt reads an integer of any size.
func (p *Parser) BigInt() *big.Int { return p.core().BigInt() }

// Float reads a floating-point number, or the bits of one in hexadecimal.
func (p *Parser) Float() float64 {
	if !p.AtNumber() {
		p.Expected("a floating-point number")
	}
	return p.core().Attribute(types.F64(p.Context())).(*attr.Float).Float64()
}

// Bool reads true or false.
func (p *Parser) Bool() bool {
	if p.Accept("true") {
		return true
	}
	if !p.Accept("false") {
		p.Expected("true or false")
	}
	return false
}

// Shape reads sizes with an x after each, as before the element type in 4x?xf32.
func (p *Parser) Shape() []int64 { return p.core().Shape(nil) }

// Dimensions reads sizes with an x between them, as in 4x?x8. There may be none.
func (p *Parser) Dimensions() []int64 { return p.core().Dimensions() }

// AcceptX consumes an x, even where it begins a longer word such as xf32.
func (p *Parser) AcceptX() bool { return p.core().AcceptX() }

// AtType reports whether a type comes next.
func (p *Parser) AtType() bool { return p.core().AtType() }

// Type reads a type.
func (p *Parser) Type() ir.Type { return p.core().Type() }

// TypeOf reads a type that must be a T, which what describes: "a memref type".
func TypeOf[T ir.Type](p *Parser, what string) T {
	pos, found := p.Pos(), p.Type()
	t, ok := found.(T)
	if !ok {
		p.Failf(pos, "expected %s, found %v", what, found)
	}
	return t
}

// Types reads one or more types with commas between them.
func (p *Parser) Types() (list []ir.Type) {
	p.Commas(func() { list = append(list, p.Type()) })
	return list
}

// Signature reads a function type, and returns its parts.
func (p *Parser) Signature() (inputs, results []ir.Type) { return p.core().Signature(nil, nil) }

// ArrowTypes reads "->" and one type or a list in parentheses, if an arrow comes next.
func (p *Parser) ArrowTypes() []ir.Type {
	if !p.Accept("->") {
		return nil
	}
	return p.core().ResultTypes(nil)
}

// AtAttribute reports whether an attribute comes next. As in MLIR, the words
// array, strided and distinct do not count as starting one.
func (p *Parser) AtAttribute() bool { return p.core().AtAttribute() }

// Attribute reads an attribute.
func (p *Parser) Attribute() ir.Attribute { return p.core().Attribute(nil) }

// AttributeOf reads an attribute that must be an A, which what describes: "an array".
func AttributeOf[A ir.Attribute](p *Parser, what string) A {
	pos, found := p.Pos(), p.Attribute()
	a, ok := found.(A)
	if !ok {
		p.Failf(pos, "expected %s, found %v", what, found)
	}
	return a
}

// AttributeOfType reads an attribute whose type, t, is left out: 1 for 1 : i32.
func (p *Parser) AttributeOfType(t ir.Type) ir.Attribute { return p.core().Attribute(t) }

// DenseArray reads [1, 2] as an array of the element type.
func (p *Parser) DenseArray(element ir.Type) *attr.DenseArray {
	if p.Expect("["); p.Accept("]") {
		return attr.DenseArrayOfRaw(element, "")
	}
	a := p.core().DenseArrayElements(element)
	p.Expect("]")
	return a
}

// AffineMap reads (d0) -> (d0), with no affine_map around it.
func (p *Parser) AffineMap() *affinemap.Map { return p.core().AffineMap() }

// AffineExpr reads an affine expression, and calls variable to read each name in it.
func (p *Parser) AffineExpr(variable func() *affinemap.Expr) *affinemap.Expr {
	return p.core().AffineExpr(variable)
}
