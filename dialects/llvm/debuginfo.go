package llvm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// A dwarfNames is one family of DWARF's constants.
type dwarfNames struct {
	prefix string
	// list has the names less the prefix. Each is one more than the one before,
	// unless it is followed by = and its number.
	list string

	once    sync.Once
	numbers map[string]uint64
	names   map[uint64]string
}

func (d *dwarfNames) indexed() *dwarfNames {
	d.once.Do(func() {
		d.numbers, d.names = make(map[string]uint64), make(map[uint64]string)
		var next uint64
		for entry := range strings.FieldsSeq(d.list) {
			name, number, _ := strings.Cut(entry, "=")
			if n, err := strconv.ParseUint(number, 0, 64); err == nil {
				next = n
			}
			d.numbers[d.prefix+name], d.names[next] = next, d.prefix+name
			next++
		}
	})
	return d
}

func (d *dwarfNames) parse(p *asm.Parser) ir.Attribute {
	if n, err := strconv.ParseUint(p.Peek(), 10, 32); err == nil && d.indexed().names[n] == "" {
		return attr.I64(p.Context(), p.Int()) // as print writes it
	}
	n, ok := d.indexed().numbers[p.Peek()]
	if !ok {
		p.Expected("one of DWARF's " + d.prefix + " constants")
	}
	p.Keyword()
	return attr.I64(p.Context(), int64(n))
}

// print writes the name of a constant, or its number if it has none.
func (d *dwarfNames) print(p *asm.Printer, a ir.Attribute) {
	n := stored.Int[uint64](a)
	p.Print(cmp.Or(d.indexed().names[n], strconv.FormatUint(n, 10)))
}

func (d *dwarfNames) notation() define.Notation {
	return define.Notation{Parse: d.parse, Print: d.print, Starts: (*asm.Parser).AtKeyword}
}

func notationDIBasicTypeAttrEncoding() define.Notation         { return dwarfEncodings.notation() }
func notationDIStringTypeAttrEncoding() define.Notation        { return dwarfEncodings.notation() }
func notationDIBasicTypeAttrTag() define.Notation              { return dwarfTags.notation() }
func notationDICompositeTypeAttrTag() define.Notation          { return dwarfTags.notation() }
func notationDIDerivedTypeAttrTag() define.Notation            { return dwarfTags.notation() }
func notationDIImportedEntityAttrTag() define.Notation         { return dwarfTags.notation() }
func notationDIStringTypeAttrTag() define.Notation             { return dwarfTags.notation() }
func notationDICompileUnitAttrSourceLanguage() define.Notation { return dwarfLanguages.notation() }
func notationDIExpressionElemAttrOpcode() define.Notation      { return dwarfOperations.notation() }

func notationDISubroutineTypeAttrCallingConvention() define.Notation {
	return dwarfConventions.notation()
}

// directiveExpressionArg is the arguments of an operation of an expression. They
// are numbers, but for the encoding that DW_OP_LLVM_convert has second.
func directiveExpressionArg() define.Directive {
	converts := func(opcode *define.Slot) bool {
		return stored.Int[uint64](opcode.Attribute) == dwarfOperations.indexed().numbers["DW_OP_LLVM_convert"]
	}
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			var arguments []ir.Attribute
			p.Commas(func() {
				if len(arguments) > 0 && converts(slots[0]) && p.AtKeyword() {
					arguments = append(arguments, dwarfEncodings.parse(p))
				} else {
					arguments = append(arguments, attr.I64(p.Context(), p.Int()))
				}
			})
			slots[1].Attribute = attr.ArrayOf(p.Context(), arguments...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			for i, a := range stored.As[*attr.Array](slots[1].Attribute).Elements() {
				p.Comma(i)
				if i > 0 && converts(slots[0]) {
					dwarfEncodings.print(p, a)
				} else {
					p.Print(stored.Int[uint64](a))
				}
			}
		},
	}
}

func isDINodeAttr(a ir.Attribute) bool {
	switch a.(type) {
	case *DIAnnotationAttr, *DIGenericSubrangeAttr, *DIImportedEntityAttr, *DILabelAttr, *DISubrangeAttr:
		return true
	}
	return isDIScopeAttr(a) || isDITypeAttr(a) || isDIVariableAttr(a)
}

func isDIScopeAttr(a ir.Attribute) bool {
	switch a.(type) {
	case *DICommonBlockAttr, *DICompileUnitAttr, *DICompositeTypeAttr, *DIDerivedTypeAttr, *DIFileAttr, *DIModuleAttr,
		*DINamespaceAttr, *DILexicalBlockAttr, *DILexicalBlockFileAttr, *DISubprogramAttr:
		return true
	}
	return false
}

func isDITypeAttr(a ir.Attribute) bool {
	switch a.(type) {
	case *DINullTypeAttr, *DIBasicTypeAttr, *DICompositeTypeAttr, *DIDerivedTypeAttr, *DIStringTypeAttr, *DISubroutineTypeAttr:
		return true
	}
	return false
}

func isDIVariableAttr(a ir.Attribute) bool {
	switch a.(type) {
	case *DIGlobalVariableAttr, *DILocalVariableAttr:
		return true
	}
	return false
}

// hasSubprogram reports whether a location carries a function's debug information.
func hasSubprogram(loc ir.Location) bool {
	if loc.Kind() == ir.FusedLocation {
		if _, ok := loc.Metadata().(*DISubprogramAttr); ok {
			return true
		}
	}
	return slices.ContainsFunc(loc.Parts(), hasSubprogram)
}
