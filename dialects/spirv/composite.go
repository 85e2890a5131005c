package spirv

import (
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func expectType(op *ir.Operation, what string, want, found ir.Type) error {
	if found != want {
		return op.Errorf("expected %s to be of type %v, found %v", what, want, found)
	}
	return nil
}

// lengthOf returns the number of elements in a vector, and 1 for any other type.
func lengthOf(t ir.Type) int64 {
	if v, ok := t.(*types.Vector); ok {
		n, _ := types.NumElements(v)
		return n
	}
	return 1
}

// A composite is a type that has parts.
type composite struct {
	length  int64     // or unbounded
	element ir.Type   // of every part, unless there are members
	members []ir.Type // of a struct
}

const unbounded = -1

func compositeOf(t ir.Type) (c composite, ok bool) {
	switch t := t.(type) {
	case *types.Vector:
		valid := t.Rank() == 1 && slices.Contains([]int64{2, 3, 4, 8, 16}, t.Dim(0)) && isScalar(t.Element())
		return composite{length: lengthOf(t), element: t.Element()}, valid
	case *ArrayType:
		return composite{length: int64(t.Length()), element: t.Element()}, true
	case *MatrixType:
		return composite{length: t.Columns(), element: t.Column()}, true
	case *StructType:
		members := t.Members()
		return composite{length: int64(len(members)), members: members}, true
	case *TensorArmType:
		if n, static := types.NumElements(t); static {
			return composite{length: n, element: t.Element()}, true
		}
		return composite{length: unbounded, element: t.Element()}, true
	case *RuntimeArrayType:
		return composite{length: unbounded, element: t.Element()}, true
	case *CooperativeMatrixType:
		return composite{length: unbounded, element: t.Element()}, true
	}
	return c, false
}

// at returns the type of the i'th part, or nil if there is none.
func (c composite) at(i int64) ir.Type {
	switch {
	case c.length != unbounded && (i < 0 || i >= c.length):
		return nil
	case c.members != nil:
		return c.members[i]
	}
	return c.element
}

// partOf returns the type of the i'th part of t.
func partOf(t ir.Type, i int64) (ir.Type, error) {
	c, ok := compositeOf(t)
	if !ok {
		return nil, fmt.Errorf("expected a composite type to index, found %v", t)
	}
	if c.at(i) == nil {
		return nil, fmt.Errorf("expected an index below %d into %v, found %d", c.length, t, i)
	}
	return c.at(i), nil
}

// partAt returns the type that an array of indices leads to within t.
func partAt(t ir.Type, indices ir.Attribute) (_ ir.Type, err error) {
	list, _ := indices.(*attr.Array)
	if list.Len() == 0 {
		return nil, fmt.Errorf("expected an array of at least one index, found %v", indices)
	}
	for _, index := range list.Elements() {
		i, ok := index.(*attr.Integer)
		if !ok {
			return nil, fmt.Errorf("expected an integer as an index, found %v", index)
		}
		if t, err = partOf(t, i.Int64()); err != nil {
			return nil, err
		}
	}
	return t, nil
}

func verifyPart(op *ir.Operation, whole, part *ir.Value) error {
	want, err := partAt(whole.Type(), op.Property("indices"))
	if err != nil {
		return op.Errorf("%v", err)
	}
	return expectType(op, "the part", want, part.Type())
}

// %composite[indices] : type
func parseCompositeExtract(p *asm.Parser, parts *ir.Parts) {
	whole, pos, indices := p.Operand(), p.Pos(), p.Attribute()
	p.Expect(":")
	t := p.Type()
	p.Resolve(parts, t, whole)
	part, err := partAt(t, indices)
	if err != nil {
		p.Failf(pos, "%v", err)
	}
	asm.Set(parts, "indices", indices)
	parts.Results = append(parts.Results, part)
}

func printCompositeExtract(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Operand(0), op.Property("indices"), " : ", op.Operand(0).Type())
}

func verifyCompositeExtract(op *ir.Operation) error {
	return verifyPart(op, op.Operand(0), op.Result(0))
}

// %object, %composite[indices] : type into type
func parseCompositeInsert(p *asm.Parser, parts *ir.Parts) {
	object := p.Operand()
	p.Expect(",")
	whole := p.Operand()
	asm.Set(parts, "indices", p.Attribute())
	p.Expect(":")
	p.Resolve(parts, p.Type(), object)
	p.Expect("into")
	parts.Results = append(parts.Results, p.Type())
	p.Resolve(parts, parts.Results[0], whole)
}

func printCompositeInsert(p *asm.Printer, op *ir.Operation) {
	p.Print(" ", op.Operands(), op.Property("indices"), " : ", op.Operand(0).Type(), " into ", op.Operand(1).Type())
}

func verifyCompositeInsert(op *ir.Operation) error {
	if err := verifyPart(op, op.Operand(1), op.Operand(0)); err != nil {
		return err
	}
	return expectType(op, "the result", op.Operand(1).Type(), op.Result(0).Type())
}

// verifyConstituents checks the types of all the parts of a composite.
func verifyConstituents(op *ir.Operation, c composite, found []ir.Type) error {
	if int64(len(found)) != c.length {
		return op.Errorf("expected %d constituent(s), found %d", c.length, len(found))
	}
	for i, t := range found {
		if err := expectType(op, fmt.Sprint("constituent ", i), c.at(int64(i)), t); err != nil {
			return err
		}
	}
	return nil
}

func verifyCompositeConstruct(op *ir.Operation) error {
	c, _ := compositeOf(op.Result(0).Type())
	found := op.OperandTypes()
	switch op.Result(0).Type().(type) {
	case *CooperativeMatrixType: // one value fills it
		c.length = 1
	case *types.Vector: // it may be made of shorter vectors
		if int64(len(found)) == c.length {
			break
		}
		found = nil
		for _, t := range op.OperandTypes() {
			if v, ok := t.(*types.Vector); ok && lengthOf(v) <= c.length {
				found = append(found, slices.Repeat([]ir.Type{v.Element()}, int(lengthOf(v)))...)
			} else {
				found = append(found, t)
			}
		}
	}
	return verifyConstituents(op, c, found)
}

func verifyVectorShuffle(op *ir.Operation) error {
	selectors := stored.List(op.Property("components"), stored.Int[uint32])
	if n := lengthOf(op.Result(0).Type()); int64(len(selectors)) != n {
		return op.Errorf("expected a selector for each of the result's %d elements, found %d", n, len(selectors))
	}
	total := lengthOf(op.Operand(0).Type()) + lengthOf(op.Operand(1).Type())
	for _, s := range selectors {
		if int64(s) >= total && s != math.MaxUint32 {
			return op.Errorf("expected each selector to be below %d or 0xffffffff, found %d", total, s)
		}
	}
	return nil
}

func verifySelect(op *ir.Operation) error {
	condition, result := op.Operand(0).Type(), op.Result(0).Type()
	_, vectors := condition.(*types.Vector)
	if vectors && lengthOf(result) != lengthOf(condition) {
		return op.Errorf("expected a vector of %d elements, as the condition is, found %v", lengthOf(condition), result)
	}
	return nil
}
