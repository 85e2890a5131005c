package bufferize

import (
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/ir"
)

// An operand names a use, whose value may be replaced meanwhile. The zero operand is none.
type operand struct {
	op    *ir.Operation
	index int
}

func (o operand) value() *ir.Value { return o.op.Operand(o.index) }

// reused returns, for each result of op, the use of the tensor that it is an update
// of, if any. The two have one shape, and the result lies either in the very memref of
// that tensor or in a buffer of its own. For a function it tells the same of what that
// returns, and its arguments.
func (z *bufferizer) reused(op *ir.Operation) []operand {
	list, known := z.reuses[op]
	if !known {
		z.reuses[op] = nil // for a function that calls itself
		list = z.findReused(op)
		z.reuses[op] = list
	}
	return list
}

func (z *bufferizer) findReused(op *ir.Operation) []operand {
	list := make([]operand, op.NumResults())
	_, structured := linalg.AsStructured(op)
	switch name := op.Name(); {
	case structured, name == "scf.forall":
		next := op.NumOperands()
		for i := len(list) - 1; i >= 0 && next > 0; {
			if next--; isTensor(op.Operand(next)) {
				list[i], i = operand{op, next}, i-1
			}
		}
	case name == "tensor.insert", name == "tensor.insert_slice", name == "vector.transfer_write", name == "bufferization.materialize_in_destination":
		list[0] = operand{op, 1}
	case name == "vector.scatter":
		list[0] = operand{op, 0}
	case name == "scf.for", name == "affine.for":
		body := op.Region(0).Entry()
		for i := range list {
			if isTensor(op.Result(i)) && z.origin(operand{body.Last(), i}).value() == body.Arg(1+i) {
				list[i] = operand{op, op.NumOperands() - len(list) + i}
			}
		}
	case name == "scf.if", name == "affine.if", name == "scf.index_switch":
		for i := range list {
			list[i] = z.commonOrigin(op, i)
		}
	case name == "func.func":
		return z.updatedArguments(op)
	case name == "func.call":
		for i, arg := range z.reused(z.callee(op)) {
			if arg.op != nil {
				list[i] = operand{op, arg.index}
			}
		}
	}
	return list
}

// origin follows a tensor back through the updates in the block of its use.
func (z *bufferizer) origin(o operand) operand {
	block := o.op.Block()
	for {
		source := o.value().DefiningOp()
		if source == nil || source.Block() != block {
			return o
		}
		earlier := z.reused(source)[o.value().Index()]
		if earlier.op == nil {
			return o
		}
		o = earlier
	}
}

// commonOrigin returns a use of the outer tensor that each region of op yields an update of, if there is one.
func (z *bufferizer) commonOrigin(op *ir.Operation, result int) (common operand) {
	if !isTensor(op.Result(result)) {
		return operand{}
	}
	for _, region := range op.Regions() {
		o := z.origin(operand{region.Entry().Last(), result})
		if o.value().Block() == region.Entry() || common.op != nil && common.value() != o.value() {
			return operand{}
		}
		common = o
	}
	return common
}

// updatedArguments returns for each result of a function the position of the argument
// that it is an update of, as an operand of the function. No two have the same.
func (z *bufferizer) updatedArguments(f *ir.Operation) []operand {
	body := f.Region(0)
	if !body.HasOneBlock() || body.Entry().Last().Name() != "func.return" {
		return nil
	}
	end, taken := body.Entry().Last(), map[*ir.Value]bool{}
	list := make([]operand, end.NumOperands())
	for i, v := range end.Operands() {
		if !isTensor(v) {
			continue
		}
		if arg := z.origin(operand{end, i}).value(); arg != v && arg.DefiningOp() == nil && !taken[arg] {
			list[i], taken[arg] = operand{f, arg.Index()}, true
		}
	}
	if len(taken) == 0 {
		return nil
	}
	return list
}
