package nvvm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
)

func verifyTargetAttr(a *TargetAttr) error {
	switch {
	case a.O() < 0 || a.O() > 3:
		return fmt.Errorf("expected an optimization level from 0 to 3, found %d", a.O())
	case a.Triple() == "" || a.Chip() == "":
		return fmt.Errorf("expected a triple and a chip, found %q and %q", a.Triple(), a.Chip())
	case a.Link() != nil && !is.ArrayAttr(is.StringAttr).Holds(a.Link()):
		return fmt.Errorf("expected the names of files to link, found %v", a.Link())
	}
	return nil
}

// version returns the number in the chip's name, as in sm_90a, and whether the
// letter after it asks for the features of that very architecture.
func (a *TargetAttr) version() (number int, exact bool) {
	chip := a.Chip()
	digits := chip[min(len("sm_"), len(chip)):]
	number, _ = strconv.Atoi(strings.TrimSuffix(digits, strings.TrimLeft(digits, "0123456789")))
	return number, strings.HasSuffix(chip, "a")
}

// VerifyModule checks a gpu.module that has the target.
func (a *TargetAttr) VerifyModule(module *ir.Operation) error {
	if number, _ := a.version(); a.VerifyTarget() && number < 20 {
		return module.Errorf("expected a chip from sm_20 on, found %q", a.Chip())
	}
	return nil
}

func traitNVVMRequiresSM(least int) define.Trait {
	return requires(fmt.Sprintf("sm_%d or later", least), func(number int, _ bool) bool { return number >= least })
}

func traitNVVMRequiresSMa(numbers ...int) define.Trait {
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = fmt.Sprintf("sm_%da", number)
	}
	return requires(strings.Join(names, " or "), func(number int, exact bool) bool { return exact && slices.Contains(numbers, number) })
}

// requires is the rule that each target of the modules around an op has the op.
func requires(chips string, has func(number int, exact bool) bool) define.Trait {
	return define.Trait{Name: "RequiresSM", Verify: func(op *ir.Operation) error {
		for module := op.Parent(); module != nil; module = module.Parent() {
			if module.Name() != "gpu.module" {
				continue
			}
			for _, target := range stored.List(module.Property("targets"), stored.As[*TargetAttr]) {
				if target != nil && target.VerifyTarget() && !has(target.version()) {
					return op.Errorf("expected a target of %s, found %s", chips, target.Chip()).Notef(module.Loc(), "the module is here")
				}
			}
		}
		return nil
	}}
}

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	var expected is.Attribute
	switch a.Name {
	case "nvvm.kernel":
		if op.Name() != "llvm.func" {
			return op.Errorf("expected %s only on an llvm.func", a.Name)
		}
	case "nvvm.maxntid", "nvvm.reqntid", "nvvm.cluster_dim":
		expected = is.AllOf(is.DenseArrayAttr(is.SignlessInteger(32)), is.Length(device.Between(1, 3)))
	case "nvvm.minctasm", "nvvm.maxnreg", "nvvm.cluster_max_blocks":
		expected = is.IntegerAttr(is.AnyType)
	case "nvvm.blocksareclusters":
		if op.Attribute("nvvm.reqntid") == nil || op.Attribute("nvvm.cluster_dim") == nil {
			return op.Errorf("expected nvvm.reqntid and nvvm.cluster_dim beside %s", a.Name)
		}
	}
	if !expected.Holds(a.Value) {
		return op.Errorf("expected %s to be %v, found %v", a.Name, expected, a.Value)
	}
	return nil
}

func verifyArgumentAttribute(function *ir.Operation, i int, a ir.NamedAttribute) error {
	if a.Name != "nvvm.grid_constant" {
		return nil
	}
	beside := stored.List(function.Property("arg_attrs"), stored.As[*attr.Dictionary])[i]
	if function.Attribute("nvvm.kernel") == nil || !is.UnitAttr.Holds(a.Value) || beside.Lookup("llvm.byval") == nil {
		return function.Errorf("expected %s with no value, on an argument of a kernel that has llvm.byval", a.Name)
	}
	return nil
}
