package llvm

import (
	"fmt"
	"math"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// memberAt returns the type at a position within arrays and structs.
func memberAt(container ir.Type, position []int64) (ir.Type, error) {
	if !IsCompatibleType(container) {
		return nil, fmt.Errorf("expected a type that LLVM has, found %v", container)
	}
	for _, i := range position {
		switch t := container.(type) {
		case *ArrayType:
			if i < 0 || uint64(i) >= t.NumElements() {
				return nil, fmt.Errorf("expected a position within %v, found %d", t, i)
			}
			container = t.Element()
		case *StructType:
			if i < 0 || i >= int64(len(t.members())) {
				return nil, fmt.Errorf("expected a position within %v, found %d", t, i)
			}
			container = t.members()[i]
		default:
			return nil, fmt.Errorf("expected an array or a struct to index, found %v", t)
		}
	}
	return container, nil
}

// directiveInsertExtractValueElementType writes nothing: the type is that at the position.
func directiveInsertExtractValueElementType() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			t, err := memberAt(slots[1].Types[0], stored.As[*attr.DenseArray](slots[2].Attribute).Ints())
			if err != nil {
				p.Failf(p.Pos(), "%v", err)
			}
			slots[0].Types = []ir.Type{t}
		},
		Print: func(*asm.Printer, *ir.Operation, []*define.Slot) {},
	}
}

func impliedExtractValueRes(container *ir.Value, position []int64) ir.Type {
	if t, err := memberAt(container.Type(), position); err == nil {
		return t
	}
	return container.Type() // the verifier says why
}

func verifyExtractValue(op ExtractValueOp) error {
	return verifyMember(op.Op(), op.Container(), op.Position(), op.Res())
}

func verifyInsertValue(op InsertValueOp) error {
	return verifyMember(op.Op(), op.Container(), op.Position(), op.Value())
}

func verifyMember(op *ir.Operation, container *ir.Value, position []int64, member *ir.Value) error {
	t, err := memberAt(container.Type(), position)
	if err != nil {
		return op.Errorf("%v", err)
	}
	if t != member.Type() {
		return op.Errorf("expected %v, the type at %v in %v, found %v", t, position, container.Type(), member.Type())
	}
	return nil
}

// DynamicIndex stands, among the constant indices of llvm.getelementptr, for the
// next of its operands.
const DynamicIndex = math.MinInt32

// directiveGEPIndices is a list of numbers and values.
func directiveGEPIndices() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			var indices []int32
			p.Commas(func() {
				if p.AtNumber() {
					indices = append(indices, stored.Int[int32](notation.Int(32).Parse(p)))
				} else {
					indices, slots[0].Operands = append(indices, DynamicIndex), append(slots[0].Operands, p.Operand())
				}
			})
			slots[1].Attribute = attr.I32Array(p.Context(), indices...)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			values := slots[0].Values
			asm.Each(p, stored.Numbers[int32](slots[1].Attribute), func(i int32) {
				if i == DynamicIndex {
					p.Print(values[0])
					values = values[1:]
				} else {
					p.Print(i)
				}
			})
		},
	}
}

// impliedGetElementPtrRes is a pointer like the base, or a vector of those if an index is a vector.
func impliedGetElementPtrRes(base *ir.Value, dynamicIndices []*ir.Value) ir.Type {
	for _, index := range dynamicIndices {
		if v, ok := index.Type().(*types.Vector); ok {
			return types.WithElement(v, types.ElementOf(base.Type()))
		}
	}
	return base.Type()
}

func verifyGetElementPtr(op GetElementPtrOp) error {
	indices, dynamic := op.RawConstantIndices(), 0
	for _, i := range indices {
		if i == DynamicIndex {
			dynamic++
		}
	}
	if found := op.Op().NumOperands() - 1; found != dynamic {
		return op.Op().Errorf("expected %d indices as operands, found %d", dynamic, found)
	}
	if op.NoWrapFlags() == GEPNoWrapInboundsFlag {
		return op.Op().Errorf("expected inbounds, found only the part of it named inbounds_flag")
	}
	t := op.ElemType()
	for n := 1; n < len(indices); n++ {
		switch outer := t.(type) {
		case *StructType:
			i := int(indices[n])
			if i < 0 || i >= len(outer.members()) {
				return op.Op().Errorf("expected index %d to be a constant that names a member of %v", n, outer)
			}
			t = outer.members()[i]
		case *ArrayType:
			t = outer.Element()
		case *types.Vector:
			t = outer.Element()
		default:
			return op.Op().Errorf("expected a struct, an array or a vector for index %d, found %v", n, t)
		}
	}
	return nil
}
