package llvm

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// Several ops begin with optional keywords, each of which is a case of an enum.

// acceptCase consumes the next keyword if it spells a case of e. Otherwise it
// gives the case numbered 0, which is the default of each such enum.
func acceptCase(p *asm.Parser, e *define.Enum) uint64 {
	if p.AtKeyword() {
		if v, ok := e.Lookup(p.Peek()); ok {
			p.Keyword()
			return v
		}
	}
	return 0
}

// printCase writes a case and a space, unless it is the default.
func printCase[E interface {
	~uint64
	fmt.Stringer
}](p *asm.Printer, v E) {
	if v != 0 {
		p.Print(v, " ")
	}
}

// parseNumbered reads an optional keyword into a property that holds the number of its case.
func parseNumbered(p *asm.Parser, parts *ir.Parts, name string, e *define.Enum) {
	asm.Set(parts, name, attr.I64(p.Context(), int64(acceptCase(p, e))))
}

func parseLinkage(p *asm.Parser) *LinkageAttr {
	return LinkageAttrOf(p.Context(), Linkage(acceptCase(p, &linkageEnum)))
}

func parseConvention(p *asm.Parser, parts *ir.Parts) {
	asm.Set(parts, "CConv", CConvAttrOf(p.Context(), CConv(acceptCase(p, &cConvEnum))))
}

// parseFlag reads an optional keyword into a unit property.
func parseFlag(p *asm.Parser, parts *ir.Parts, keyword, name string) {
	asm.Set(parts, name, stored.OfFlag(p.Context(), p.Accept(keyword)))
}

func printFlag(p *asm.Printer, set bool, keyword string) {
	if set {
		p.Print(keyword, " ")
	}
}

// printAttributes is p.Attributes, which also leaves out fastmath flags of none.
func printAttributes(p *asm.Printer, op *ir.Operation, except ...string) {
	if flags := op.Property("fastmathFlags"); flags != nil && stored.Wrapped[FastmathFlags](flags) == 0 {
		except = append(except, "fastmathFlags")
	}
	p.Attributes(op, except...)
}
