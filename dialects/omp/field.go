package omp

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/atomic"
	"github.com/gomlir/gomlir/ir"
)

// Ops share clauses, and a clause has the same fields in each op. These functions
// give a field's contents, or nothing if the op has no such clause.

func operands(op *ir.Operation, name string) []*ir.Value {
	if slices.ContainsFunc(define.OpDeclarationOf(op).Operands, func(v define.Value) bool { return v.Name == name }) {
		return define.Operands(op, name)
	}
	return nil
}

func list(op *ir.Operation, name string) []ir.Attribute {
	return stored.As[*attr.Array](op.Property(name)).Elements()
}

func isA(op *ir.Operation, names ...string) bool {
	return op != nil && slices.Contains(names, op.Name())
}

func isOpenMP(op *ir.Operation) bool { return op.OpName().Dialect() == "omp" }

// around returns the nearest op around op for which wanted is true, or nil.
func around(op *ir.Operation, wanted func(*ir.Operation) bool) *ir.Operation {
	for op = op.Parent(); op != nil && !wanted(op); {
		op = op.Parent()
	}
	return op
}

func named(names ...string) func(*ir.Operation) bool {
	return func(op *ir.Operation) bool { return isA(op, names...) }
}

var isPointerLikeType = atomic.IsPointer

// A keyword is an enum in an attribute, which clauses write as a bare word.
type keyword struct {
	enum *define.Enum
	kind string
}

func (k keyword) parse(p *asm.Parser) ir.Attribute {
	return define.NewAttribute(p.Context(), Dialect, k.kind, attr.I64(p.Context(), int64(k.enum.Parse(p))))
}

func (k keyword) text(a ir.Attribute) string { return k.enum.Format(stored.Wrapped[uint64](a)) }

func (k keyword) directive() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) { s[0].Attribute = k.parse(p) },
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) { p.Print(k.text(s[0].Attribute)) },
	}
}

// directiveClauseAttr writes a keyword, of the enum that goes with the field's name.
func directiveClauseAttr() define.Directive {
	keywords := map[string]keyword{
		"bind_kind":        {&clauseBindKindEnum, "bindkind"},
		"cancel_directive": {&clauseCancellationConstructTypeEnum, "cancellationconstructtype"},
		"memory_order":     {&clauseMemoryOrderKindEnum, "memoryorderkind"},
		"proc_bind_kind":   {&clauseProcBindKindEnum, "procbindkind"},
	}
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) { s[0].Attribute = keywords[s[0].Name].parse(p) },
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			p.Print(keywords[s[0].Name].text(s[0].Attribute))
		},
	}
}

func complete(d *define.Dialect) {
	for i := range d.Ops {
		op := &d.Ops[i]
		op.Traits = append(op.Traits, define.Trait{Name: "Clauses", Verify: verifyClauses})
		if slices.ContainsFunc(op.Properties, func(p define.Property) bool { return strings.HasSuffix(p.Name, "_syms") }) {
			op.VerifySymbolUses = verifyRecipes
		}
	}
}
