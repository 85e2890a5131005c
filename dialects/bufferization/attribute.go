package bufferization

import (
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func verifyAttribute(op *ir.Operation, a ir.NamedAttribute) error {
	if a.Name != "bufferization.manual_deallocation" {
		return op.Errorf("expected an attribute that the bufferization dialect has for ops, found %s", a.Name)
	}
	accesses, _ := define.EffectsOf(op)
	if !slices.ContainsFunc(accesses, func(a define.Access) bool { return a.Effect&(define.Allocate|define.Free) != 0 }) {
		return op.Errorf("expected %s only on an op that allocates or frees, found that this does neither", a.Name)
	}
	return nil
}

func verifyArgumentAttribute(function *ir.Operation, _ int, a ir.NamedAttribute) error {
	var want string
	var ok bool
	switch a.Name {
	case "bufferization.writable":
		want, ok = "true or false, on a function with a body", is.BoolAttr.Holds(a.Value) && !function.Region(0).Empty()
	case "bufferization.access":
		want = `"none", "read", "write" or "read-write"`
		ok = is.StringAttr.Holds(a.Value) && slices.Contains([]string{"none", "read", "write", "read-write"}, stored.String(a.Value))
	case "bufferization.buffer_layout":
		_, isMap := a.Value.(*affinemap.Map)
		_, isLayout := a.Value.(types.Layout)
		want, ok = "a memref's layout", isMap || isLayout
	default:
		return function.Errorf("expected an attribute that the bufferization dialect has for arguments, found %s", a.Name)
	}
	if !ok {
		return function.Errorf("expected %s to be %s, found %v", a.Name, want, a.Value)
	}
	return nil
}
