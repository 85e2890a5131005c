package bufferize

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// A bufferizer holds the state of one run.
type bufferizer struct {
	*ir.Builder
	ctx     context.Context
	symbols symbol.Tables

	// Once a tensor has its place, an argument of standIns takes over its uses, so that
	// the op that made it can go.
	standIns *ir.Block
	places   map[*ir.Value]place

	op      *ir.Operation                // that is being rewritten
	uses    map[useOf]int                // of a storage, by an op of its block and those within
	touched map[*ir.Operation][]*storage // those that each op has any uses of
	made    []*storage                   // by the op, and perhaps never used

	reuses  map[*ir.Operation][]operand // see [bufferizer.reused]
	homes   map[*ir.Block][]*ir.Value   // for each operand of its terminator, the buffer that must hold it, or nil
	lent    map[*ir.Operation]place     // for an insertion, the slice of its destination that was lent out
	globals map[globalKey]string
}

// Run makes buffers of all the tensors within root. The ops that it takes are those
// that lower leaves of tensor, the structured ops of linalg, and the transfers of
// vector, with func, cf, scf, affine and bufferization.
func Run(ctx context.Context, root *ir.Operation) error {
	z := &bufferizer{
		Builder: ir.NewBuilder(root.Context()), ctx: ctx, standIns: ir.NewBlock(), places: map[*ir.Value]place{},
		uses: map[useOf]int{}, touched: map[*ir.Operation][]*storage{},
		reuses: map[*ir.Operation][]operand{}, homes: map[*ir.Block][]*ir.Value{},
		lent: map[*ir.Operation]place{}, globals: map[globalKey]string{},
	}
	z.splitUpdaters(root)
	return z.regions(root)
}

// Needed reports whether there are any tensors within root.
func Needed(root *ir.Operation) bool {
	for op := range root.Walk() {
		for i := range op.NumResults() {
			if t := op.Result(i).Type(); bufferType(t) != t {
				return true
			}
		}
		for i := range op.NumRegions() {
			for block := range op.Region(i).Blocks() {
				if slices.ContainsFunc(block.Args(), func(v *ir.Value) bool { return bufferType(v.Type()) != v.Type() }) {
					return true
				}
			}
		}
		if f, ok := ir.As[fn.FuncOp](op); ok && bufferType(f.FunctionType()) != ir.Type(f.FunctionType()) {
			return true
		}
	}
	return false
}

func isTensor(v *ir.Value) bool {
	switch v.Type().(type) {
	case *types.Tensor, *types.UnrankedTensor:
		return true
	}
	return false
}

// bufferType returns what t becomes. An encoding says nothing of a tensor's value, so it goes.
func bufferType(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *types.Tensor:
		return types.MemRefOf(t.Element(), t.Shape()...)
	case *types.UnrankedTensor:
		return types.UnrankedMemRefOf(t.Element(), nil)
	case *types.Function:
		inputs, results := t.Inputs(), t.Results()
		for _, list := range [...][]ir.Type{inputs, results} {
			for i, member := range list {
				list[i] = bufferType(member)
			}
		}
		return types.FunctionOf(t.Context(), inputs, results)
	}
	return t
}

// regions rewrites what is within op. A tensor that is still an argument of a block is that block's own.
func (z *bufferizer) regions(op *ir.Operation) error {
	for _, region := range op.Regions() {
		if err := z.localize(region); err != nil {
			return err
		}
		for block := range region.Blocks() {
			if err := z.block(block); err != nil {
				return err
			}
		}
	}
	return nil
}

func (z *bufferizer) block(block *ir.Block) error {
	if err := z.ctx.Err(); err != nil {
		return err
	}
	outer, made := z.op, z.made
	z.made = nil
	for _, arg := range block.Args() {
		if isTensor(arg) {
			z.retype(arg, z.owner(block, arg))
		}
		if _, ok := arg.Type().(*types.Function); ok {
			arg.SetType(bufferType(arg.Type()))
		}
	}
	first := block.First()
	z.AtStart(block)
	z.release(nil)
	for op := first; op != nil; {
		next := op.Next()
		z.op = op
		z.Before(op)
		z.SetLoc(op.Loc())
		loc, ends := op.Loc(), op.Has(ir.Terminator)
		if err := z.rewrite(op); err != nil {
			return err
		}
		switch z.SetLoc(loc); {
		case ends:
			z.Before(op)
		case next == nil:
			z.AtEnd(block)
		default:
			z.Before(next)
		}
		z.release(op)
		op = next
	}
	z.op, z.made = outer, made
	return nil
}

func (z *bufferizer) rewrite(op *ir.Operation) error {
	onTensors := false
	for i := range op.NumResults() {
		v := op.Result(i)
		if _, ok := v.Type().(*types.Function); ok {
			v.SetType(bufferType(v.Type()))
		}
		onTensors = onTensors || isTensor(v)
		if isTensor(v) && !storable(types.ElementOf(v.Type())) {
			return op.Errorf("no buffer can hold the elements of %v", v.Type())
		}
	}
	for i := range op.NumOperands() {
		onTensors = onTensors || isTensor(op.Operand(i))
	}
	if f, ok := ir.As[fn.FuncOp](op); ok {
		return z.function(f)
	}
	if parallel, ok := ir.As[scf.ForallInParallelOp](op); ok {
		return z.inParallel(parallel)
	}
	if !onTensors {
		for _, region := range op.Regions() {
			if !region.Empty() && slices.ContainsFunc(region.Entry().Args(), isTensor) {
				return cannot(op)
			}
		}
		return z.regions(op)
	}
	if s, ok := linalg.AsStructured(op); ok {
		return z.structured(s)
	}
	switch op.OpName().Dialect() {
	case "scf", "affine", "cf", "func", "memref":
		return z.control(op)
	}
	if !z.simple(op) {
		return cannot(op)
	}
	return nil
}

func storable(element ir.Type) bool {
	switch element.(type) {
	case *types.Integer, *types.IndexType, *types.Float, *types.Complex, *types.Vector, types.MemRefElement:
		return true
	}
	return false
}

func cannot(op *ir.Operation) error { return op.Errorf("there is no way to give its tensors buffers") }

// rebuild replaces op with one of its kind that lacks some
// results, which must have no uses. It keeps the regions, and returns the new op.
func (z *bufferizer) rebuild(op *ir.Operation, dropped func(result int) bool) *ir.Operation {
	parts := ir.Parts{Operands: op.Operands(), Regions: make([]*ir.Region, op.NumRegions())}
	var kept []*ir.Value
	for i, v := range op.Results() {
		if !dropped(i) {
			parts.Results, kept = append(parts.Results, v.Type()), append(kept, v)
		}
	}
	z.Before(op)
	z.SetLoc(op.Loc())
	twin := z.Create(op.OpName(), parts)
	twin.CopyAttributes(op)
	for i, region := range op.Regions() {
		twin.Region(i).TakeBlocks(region)
	}
	for i, v := range kept {
		v.ReplaceAllUses(twin.Result(i))
	}
	op.Erase()
	return twin
}

func all(int) bool { return true }
