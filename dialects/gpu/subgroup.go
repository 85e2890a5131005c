package gpu

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// directiveAllReduceOperation is the name of an operation, or nothing.
func directiveAllReduceOperation() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			if p.AtKeyword() {
				slots[0].Attribute = AllReduceOpAttrOf(p.Context(), AllReduceOperation(allReduceOperationEnum.Parse(p)))
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			if operation, ok := slots[0].Attribute.(*AllReduceOpAttr); ok {
				p.Print(" ", operation.Value())
			}
		},
	}
}

func verifyOperation(op *ir.Operation, t ir.Type) error {
	operation, expected := stored.Wrapped[AllReduceOperation](op.Property("op")), is.Integer()
	switch operation.String() {
	case "add", "mul":
		return nil
	case "minnumf", "maxnumf", "minimumf", "maximumf":
		expected = is.Float
	}
	if !expected.Holds(t) {
		return op.Errorf("expected %v for %v, found %v", expected, operation, t)
	}
	return nil
}

func verifyAllReduceRegions(op *ir.Operation) error {
	body, t := op.Region(0), op.Result(0).Type()
	if body.Empty() == (op.Property("op") == nil) {
		return op.Errorf("expected either an operation or a body")
	}
	if body.Empty() {
		return verifyOperation(op, t)
	}
	if found := body.Entry().ArgTypes(); !slices.Equal(found, []ir.Type{t, t}) {
		return op.Errorf("expected the body to have two arguments of type %v, found %v", t, found)
	}
	yields := false
	for block := range body.Blocks() {
		if last := block.Last(); last != nil && last.Name() == "gpu.yield" {
			yields = true
			if !slices.Equal(last.OperandTypes(), []ir.Type{t}) {
				return op.Errorf("expected the body to yield one %v, found %v", t, last.OperandTypes())
			}
		}
	}
	if !yields {
		return op.Errorf("expected a gpu.yield in the body")
	}
	return nil
}

func verifySubgroupReduce(view SubgroupReduceOp) error {
	op, t := view.Op(), view.Value().Type()
	size, clustered := view.ClusterSize()
	switch stride := view.ClusterStride(); {
	case is.Scalable.Holds(t):
		return op.Errorf("expected a scalar or a vector of fixed length, found %v", t)
	case clustered && !isPowerOfTwo(size) || !isPowerOfTwo(stride):
		return op.Errorf("expected powers of two as the size and the stride of a cluster, found %d and %d", size, stride)
	case !clustered && stride != 1:
		return op.Errorf("expected a size for a cluster that has a stride")
	}
	return verifyOperation(op, types.ElementOf(t))
}

func isPowerOfTwo(n int32) bool { return bits.OnesCount32(uint32(n)) == 1 }

func verifyRotate(op RotateOp) error {
	if !isPowerOfTwo(op.Width()) || uint32(op.Offset()) >= uint32(op.Width()) {
		return op.Op().Errorf("expected a width that is a power of two and an offset below it, found %d and %d", op.Width(), op.Offset())
	}
	return nil
}

func verifySubgroupBroadcast(op SubgroupBroadcastOp) error {
	if (op.Lane() != nil) != (op.BroadcastType() == BroadcastTypeSpecificLane) {
		return op.Op().Errorf("expected a lane with specific_lane, and only with that")
	}
	return nil
}

// parseWarpExecuteOnLane0 reads
//
//	(%lane)[size] args(%a, … : types)? (-> (types))? region attributes
func parseWarpExecuteOnLane0(p *asm.Parser, parts *ir.Parts) {
	p.Expect("(")
	p.Resolve(parts, types.Index(p.Context()), p.Operand())
	p.Expect(")", "[")
	asm.Set(parts, "warp_size", attr.I64(p.Context(), p.Int()))
	p.Expect("]")
	if p.Accept("args") {
		p.Expect("(")
		args := p.Operands()
		p.Expect(":")
		p.ResolveEach(parts, p.Types(), args)
		p.Expect(")")
	}
	parts.Results = append(parts.Results, p.ArrowTypes()...)
	body := p.Region()
	p.EnsureTerminator(body, "gpu.yield")
	parts.Regions = append(parts.Regions, body)
	p.Attributes(parts)
}

func printWarpExecuteOnLane0(p *asm.Printer, view WarpExecuteOnLane0Op) {
	op, style := view.Op(), asm.HideTerminator
	p.Print("(", op.Operand(0), ")[", view.WarpSize(), "]")
	if args := view.Args(); len(args) > 0 {
		p.Print(" args(", args, " : ", ir.TypesOf(args), ")")
	}
	if op.NumResults() > 0 {
		p.Print(" -> (", op.ResultTypes(), ")")
		style = asm.Whole
	}
	p.Print(" ")
	p.Region(op.Region(0), style)
	p.Attributes(op, "warp_size")
}

func verifyWarpExecuteOnLane0(view WarpExecuteOnLane0Op) error {
	op, body := view.Op(), view.WarpRegion().Entry()
	yield := body.Last()
	if yield == nil || yield.Name() != "gpu.yield" {
		return op.Errorf("expected the body to end with gpu.yield")
	}
	if body.NumArgs() != len(view.Args()) || yield.NumOperands() != op.NumResults() {
		return op.Errorf("expected the body to take %d values and yield %d, found %d and %d",
			len(view.Args()), op.NumResults(), body.NumArgs(), yield.NumOperands())
	}
	shares := ir.TypesOf(append(view.Args(), op.Results()...))
	for i, whole := range append(body.ArgTypes(), yield.OperandTypes()...) {
		if whole != shares[i] && !isShare(shares[i], whole, view.WarpSize()) {
			return op.Errorf("expected %v, or the share of it that each of %d lanes has, found %v", whole, view.WarpSize(), shares[i])
		}
	}
	return nil
}

// isShare reports whether so many vectors of one type tile a vector of another.
func isShare(part, whole ir.Type, lanes int64) bool {
	small, ok := part.(*types.Vector)
	large, both := whole.(*types.Vector)
	if !ok || !both || small.Rank() != large.Rank() || small.Element() != large.Element() {
		return false
	}
	tiles := int64(1)
	for i, size := range small.Shape() {
		if large.Dim(i)%size != 0 {
			return false
		}
		tiles *= large.Dim(i) / size
	}
	return tiles == lanes
}
