package affine

import (
	"cmp"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// The two ops of this file are not in ODS. They keep their maps as discardable
// attributes, and each memref among their operands is followed by its map's inputs.

func complete(d *define.Dialect) {
	operands := []define.Value{{Name: "operands", Arity: define.Variadic}}
	d.Ops = append(d.Ops,
		define.Op{Name: "dma_start", Operands: operands, Parse: parseDMA, Print: printDMA, Verify: verifyDMA, Accesses: accessesDMA, View: define.ViewOf[DmaStartOp]},
		define.Op{Name: "dma_wait", Operands: operands, Parse: parseDMA, Print: printDMA, Verify: verifyDMA, Accesses: accessesDMA, View: define.ViewOf[DmaWaitOp]})
	for i := range d.Ops {
		if op := &d.Ops[i]; op.Name != "yield" {
			op.VerifyShared = verifyValues
		}
	}
}

// A Place is an element of a memref: the one whose indices Map gives from Inputs.
type Place struct {
	Memref *ir.Value
	Map    *affinemap.Map
	Inputs []*ir.Value
}

// DmaStartOp is a view of affine.dma_start, which starts a copy between memrefs.
type DmaStartOp struct{ ir.View }

// OpName returns "affine.dma_start".
func (DmaStartOp) OpName() string { return "affine.dma_start" }

// DmaStart creates the op affine.dma_start, which copies count elements and signals
// the end at tag. A strided copy is also given the stride and the elements in each.
func DmaStart(b *ir.Builder, source, target, tag Place, count *ir.Value, stride ...*ir.Value) DmaStartOp {
	return define.MustView[DmaStartOp](createDMA(b, "affine.dma_start", []Place{source, target, tag}, append([]*ir.Value{count}, stride...)))
}

// Places returns where the copy is from, where it is to, and its tag.
func (op DmaStartOp) Places() (source, target, tag Place) {
	places, _, _ := splitDMA(op.Op())
	return places[0], places[1], places[2]
}

// Counts returns the number of elements and then, if the copy is strided, the
// stride and the elements in each.
func (op DmaStartOp) Counts() []*ir.Value {
	_, counts, _ := splitDMA(op.Op())
	return counts
}

// DmaWaitOp is a view of affine.dma_wait, which waits for a copy to end.
type DmaWaitOp struct{ ir.View }

// OpName returns "affine.dma_wait".
func (DmaWaitOp) OpName() string { return "affine.dma_wait" }

// DmaWait creates the op affine.dma_wait, for the copy of count elements that has the tag.
func DmaWait(b *ir.Builder, tag Place, count *ir.Value) DmaWaitOp {
	return define.MustView[DmaWaitOp](createDMA(b, "affine.dma_wait", []Place{tag}, []*ir.Value{count}))
}

// Tag returns where the end of the copy is signalled.
func (op DmaWaitOp) Tag() Place {
	places, _, _ := splitDMA(op.Op())
	return places[0]
}

// Count returns the number of elements, or nil if the op lacks it.
func (op DmaWaitOp) Count() *ir.Value {
	_, counts, _ := splitDMA(op.Op())
	return cmp.Or(counts...)
}

func mapNames(name *ir.OpName) []string {
	if name.String() == "affine.dma_wait" {
		return []string{"tag_map"}
	}
	return []string{"src_map", "dst_map", "tag_map"}
}

func createDMA(b *ir.Builder, op string, places []Place, counts []*ir.Value) *ir.Operation {
	b.Context().Load(Dialect)
	name := b.Context().OpName(op)
	var parts ir.Parts
	for i, place := range places {
		parts.Operands = append(append(parts.Operands, place.Memref), place.Inputs...)
		asm.Set(&parts, mapNames(name)[i], stored.Of(place.Map))
	}
	parts.Operands = append(parts.Operands, counts...)
	return b.Create(name, parts)
}

// splitDMA divides op's operands. It returns a place for each map even with an error.
func splitDMA(op *ir.Operation) (places []Place, counts []*ir.Value, err error) {
	names, rest := mapNames(op.OpName()), op.Operands()
	places = make([]Place, len(names))
	for i, name := range names {
		m, ok := op.Attribute(name).(*affinemap.Map)
		if !ok {
			return places, nil, op.Errorf("expected an affine map as the attribute %s, found %v", name, op.Attribute(name))
		}
		n := 1 + m.NumInputs()
		if len(rest) < n || !is.MemRefOf(is.AnyType).Holds(rest[0].Type()) {
			return places, nil, op.Errorf("expected a memref and the %d inputs of %s, found operands of types %v", n-1, name, ir.TypesOf(rest))
		}
		places[i], rest = Place{rest[0], m, rest[1:n:n]}, rest[n:]
	}
	if len(names) > 1 && len(rest) != 1 && len(rest) != 3 {
		err = op.Errorf("expected a count after the tag, or 3 values for a strided copy, found %d", len(rest))
	}
	return places, rest, err
}

// access, …, %count (, %stride, %count)? {…}? : type, …
func parseDMA(p *asm.Parser, parts *ir.Parts) {
	names := mapNames(p.OpName())
	accesses := make([]access, len(names))
	for i := range names {
		accesses[i] = parseAccess(p)
		p.Expect(",")
	}
	var counts []asm.Operand
	for more := p.AtOperand(); more; more = p.Accept(",") && p.AtOperand() {
		counts = append(counts, p.Operand())
	}
	if len(names) == 1 && len(counts) > 1 {
		p.Failf(counts[1].Pos(), "expected only a count after the tag, found %d values", len(counts))
	}
	p.Attributes(parts)
	p.Expect(":")
	memrefs := p.Types()
	if len(memrefs) != len(names) {
		p.Failf(p.OpPos(), "expected the types of %d memrefs, found %d", len(names), len(memrefs))
	}
	for i, a := range accesses {
		a.resolve(p, parts, memrefs[i], names[i])
	}
	p.Resolve(parts, types.Index(p.Context()), counts...)
}

func printDMA(p *asm.Printer, op *ir.Operation) {
	places, counts, _ := splitDMA(op) // the op is valid
	for _, place := range places {
		printAccess(p, place.Map, append([]*ir.Value{place.Memref}, place.Inputs...))
		p.Print(",")
	}
	if len(counts) == 0 {
		p.Decline() // MLIR verifies this, but cannot read it
	}
	p.Print(" ", counts, " : ")
	asm.Each(p, places, func(place Place) { p.Print(place.Memref.Type()) })
}

func verifyDMA(op *ir.Operation) error {
	_, _, err := splitDMA(op)
	return err
}

func accessesDMA(op *ir.Operation) (accesses []define.Access) {
	places, _, _ := splitDMA(op)
	for _, place := range places {
		accesses = append(accesses, define.Access{Effect: define.Read, Value: place.Memref})
	}
	accesses[min(1, len(accesses)-1)].Effect |= define.Write // the destination, or the tag that is waited for
	return accesses
}
