package ptr

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/datalayout"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A pointerLike is a type that refers to memory: !ptr.ptr, a memref, or a type of
// another dialect's that has these methods.
type pointerLike interface{ MemorySpace() ir.Attribute }

func isPtrLikeType(t ir.Type) bool {
	switch t.(type) {
	case *types.MemRef, *types.UnrankedMemRef:
		return true
	}
	_, ok := t.(interface {
		pointerLike
		IsPtrLikeType()
	})
	return ok
}

func verifyPtrMetadataType(t *PtrMetadataType) error {
	if _, bare := t.Type().(*PtrType); bare {
		return fmt.Errorf("expected a type that has more than an address, found %v", t.Type())
	}
	return nil
}

func verifyFromPtr(op *ir.Operation) error {
	return verifyConversion(op, op.Operand(0).Type(), op.Result(0).Type())
}

func verifyToPtr(op *ir.Operation) error {
	return verifyConversion(op, op.Result(0).Type(), op.Operand(0).Type())
}

func verifyConversion(op *ir.Operation, bare, rich ir.Type) error {
	if _, ok := rich.(*PtrType); ok {
		return op.Errorf("expected a !ptr.ptr on one side only, found it on both")
	}
	if bare.(*PtrType).MemorySpace() != rich.(pointerLike).MemorySpace() {
		return op.Errorf("expected one memory space, found %v and %v", bare, rich)
	}
	return nil
}

// inferPtrAdd gives pointers in the shape of whichever operand has one.
func inferPtrAdd(op *ir.Operation) ([]ir.Type, error) {
	base, offset := op.Operand(0).Type(), op.Operand(1).Type()
	switch {
	case types.ElementOf(offset) == offset:
		return []ir.Type{base}, nil
	case types.ElementOf(base) == base:
		return []ir.Type{types.WithElement(offset, base)}, nil
	}
	return []ir.Type{base}, verifySameShape(op, base, offset)
}

func verifyPtrDiff(op *ir.Operation) error {
	return verifySameShape(op, op.Operand(0).Type(), op.Result(0).Type())
}

func verifySameShape(op *ir.Operation, pointers, numbers ir.Type) error {
	a, shapedA := pointers.(types.Shaped)
	b, shapedB := numbers.(types.Shaped)
	isVector := is.Kind[*types.Vector]().Holds
	if shapedA != shapedB || shapedA && (isVector(a) != isVector(b) || !slices.Equal(a.Shape(), b.Shape())) {
		return op.Errorf("expected pointers and numbers of one kind and shape, found %v and %v", pointers, numbers)
	}
	return nil
}

// defaultSpecAttrIndex is the greatest uint32, which stands for no width.
const defaultSpecAttrIndex = "4294967295 : i64"

func verifySpecAttr(a *SpecAttr) error {
	if a.Size()%8 != 0 || a.ABI()%8 != 0 || a.Preferred()%8 != 0 || a.Index() != math.MaxUint32 && a.Index()%8 != 0 {
		return errors.New("expected each number of bits to make whole bytes")
	}
	return datalayout.CheckPreferred(int64(a.ABI()), int64(a.Preferred()))
}

// ReadLayout checks a pointer's entry in a data layout, which is a #ptr.spec. It
// returns the size and the alignment, in bits.
func (t *PtrType) ReadLayout(value ir.Attribute) (size, alignment int64, err error) {
	spec, ok := value.(*SpecAttr)
	if !ok {
		return 0, 0, fmt.Errorf("expected a #ptr.spec, found %v", value)
	}
	return int64(spec.Size()), int64(spec.ABI()), nil
}
