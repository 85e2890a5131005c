package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

// isTargetAttr holds for the upstream targets, and for an attribute of your own
// that has the marker method IsGPUTarget.
func isTargetAttr(a ir.Attribute) bool {
	if _, ok := a.(interface{ IsGPUTarget() }); ok {
		return true
	}
	target, ok := a.(define.Instance)
	return ok && slices.Contains([]string{"nvvm.target", "rocdl.target", "spirv.target_env", "xevm.target"}, define.NameOf(target))
}

func traitDataLayout() define.Trait { return datalayout.Trait }

// verifyModule lets each target that has the method VerifyModule check the ops in the module.
func verifyModule(op *ir.Operation) error {
	for _, target := range stored.List(op.Property("targets"), stored.As[ir.Attribute]) {
		if target, ok := target.(interface{ VerifyModule(*ir.Operation) error }); ok {
			if err := target.VerifyModule(op); err != nil {
				return err
			}
		}
	}
	return nil
}

// directiveOffloadingHandler is <attribute>, or nothing for #gpu.select_object.
func directiveOffloadingHandler() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			slots[0].Attribute = SelectObjectAttrOf(p.Context(), nil)
			if p.Accept("<") {
				slots[0].Attribute = p.Attribute()
				p.Expect(">")
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			if first, ok := slots[0].Attribute.(*SelectObjectAttr); slots[0].Attribute != nil && (!ok || first.Target() != nil) {
				p.Print("<", slots[0].Attribute, ">")
			}
		},
	}
}

// directiveObject is the bytes of an object as a string, after "format =" unless that is fatbin.
func directiveObject() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			format := CompilationTargetFatbin
			if p.AtKeyword() {
				format = CompilationTarget(compilationTargetEnum.Parse(p))
				p.Expect("=")
			}
			slots[0].Attribute, slots[1].Attribute = attr.I64(p.Context(), int64(format)), asm.AttributeOf[*attr.String](p, "a string")
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			if format := stored.Int[CompilationTarget](slots[0].Attribute); format != CompilationTargetFatbin {
				p.Print(format, " = ")
			}
			p.Print(slots[1].Attribute)
		},
	}
}

func verifyObjectAttr(a *ObjectAttr) error {
	if !isTargetAttr(a.Target()) {
		return fmt.Errorf("expected a target, found %v", a.Target())
	}
	return nil
}

func verifySelectObjectAttr(a *SelectObjectAttr) error {
	if index, ok := a.Target().(*attr.Integer); a.Target() == nil || ok && index.Int64() >= 0 || isTargetAttr(a.Target()) {
		return nil
	}
	return fmt.Errorf("expected a target or the index of an object, found %v", a.Target())
}

func verifyKernelMetadataAttr(a *KernelMetadataAttr) error {
	if a.Name().Value() == "" {
		return errors.New("expected a name that is not empty")
	}
	if a.ArgAttrs() != nil && !is.ArrayAttr(is.AttrKind[*attr.Dictionary]()).Holds(a.ArgAttrs()) {
		return fmt.Errorf("expected a dictionary for each argument, found %v", a.ArgAttrs())
	}
	return nil
}

// KernelTableAttrOf returns #gpu.kernel_table, which has the kernels in the order of their names.
func KernelTableAttrOf(ctx *ir.Context, kernels []*KernelMetadataAttr) *KernelTableAttr {
	sorted := slices.SortedFunc(slices.Values(kernels), func(a, b *KernelMetadataAttr) int {
		return cmp.Compare(a.Name().Value(), b.Name().Value())
	})
	table := stored.OfList(ctx, sorted, func(k *KernelMetadataAttr) ir.Attribute { return k })
	return define.NewAttribute(ctx, Dialect, "kernel_table", table).(*KernelTableAttr)
}

// parseKernelTableAttr reads <> or <[kernels]>.
func parseKernelTableAttr(p *asm.Parser) *KernelTableAttr {
	var kernels []*KernelMetadataAttr
	p.Expect("<")
	if p.At("[") {
		p.List("[]", func() {
			kernels = append(kernels, define.StrippedAttribute(p, "gpu.kernel_metadata").(*KernelMetadataAttr))
		})
	}
	p.Expect(">")
	return KernelTableAttrOf(p.Context(), kernels)
}

func printKernelTableAttr(p *asm.Printer, a *KernelTableAttr) {
	p.Print("<")
	if len(a.KernelTable()) > 0 {
		p.Print(define.ParameterOf(a, 0))
	}
	p.Print(">")
}

func verifyKernelTableAttr(a *KernelTableAttr) error {
	kernels := a.KernelTable()
	for i := 1; i < len(kernels); i++ {
		if name := kernels[i].Name(); name == kernels[i-1].Name() {
			return fmt.Errorf("expected each name once, found %v again", name)
		}
	}
	return nil
}
