package llvm

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// parseConstantRangeAttr reads <i32, 0, 10>. The bounds are cut to the width.
func parseConstantRangeAttr(p *asm.Parser) *ConstantRangeAttr {
	p.Expect("<")
	t := types.IntegerOf(p.Context(), asm.TypeOf[*types.Integer](p, "an integer type").Width(), types.Signless)
	p.Expect(",")
	lower := attr.BigIntegerOf(t, p.BigInt())
	p.Expect(",")
	upper := attr.BigIntegerOf(t, p.BigInt())
	p.Expect(">")
	return ConstantRangeAttrOf(p.Context(), lower, upper)
}

func printConstantRangeAttr(p *asm.Printer, a *ConstantRangeAttr) {
	p.Print("<", a.Lower().Type(), ", ", a.Lower().Big(), ", ", a.Upper().Big(), ">")
}

func verifyConstantRangeAttr(a *ConstantRangeAttr) error {
	if a.Lower().Type() != a.Upper().Type() {
		return fmt.Errorf("expected bounds of one type, found %v and %v", a.Lower(), a.Upper())
	}
	return nil
}

func verifyAliasScopeAttr(a *AliasScopeAttr) error {
	switch a.ID().(type) {
	case *attr.String, *attr.Distinct:
		return nil
	}
	return fmt.Errorf("expected a string or a distinct attribute as the id, found %v", a.ID())
}

func verifyTargetFeaturesAttr(a *TargetFeaturesAttr) error {
	for _, feature := range a.Features() {
		if s := feature.Value(); s == "" || s[0] != '+' && s[0] != '-' || strings.Contains(s, ",") {
			return fmt.Errorf("expected one feature, with + or - before it, found %v", feature)
		}
	}
	return nil
}

func isTBAANodeAttr(a ir.Attribute) bool {
	switch a.(type) {
	case *TBAARootAttr, *TBAATypeDescAttr:
		return true
	}
	return false
}

// notationTBAATypeDescAttrMembers is a list in braces.
func notationTBAATypeDescAttrMembers() define.Notation {
	return notation.Bracketed("{}", notation.List(notation.Stripped("llvm.tbaa_member")))
}

func verifyMlirModuleFlagAttr(a *MlirModuleFlagAttr) error {
	expected := is.AnyOf(is.IntegerAttr(is.AnyType), is.StringAttr)
	switch a.Key().Value() {
	case "CG Profile":
		expected = is.ArrayAttr(is.AttrKind[*CGProfileEntryAttr]())
	case "ProfileSummary":
		expected = is.AttrKind[*ProfileSummaryAttr]()
	}
	if !expected.Holds(a.Value()) {
		return fmt.Errorf("expected the flag %v to be %v, found %v", a.Key(), expected, a.Value())
	}
	return nil
}

func verifyModuleFlags(op ModuleFlagsOp) error {
	for _, flag := range op.Flags().Elements() {
		if _, ok := flag.(*MlirModuleFlagAttr); !ok {
			return op.Op().Errorf("expected a #llvm.mlir.module_flag, found %v", flag)
		}
	}
	return verifyInModule(op.Op())
}

func verifyLinkerOptions(op *ir.Operation) error { return verifyInModule(op) }

func isModule(op *ir.Operation) bool { return op.Has(ir.SymbolTable) && op.Has(ir.IsolatedFromAbove) }

func verifyInModule(op *ir.Operation) error {
	if parent := op.Parent(); parent != nil && !isModule(parent) {
		return op.Errorf("expected to lie directly within a module, found it in %s", parent.Name())
	}
	return nil
}
