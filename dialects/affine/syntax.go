package affine

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A space is a map or a set, as far as its inputs go.
type space interface {
	ir.Attribute
	NumDims() int
	NumSymbols() int
}

// parseInputs reads (%dimension, …) [%symbol, …]? for a map or a set, appends the
// values to the op's operands, and returns their number.
func parseInputs(p *asm.Parser, parts *ir.Parts, s space) int {
	pos, dims := p.Pos(), p.OperandsIn("()")
	var symbols []asm.Operand
	if p.At("[") {
		symbols = p.OperandsIn("[]")
	}
	if len(dims) != s.NumDims() || len(symbols) != s.NumSymbols() {
		p.Failf(pos, "expected %d dimensions and %d symbols, found %d and %d", s.NumDims(), s.NumSymbols(), len(dims), len(symbols))
	}
	p.Resolve(parts, types.Index(p.Context()), append(dims, symbols...)...)
	return len(dims) + len(symbols)
}

// printApplied writes a map or a set, and then what parseInputs reads.
func printApplied(p *asm.Printer, s space, inputs []*ir.Value) {
	p.Print(s, "(", inputs[:s.NumDims()], ")")
	if symbols := inputs[s.NumDims():]; len(symbols) > 0 {
		p.Print("[", symbols, "]")
	}
}

func verifyInputCount(op *ir.Operation, s space, found int) error {
	if n := s.NumDims() + s.NumSymbols(); found != n {
		return op.Errorf("expected a value for each of the %d inputs of %v, found %d", n, s, found)
	}
	return nil
}

// An inline is a map that is written with values in the places of its inputs, as
// in [%i + 1, symbol(%n)]. They are numbered as they first occur.
type inline struct {
	dims, symbols []asm.Operand
	results       []*affinemap.Expr
}

func indexOf(list []asm.Operand, name asm.Operand) int {
	return slices.IndexFunc(list, func(o asm.Operand) bool { return o.String() == name.String() })
}

// add returns the position of name in list, to which it adds name if need be.
func add(list *[]asm.Operand, name asm.Operand) int {
	if i := indexOf(*list, name); i >= 0 {
		return i
	}
	*list = append(*list, name)
	return len(*list) - 1
}

// parseResult reads one expression. A value stays what it first was: a dimension or a symbol.
func (m *inline) parseResult(p *asm.Parser) {
	m.results = append(m.results, p.AffineExpr(func() *affinemap.Expr {
		symbol := p.Accept("symbol")
		if symbol {
			p.Expect("(")
		}
		name := p.Operand()
		if symbol {
			p.Expect(")")
		}
		if indexOf(m.dims, name) < 0 && (symbol || indexOf(m.symbols, name) >= 0) {
			return affinemap.Symbol(p.Context(), add(&m.symbols, name))
		}
		return affinemap.Dim(p.Context(), add(&m.dims, name))
	}))
}

func parseInline(p *asm.Parser, brackets string) *inline {
	m := new(inline)
	p.List(brackets, func() { m.parseResult(p) })
	return m
}

// merge appends the results of other to m, with their inputs numbered as m's.
func (m *inline) merge(ctx *ir.Context, other *inline) {
	var dims, symbols []*affinemap.Expr
	for _, name := range other.dims {
		dims = append(dims, affinemap.Dim(ctx, add(&m.dims, name)))
	}
	for _, name := range other.symbols {
		symbols = append(symbols, affinemap.Symbol(ctx, add(&m.symbols, name)))
	}
	for _, e := range other.results {
		m.results = append(m.results, e.Replace(dims, symbols))
	}
}

// resolve gives the op the map under the name, and its inputs as operands.
func (m *inline) resolve(p *asm.Parser, parts *ir.Parts, name string) {
	asm.Set(parts, name, affinemap.MapOf(p.Context(), len(m.dims), len(m.symbols), m.results...))
	p.Resolve(parts, types.Index(p.Context()), slices.Concat(m.dims, m.symbols)...)
}

// sharesName reports whether the expressions name results of one op more than once, as
// %x#0 and %x#1. MLIR takes the second for the first, and cannot read its number.
func sharesName(m *affinemap.Map, results []*affinemap.Expr, inputs []*ir.Value) bool {
	var named []*ir.Operation
	for _, result := range results {
		for e := range result.Walk() {
			var from *ir.Operation
			if e.Kind() == affinemap.KindDim {
				from = inputs[e.Position()].DefiningOp()
			} else if e.Kind() == affinemap.KindSymbol {
				from = inputs[m.NumDims()+e.Position()].DefiningOp()
			}
			if from != nil && from.NumResults() > 1 {
				if slices.Contains(named, from) {
					return true
				}
				named = append(named, from)
			}
		}
	}
	return false
}

// printInline writes some results of m with the inputs in their places.
func printInline(p *asm.Printer, m *affinemap.Map, results []*affinemap.Expr, inputs []*ir.Value) {
	if sharesName(m, results, inputs) {
		p.Decline()
	}
	asm.Each(p, results, func(e *affinemap.Expr) {
		p.Print(string(e.Append(nil, func(before []byte, leaf *affinemap.Expr) []byte {
			p.Print(string(before))
			if leaf.Kind() == affinemap.KindDim {
				p.Print(inputs[leaf.Position()])
			} else {
				p.Print("symbol(", inputs[m.NumDims()+leaf.Position()], ")")
			}
			return before[:0]
		})))
	})
}
