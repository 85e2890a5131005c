package irdl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/pdlsyntax"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
)

func directiveAttributesOp() define.Directive { return pdlsyntax.NamedValues("") }

// A region that may be left out if its one block is empty.
func directiveSingleBlockRegion() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			r := new(ir.Region)
			if p.At("{") {
				r = p.Region()
			}
			s[0].Regions = []*ir.Region{r}
			if r.Empty() {
				r.AddBlock()
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			if r := s[0].Regions[0]; r.Entry().First() != nil {
				p.Region(r, asm.Whole)
			}
		},
	}
}

var directiveNamedValueListWithVariadicity = directiveNamedValueList

// (name: variadicity? %constraint, …), with variadicities if there is a third slot
func directiveNamedValueList() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			var names []ir.Attribute
			var arities []*VariadicityAttr
			p.List("()", func() {
				names = append(names, attr.StringOf(p.Context(), p.Keyword()))
				var arity Variadicity
				p.Expect(":")
				if len(s) > 2 && p.AtKeyword() {
					arity = Variadicity(variadicityEnum.Parse(p))
				}
				s[0].Operands, arities = append(s[0].Operands, p.Operand()), append(arities, VariadicityAttrOf(p.Context(), arity))
			})
			s[1].Attribute = attr.ArrayOf(p.Context(), names...)
			if len(s) > 2 {
				s[2].Attribute = VariadicityArrayAttrOf(p.Context(), arities)
			}
		},
		Print: func(p *asm.Printer, op *ir.Operation, s []*define.Slot) {
			p.Print("(")
			for i, name := range namesOf(op) {
				p.Comma(i)
				p.Print(name, ": ")
				if len(s) > 2 {
					if arity := s[2].Attribute.(*VariadicityArrayAttr).Value()[i].Value(); arity != VariadicitySingle {
						p.Print(arity, " ")
					}
				}
				p.Print(s[0].Values[i])
			}
			p.Print(")")
		},
	}
}

func namesOf(op *ir.Operation) []string { return stored.List(op.Property("names"), stored.String) }

// looseNames, in the Context into which [LoadFile] reads, lets a sketch have the names of ODS.
type looseNames struct{ allowed bool }

func verifyName(op *ir.Operation, name string) error {
	if ir.Local[looseNames](op.Context()).allowed {
		return nil
	}
	isPlain := func(r rune) bool { return r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '_' }
	if name == "" || name[0] == '_' || strings.Contains(name, "__") || strings.TrimFunc(name, isPlain) != "" {
		return op.Errorf("expected a name of lower-case letters and digits, with single underscores after the first, found %q", name)
	}
	return nil
}

func verifySymbolName(op *ir.Operation) error {
	name, _ := symbol.Name(op)
	return verifyName(op, strings.TrimLeft(name, "!#"))
}

func verifyNamedValues(op *ir.Operation) error {
	names := namesOf(op)
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return op.Errorf("expected each name once, found %q twice", name)
		}
		if err := verifyName(op, name); err != nil {
			return err
		}
	}
	if arities, ok := op.Property("variadicity").(*VariadicityArrayAttr); ok && len(arities.Value()) != op.NumOperands() {
		return op.Errorf("expected a variadicity for each of %d values, found %d", op.NumOperands(), len(arities.Value()))
	}
	return pdlsyntax.VerifyNames(op, len(names), op.Operands())
}

func complete(d *define.Dialect) {
	for _, name := range []string{"dialect", "operation", "type", "attribute"} {
		d.Op(name).Verify = verifySymbolName
	}
	for _, name := range []string{"operands", "results", "parameters", "regions"} {
		d.Op(name).Verify = verifyNamedValues
	}
}

func verifyOperationRegions(op OperationOp) error {
	owners := make(map[string]*ir.Operation)
	for list := range op.Body().Entry().Ops() {
		for _, name := range namesOf(list) {
			if other := owners[name]; other != nil {
				return op.Op().Errorf("expected the name %q once, found it in %s and %s", name, other.Name(), list.Name())
			}
			owners[name] = list
		}
	}
	return nil
}

func verifyAttributes(op AttributesOp) error {
	return pdlsyntax.VerifyNames(op.Op(), len(op.AttributeValueNames()), op.AttributeValues())
}

func verifyRegion(op RegionOp) error {
	if n, ok := op.NumberOfBlocks(); ok && n < 1 {
		return op.Op().Errorf("expected at least one block, found %d", n)
	}
	return nil
}

func verifyBase(op BaseOp) error {
	if name, named := op.BaseName(); named == (op.BaseRef() != nil) || named && strings.IndexAny(name, "!#") != 0 {
		return op.Op().Errorf("expected either a reference, or a name that begins with ! or #")
	}
	return nil
}

func verifyBaseSymbolUses(op BaseOp, tables *symbol.Tables) error {
	if op.BaseRef() == nil {
		return nil
	}
	return verifyDefinition(op.Op(), tables, op.BaseRef())
}

func verifyParametricSymbolUses(op ParametricOp, tables *symbol.Tables) error {
	return verifyDefinition(op.Op(), tables, op.BaseType())
}

// definitionOf looks a reference up from beside the op's dialect.
func definitionOf(op *ir.Operation, tables *symbol.Tables, name *attr.SymbolRef) *ir.Operation {
	dialect := op
	for dialect.Parent() != nil && dialect.Name() != "irdl.dialect" {
		dialect = dialect.Parent()
	}
	return tables.Resolve(cmp.Or(dialect.Parent(), dialect), name)
}

func verifyDefinition(op *ir.Operation, tables *symbol.Tables, name *attr.SymbolRef) error {
	if found := definitionOf(op, tables, name); found == nil || found.Name() != "irdl.type" && found.Name() != "irdl.attribute" {
		return op.Errorf("expected %v to name an irdl.type or an irdl.attribute", name)
	}
	return nil
}
