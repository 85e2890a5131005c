// Package prefetch holds the syntax that memref.prefetch and affine.prefetch share:
//
//	, (read | write), locality<integer>, (data | instr)
package prefetch

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// ParseHints reads the properties isWrite, localityHint and isDataCache.
func ParseHints(p *asm.Parser, parts *ir.Parts) {
	choose := func(property, yes, no string) {
		p.Expect(",")
		if !p.At(yes) && !p.At(no) {
			p.Expected("'" + yes + "' or '" + no + "'")
		}
		asm.Set(parts, property, attr.Bool(p.Context(), p.Keyword() == yes))
	}
	choose("isWrite", "write", "read")
	p.Expect(",", "locality", "<")
	asm.Set(parts, "localityHint", p.AttributeOfType(types.I32(p.Context())))
	p.Expect(">")
	choose("isDataCache", "data", "instr")
}

// PrintHints writes what [ParseHints] reads, and then op's other attributes, less
// the named ones.
func PrintHints(p *asm.Printer, op *ir.Operation, except ...string) {
	choose := func(property, yes, no string) string {
		if stored.Bool(op.Property(property)) {
			return yes
		}
		return no
	}
	p.Print(", ", choose("isWrite", "write", "read"), ", locality<", stored.Int[int64](op.Property("localityHint")), ">, ",
		choose("isDataCache", "data", "instr"))
	p.Attributes(op, append(except, "isWrite", "localityHint", "isDataCache")...)
}
