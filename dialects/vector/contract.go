package vector

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func impliedContractResult(acc *ir.Value) ir.Type { return acc.Type() }

func encodeIndexingMaps(ctx *ir.Context, maps []*affinemap.Map) ir.Attribute {
	return stored.OfList(ctx, maps, stored.Of)
}

func decodeIndexingMaps(a ir.Attribute) []*affinemap.Map {
	return stored.List(a, stored.As[*affinemap.Map])
}

// {indexing_maps = …, iterator_types = ["parallel", …], kind = …} %lhs, %rhs, %acc {…}? : type, type into type
func parseContract(p *asm.Parser, parts *ir.Parts) {
	pos := p.Pos()
	for _, e := range asm.AttributeOf[*attr.Dictionary](p, "a dictionary").Entries() {
		if list, ok := e.Value.(*attr.Array); ok && e.Name == "iterator_types" {
			e.Value = stored.OfList(p.Context(), list.Elements(), func(a ir.Attribute) ir.Attribute {
				if name, ok := a.(*attr.String); ok {
					if v, ok := iteratorTypeEnum.Lookup(name.Value()); ok {
						return IteratorTypeAttrOf(p.Context(), IteratorType(v))
					}
				}
				p.Failf(pos, `expected "parallel" or "reduction", found %v`, a)
				return nil
			})
		}
		asm.Set(parts, e.Name, e.Value)
	}
	operands := p.Operands()
	p.Attributes(parts)
	p.Expect(":")
	inputs := p.Types()
	p.Expect("into")
	parts.Results = append(parts.Results, p.Type())
	if len(inputs) == 2 { // the accumulator's type may be given too
		inputs = append(inputs, parts.Results[0])
	}
	p.ResolveEach(parts, inputs, operands)
}

func printContract(p *asm.Printer, op ContractOp) {
	ctx := op.Op().Context()
	names := stored.OfList(ctx, op.IteratorTypes(), func(t IteratorType) ir.Attribute { return attr.StringOf(ctx, t.String()) })
	p.Print(" {indexing_maps = ", op.Op().Property("indexing_maps"), ", iterator_types = ", cmp.Or[ir.Attribute](names, attr.ArrayOf(ctx)))
	p.Print(", kind = ", op.Op().Property("kind"), "} ", op.Op().Operands())
	p.Attributes(op.Op(), "indexing_maps", "iterator_types", "kind")
	p.Print(" : ", op.Lhs().Type(), ", ", op.Rhs().Type(), " into ", op.Result().Type())
}

func (op ContractOp) indexing(operand int) *affinemap.Map { return op.IndexingMaps()[operand] }

// space returns the extent of each iterator, as the two factors give it. The size
// is zero for one that neither uses.
func (op ContractOp) space() []dim {
	space := make([]dim, len(op.IteratorTypes()))
	for operand := 1; operand >= 0; operand-- {
		for i, d := range dimsOf(op.Op().Operand(operand).Type()) {
			space[op.indexing(operand).Result(i).Position()] = d
		}
	}
	return space
}

func verifyContract(op ContractOp) error {
	o, iterators := op.Op(), op.IteratorTypes()
	if t, ok := typeOf(op.Lhs()).Element().(*types.Integer); ok && t.Signedness() != types.Signless {
		return o.Errorf("expected signless integers, found %v", t)
	}
	if maps := op.IndexingMaps(); len(maps) != 3 || slices.Contains(maps, nil) {
		return o.Errorf("expected 3 indexing maps, found %v", o.Property("indexing_maps"))
	}
	for i := range 3 {
		m, rank := op.indexing(i), len(dimsOf(o.Operand(i).Type()))
		if m.NumSymbols() > 0 || m.NumDims() != len(iterators) || m.NumResults() != rank || !m.IsProjectedPermutation() {
			return o.Errorf("expected indexing map %d to pick %d of the %d iterators, found %v", i, rank, len(iterators), m)
		}
	}
	space, contracts := op.space(), false
	if i := slices.Index(space, dim{}); i >= 0 {
		return o.Errorf("expected each iterator to index a factor, found d%d in neither", i)
	}
	for i, d := range dimsOf(op.Rhs().Type()) {
		e := op.indexing(1).Result(i)
		if want := space[e.Position()].size; d.size != want {
			return o.Errorf("expected the size %d for %v in both factors, found %d", want, e, d.size)
		}
		contracts = contracts || iterators[e.Position()] == IteratorTypeReduction && slices.Contains(op.indexing(0).Results(), e)
	}
	if !contracts {
		return o.Errorf("expected a reduction iterator that indexes both factors, found none")
	}
	dims := dimsOf(op.Result().Type()) // which alone says what is scalable
	dims = append(dims, make([]dim, op.indexing(2).NumResults())...)[:op.indexing(2).NumResults()]
	for i, e := range op.indexing(2).Results() {
		dims[i].size = space[e.Position()].size
	}
	element := types.ElementOf(op.Result().Type())
	scalars := len(dims) == 0 && !is.Kind[*types.Vector]().Holds(op.Acc().Type()) && !is.Kind[*types.Vector]().Holds(op.Result().Type())
	if want := vectorOrScalar(element, dims); !scalars && (op.Acc().Type() != want || op.Result().Type() != want) {
		return o.Errorf("expected an accumulator and a result of type %v, found %v and %v", want, op.Acc().Type(), op.Result().Type())
	}
	if scalars {
		element = op.Result().Type() // a tensor is no scalar
	}
	return verifyKind(o, op.Kind(), element)
}
