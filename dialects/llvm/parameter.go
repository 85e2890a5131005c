package llvm

import (
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
)

// A parameterRule says how one of LLVM's attributes of arguments and results may be used.
type parameterRule struct {
	value        is.Attribute
	on           is.Type
	onlyArgument bool
}

func ruleOf(name string) (r parameterRule) {
	pointer := is.Kind[*PtrType]()
	switch name {
	case "llvm.noalias", "llvm.nonnull":
		return parameterRule{value: is.UnitAttr, on: pointer}
	case "llvm.readonly", "llvm.readnone", "llvm.writeonly", "llvm.nest", "llvm.nocapture", "llvm.nofree":
		return parameterRule{value: is.UnitAttr, on: pointer, onlyArgument: true}
	case "llvm.sret", "llvm.byval", "llvm.byref", "llvm.inalloca", "llvm.preallocated", "llvm.elementtype":
		return parameterRule{value: is.TypeAttr(is.AnyType), on: pointer, onlyArgument: name != "llvm.elementtype"}
	case "llvm.signext", "llvm.zeroext":
		return parameterRule{value: is.UnitAttr, on: is.Integer()}
	case "llvm.align", "llvm.dereferenceable", "llvm.dereferenceable_or_null":
		return parameterRule{value: is.IntegerAttr(is.AnyType), on: pointer}
	case "llvm.noundef", "llvm.inreg", "llvm.returned":
		return parameterRule{value: is.UnitAttr, onlyArgument: name == "llvm.returned"}
	case "llvm.alignstack":
		return parameterRule{value: is.IntegerAttr(is.AnyType), onlyArgument: true}
	case "llvm.allocalign", "llvm.allocptr":
		return parameterRule{onlyArgument: true}
	}
	return r
}

// check applies the rule to an attribute on a t. A type that LLVM lacks may have
// any, as it is yet to be converted.
func (r parameterRule) check(function *ir.Operation, a ir.NamedAttribute, t ir.Type) error {
	switch {
	case !r.value.Holds(a.Value):
		return function.Errorf("expected %s to be %v, found %v", a.Name, r.value, a.Value)
	case !r.on.Holds(t) && IsCompatibleType(t):
		return function.Errorf("expected %s on %v, found it on %v", a.Name, r.on, t)
	}
	return nil
}

func verifyArgumentAttribute(function *ir.Operation, i int, a ir.NamedAttribute) error {
	f, ok := define.As[define.Function](function)
	if !ok {
		return nil
	}
	inputs, _ := f.Signature()
	return ruleOf(a.Name).check(function, a, inputs[i])
}

func verifyResultAttribute(function *ir.Operation, i int, a ir.NamedAttribute) error {
	f, ok := define.As[define.Function](function)
	if !ok {
		return nil
	}
	_, results := f.Signature()
	rule := ruleOf(a.Name)
	switch {
	case isa[*VoidType](results[i]):
		return function.Errorf("expected no attribute on a result of void, found %s", a.Name)
	case rule.onlyArgument:
		return function.Errorf("expected %s on an argument, found it on a result", a.Name)
	}
	return rule.check(function, a, results[i])
}
