package linalg

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/destination"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/internal/call"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A Structured op is a nest of loops. For each point of it, the op's body is given
// an element of each operand, and yields one for each output. Ask for it with
// [AsStructured].
type Structured struct{ op *ir.Operation }

// AsStructured returns op as a structured op, and whether it is one: linalg.generic,
// map, reduce, transpose, broadcast or a named op such as linalg.matmul.
func AsStructured(op *ir.Operation) (Structured, bool) {
	return Structured{op}, define.Has(op, traitLinalgOp())
}

// Op returns the op.
func (s Structured) Op() *ir.Operation { return s.op }

// Inputs returns the operands that are only read.
func (s Structured) Inputs() []*ir.Value { return s.field(0) }

// Outputs returns the destinations: memrefs that are updated, or tensors that give
// the results their first values.
func (s Structured) Outputs() []*ir.Value { return s.field(1) }

func (s Structured) field(i int) []*ir.Value {
	return define.Operands(s.op, define.OpDeclarationOf(s.op).Operands[i].Name)
}

// Loops returns the kind of each loop, and for each operand the map from the loops'
// counters to its indices. The op must be valid.
func (s Structured) Loops() (iterators []IteratorType, maps []*affinemap.Map) {
	op, ctx := s.op, s.op.Context()
	rank := 0
	if outputs := s.Outputs(); len(outputs) > 0 {
		rank = len(shapeOf(outputs[0]))
	}
	switch op.Name() {
	case "linalg.generic":
		return define.MustView[GenericOp](op).IteratorTypes(), statedMaps(op)
	case "linalg.map":
		maps = slices.Repeat([]*affinemap.Map{affinemap.Identity(ctx, rank)}, op.NumOperands())
	case "linalg.elementwise":
		return make([]IteratorType, rank), statedMaps(op)
	case "linalg.transpose":
		inverse, _ := affinemap.Permutation(ctx, ints(op.Property("permutation"))...).InversePermutation()
		maps = []*affinemap.Map{inverse, affinemap.Identity(ctx, rank)}
	case "linalg.broadcast":
		maps = []*affinemap.Map{without(ctx, rank, ints(op.Property("dimensions"))), affinemap.Identity(ctx, rank)}
	case "linalg.reduce":
		rank, n := len(shapeOf(op.Operand(0))), op.NumOperands()/2
		maps = slices.Concat(slices.Repeat([]*affinemap.Map{affinemap.Identity(ctx, rank)}, n),
			slices.Repeat([]*affinemap.Map{without(ctx, rank, ints(op.Property("dimensions")))}, n))
	default:
		maps = namedMaps(op, rank)
		if namedOps[mnemonic(op.OpName())].indexing != "" {
			return namedOps[mnemonic(op.OpName())].iterators(), maps
		}
	}
	return iteratorsOf(maps), maps
}

// iteratorsOf returns the loops of an op whose last map is that of its output:
// those that do not index the output are reductions.
func iteratorsOf(maps []*affinemap.Map) []IteratorType {
	if len(maps) == 0 {
		return nil
	}
	output := maps[len(maps)-1]
	iterators := slices.Repeat([]IteratorType{IteratorTypeReduction}, output.NumDims())
	for _, e := range output.Results() {
		if e.Kind() == affinemap.KindDim {
			iterators[e.Position()] = IteratorTypeParallel
		}
	}
	return iterators
}

// indexes reports whether a loop's counter is one of m's results.
func indexes(m *affinemap.Map, loop int) bool {
	return slices.Contains(m.Results(), affinemap.Dim(m.Context(), loop))
}

func mapsIn(a ir.Attribute) []*affinemap.Map { return stored.List(a, stored.As[*affinemap.Map]) }

func arrayOf(ctx *ir.Context, maps []*affinemap.Map) ir.Attribute {
	return stored.OfList(ctx, maps, stored.Of)
}

func statedMaps(op *ir.Operation) []*affinemap.Map { return mapsIn(op.Property("indexing_maps")) }

// ints reads an array of integers. One that an int cannot hold stays out of any range.
func ints(a ir.Attribute) []int {
	var values []int
	for _, v := range stored.Numbers[int64](a) {
		values = append(values, int(min(max(v, math.MinInt), math.MaxInt)))
	}
	return values
}

// without returns the map that drops some of so many dimensions.
func without(ctx *ir.Context, rank int, dropped []int) *affinemap.Map {
	var kept []int
	for i := range rank {
		if !slices.Contains(dropped, i) {
			kept = append(kept, i)
		}
	}
	return affinemap.Projection(ctx, rank, kept...)
}

// shapeOf returns the sizes of an operand. A vector counts as one element.
func shapeOf(v *ir.Value) []int64 {
	switch t := v.Type().(type) {
	case *types.Tensor:
		return t.Shape()
	case *types.MemRef:
		return t.Shape()
	}
	return nil
}

// elementOf returns the type of what the body is given for an operand.
func elementOf(v *ir.Value) ir.Type {
	switch t := v.Type().(type) {
	case *types.Tensor:
		return t.Element()
	case *types.MemRef:
		return t.Element()
	}
	return v.Type()
}

func elementsOf(values []*ir.Value) []ir.Type {
	elements := make([]ir.Type, len(values))
	for i, v := range values {
		elements[i] = elementOf(v)
	}
	return elements
}

func traitDestinationStyle() define.Trait {
	return destination.Trait("outputs", "inits", "init", "output", "dest")
}

func traitLinalgOp() define.Trait {
	return define.Trait{Name: "LinalgOp", VerifyRegions: verifyStructured}
}

func verifyStructured(op *ir.Operation) error {
	operands := op.OperandTypes()
	if len(operands) > 0 && slices.ContainsFunc(operands, destination.IsTensor) == slices.ContainsFunc(operands, destination.IsMemRef) {
		return op.Errorf("expected either tensors or memrefs among the operands, found %v", operands)
	}
	iterators, maps := Structured{op}.Loops()
	if len(maps) != len(operands) {
		return op.Errorf("expected an indexing map for each of %d operands, found %d", len(operands), len(maps))
	}
	for i, m := range maps {
		if rank := len(shapeOf(op.Operand(i))); m.NumSymbols() > 0 || m.NumDims() != len(iterators) || m.NumResults() != rank {
			return op.Errorf("expected a map from %d loops to the %d indices of operand %d, with no symbols, found %v", len(iterators), rank, i, m)
		}
	}
	if err := verifySizes(op, len(iterators), maps); err != nil {
		return err
	}
	return verifyArguments(op, op.NumOperands())
}

// verifyArguments checks that the body has an argument for each operand, and the
// types of the first n.
func verifyArguments(op *ir.Operation, n int) error {
	if op.Region(0).Empty() {
		return op.Errorf("expected a body, found an empty region")
	}
	if want, found := elementsOf(op.Operands()), op.Region(0).Entry().ArgTypes(); len(found) != len(want) || !slices.Equal(found[:n], want[:n]) {
		return op.Errorf("expected the body's arguments to be the operands' elements %v, found %v", want, found)
	}
	return nil
}

// verifySizes checks that some operand gives the length of each loop and, if all
// are static, that the loops stay within each operand and cover what they index directly.
func verifySizes(op *ir.Operation, loops int, maps []*affinemap.Map) error {
	lengths, found := make([]int64, loops), make([]bool, loops)
	for i, m := range maps {
		for j, size := range shapeOf(op.Operand(i)) {
			if e := m.Result(j); e.Kind() == affinemap.KindDim && !found[e.Position()] {
				lengths[e.Position()], found[e.Position()] = size, true
			}
		}
	}
	if loop := slices.Index(found, false); loop >= 0 {
		return op.Errorf("expected an operand whose size gives the length of loop %d, found none", loop)
	}
	if slices.Contains(lengths, types.Dynamic) {
		return nil
	}
	first, last := make([]int64, loops), make([]int64, loops)
	for i, n := range lengths {
		last[i] = n - 1
	}
	for i, m := range maps {
		for j, size := range shapeOf(op.Operand(i)) {
			e := m.Result(j)
			from, err := e.Eval(first, nil)
			to, err2 := e.Eval(last, nil)
			switch n := max(from, to) + 1; {
			case size == types.Dynamic || size == 0:
			case err != nil || err2 != nil || min(from, to) < 0:
				return op.Errorf("expected indices of 0 or more in dimension %d of operand %d, found %v", j, i, e)
			case n > size || n < size && e.Kind() == affinemap.KindDim:
				return op.Errorf("expected the size %d, which the loops cover, in dimension %d of operand %d, found %d", n, j, i, size)
			}
		}
	}
	return nil
}

// accessesStructured reads each memref whose elements the body uses, and writes
// each that is an output.
func accessesStructured(op *ir.Operation) (accesses []define.Access) {
	args, inputs := flow.Arguments(op.Region(0), 0), len(Structured{op}.Inputs())
	for i, v := range op.Operands() {
		var effect define.Effect
		if i < inputs || i >= len(args) || args[i].HasUses() {
			effect = define.Read
		}
		if i >= inputs {
			effect |= define.Write
		}
		if destination.IsMemRef(v.Type()) {
			accesses = append(accesses, define.Access{Effect: effect, Value: v})
		}
	}
	return accesses
}

// %value, …? {…}? (: type, …)?
func parseYield(p *asm.Parser, parts *ir.Parts) {
	values := p.Operands()
	p.Attributes(parts)
	if len(values) > 0 {
		p.Expect(":")
		p.ResolveEach(parts, p.Types(), values)
	}
}

func printYield(p *asm.Printer, op *ir.Operation) {
	if op.NumOperands() == 0 {
		p.Attributes(op)
		return
	}
	p.Print(" ", op.Operands())
	p.Attributes(op)
	p.Print(" : ", op.OperandTypes())
}

func enclosing(op *ir.Operation) (Structured, error) {
	s, ok := AsStructured(op.Parent())
	if !ok {
		return s, op.Errorf("expected a structured op around it, such as linalg.generic, found none")
	}
	return s, nil
}

func verifyYield(op *ir.Operation) error {
	s, err := enclosing(op)
	if err != nil {
		return err
	}
	return call.VerifyReturn(op, elementsOf(s.Outputs()))
}

func verifyIndex(op IndexOp) error {
	s, err := enclosing(op.Op())
	if err != nil {
		return err
	}
	if iterators, _ := s.Loops(); op.Dim() >= int64(len(iterators)) {
		return op.Op().Errorf("expected one of the %d loops around it, found %d", len(iterators), op.Dim())
	}
	return nil
}
