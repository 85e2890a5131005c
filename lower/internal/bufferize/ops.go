package bufferize

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// simple rewrites an op on tensors that has no regions, and reports whether it knows how.
func (z *bufferizer) simple(op *ir.Operation) bool {
	b := z.Builder
	switch view := op.View(); op.Name() {
	case "tensor.empty":
		z.replace(z.blank(op.Operands()))
	case "bufferization.alloc_tensor":
		switch source := define.Operand(op, "copy"); {
		case source != nil:
			z.replace(z.places[source])
		case op.Result(0).Type().(types.Shaped).HasRank():
			z.replace(z.blank(define.Operands(op, "dynamic_sizes")))
		default:
			return false
		}
	case "tensor.from_elements":
		z.fromElements(op)
	case "tensor.extract":
		z.become(op, "memref.load")
	case "tensor.dim":
		z.become(op, "memref.dim")
	case "tensor.rank":
		z.become(op, "memref.rank")
	case "tensor.insert":
		dest := z.writable(op.Operand(1), 0)
		memref.Store(b, op.Operand(0), dest.memref, op.Operands()[2:]...)
		z.replace(dest)
	case "tensor.extract_slice":
		z.extractSlice(tensor.ExtractSliceOp{View: view})
	case "tensor.insert_slice":
		z.insertSlice(tensor.InsertSliceOp{View: view})
	case "tensor.cast":
		z.cast(op)
	case "tensor.collapse_shape", "tensor.expand_shape", "tensor.reshape":
		return z.reshape(op)
	case "arith.select":
		return z.choose(op)
	case "vector.transfer_read":
		op.SetOperand(0, z.read(op.Operand(0)))
	case "vector.gather":
		op.SetOperand(0, z.plain(op.Operand(0)).memref)
	case "vector.transfer_write":
		z.update(op, 1, z.writable(op.Operand(1), 0))
	case "vector.scatter":
		z.update(op, 0, z.writablePlain(op.Operand(0)))
	case "bufferization.dealloc_tensor":
		op.Erase()
	case "bufferization.to_tensor":
		z.toTensor(op)
	case "bufferization.to_buffer":
		return z.toBuffer(op)
	case "bufferization.materialize_in_destination":
		z.materialize(op)
	default:
		return op.NumResults() == 1 && z.constant(define.ConstantOf(op.Result(0)))
	}
	return true
}

// blank returns a new place for the result of the op that is being rewritten.
func (z *bufferizer) blank(dynamicSizes []*ir.Value) place {
	p := z.allocate(z.op.Result(0).Type(), dynamicSizes...)
	p.blank = true
	return p
}

// become replaces op with one of memref that takes the same, and gives one value that is no tensor.
func (z *bufferizer) become(op *ir.Operation, name string) {
	operands := op.Operands()
	operands[0] = z.read(operands[0])
	op.ReplaceAllUses(z.Create(z.Context().OpName(name), ir.Parts{Operands: operands, Results: op.ResultTypes()}).Result(0))
	op.Erase()
}

// update has an op write to a place where it took a tensor, and so give no result.
func (z *bufferizer) update(op *ir.Operation, dest int, p place) {
	if op.SetOperand(dest, p.memref); op.NumResults() == 0 {
		op.Erase() // nothing can see the new tensor
		return
	}
	z.bind(op.Result(0), p)
	z.rebuild(op, all)
}

func (z *bufferizer) fromElements(op *ir.Operation) {
	p, shape := z.allocate(op.Result(0).Type()), op.Result(0).Type().(types.Shaped).Shape()
	var constants []*ir.Value
	for i := range slices.Max(append(shape, 0)) * int64(min(op.NumOperands(), 1)) {
		constants = append(constants, arith.ConstantIndex(z.Builder, i))
	}
	index := make([]*ir.Value, len(shape))
	for i, element := range op.Operands() {
		for d, size := range slices.Backward(shape) {
			index[d], i = constants[i%int(size)], i/int(size)
		}
		memref.Store(z.Builder, element, p.memref, index...)
	}
	z.replace(p)
}

func (z *bufferizer) cast(op *ir.Operation) {
	p, t := z.places[op.Operand(0)], bufferType(op.Result(0).Type())
	if ranked, ok := t.(*types.MemRef); !ok {
		p = z.plain(op.Operand(0)) // which a cast back relies on
	} else if hasGaps(p.memref) {
		t = ranked.WithLayout(p.memref.Type().(*types.MemRef).Layout())
	}
	if t != p.memref.Type() {
		p.memref = memref.Cast(z.Builder, t, p.memref)
	}
	z.replace(p)
}

// reshape makes the op of memref that has the same name and the same fields. It reports
// whether that is valid: its verifier refuses some shapes that can never agree, as op's does not.
func (z *bufferizer) reshape(op *ir.Operation) bool {
	p := z.plain(op.Operand(0))
	parts := ir.Parts{Operands: op.Operands(), Results: []ir.Type{bufferType(op.Result(0).Type())}}
	if parts.Operands[0] = p.memref; op.Name() == "tensor.reshape" {
		parts.Operands[1] = z.plain(op.Operand(1)).memref
	}
	for name, value := range op.Properties() {
		parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: name, Value: value})
	}
	p.memref = z.Create(z.Context().OpName("memref"+strings.TrimPrefix(op.Name(), "tensor")), parts).Result(0)
	if twin := p.memref.DefiningOp(); twin.Definition().Verify(twin) != nil {
		return false
	}
	z.replace(p)
	return true
}

// choose rewrites a select of one of two whole tensors.
func (z *bufferizer) choose(op *ir.Operation) bool {
	if isTensor(op.Operand(0)) {
		return false
	}
	x, y := z.plain(op.Operand(1)), z.plain(op.Operand(2))
	either := z.newStorage(op.Block(), x.storage, y.storage)
	either.shared = true
	z.replace(place{memref: arith.Select(z.Builder, op.Operand(0), x.memref, y.memref), storage: either})
	return true
}

type globalKey struct {
	table *symbol.Table
	value ir.Attribute
}

func (z *bufferizer) constant(value ir.Attribute) bool {
	t := z.op.Result(0).Type()
	switch value := value.(type) {
	case *ub.PoisonAttr:
		ranked, ok := t.(*types.Tensor)
		if !ok {
			return false
		}
		var sizes []*ir.Value
		for _, size := range ranked.Shape() {
			if size == types.Dynamic {
				sizes = append(sizes, arith.ConstantIndex(z.Builder, 0))
			}
		}
		z.replace(z.blank(sizes))
	case attr.Elements:
		table, buffer := z.symbols.Nearest(z.op), bufferType(t).(*types.MemRef)
		if table == nil {
			return false
		}
		name, known := z.globals[globalKey{table, value}]
		if !known {
			name = z.newGlobal(table, value, buffer)
			z.globals[globalKey{table, value}] = name
		}
		z.replace(place{memref: memref.GetGlobal(z.Builder, buffer, name)})
	default:
		return false
	}
	return true
}

func (z *bufferizer) newGlobal(table *symbol.Table, value attr.Elements, t *types.MemRef) string {
	z.Before(within(table.Op().Region(0).Entry(), z.op))
	defer z.Before(z.op)
	global := memref.Global(z.Builder, "__constant_"+strconv.Itoa(len(z.globals)), t).Op()
	symbol.SetVisibility(global, symbol.Private)
	global.SetProperty("constant", attr.Unit(z.Context()))
	withoutEncoding := attr.Replacer{Type: func(inner ir.Type) ir.Type {
		if inner == value.ShapedType() {
			return types.TensorOf(t.Element(), t.Shape()...)
		}
		return inner
	}}
	global.SetProperty("initial_value", withoutEncoding.InAttribute(value))
	return table.Insert(global)
}

// structured rewrites an op of linalg.
func (z *bufferizer) structured(s linalg.Structured) error {
	op, inputs := s.Op(), s.Inputs()
	_, maps := s.Loops()
	body, operands := op.Region(0).Entry(), op.Operands()
	var results []place
	for i := len(inputs); i < len(operands); i++ {
		if !isTensor(operands[i]) {
			continue
		}
		// If each element has a step to itself, an input may be the very same: the step reads before it writes.
		out, once, harmless := z.places[operands[i]], maps[i].IsPermutation(), 0
		for j, v := range inputs {
			if once && isTensor(v) && z.read(v) == out.memref && maps[j] == maps[i] {
				harmless++
			}
		}
		if overwrites := once && (i >= body.NumArgs() || !body.Arg(i).HasUses()); overwrites && !z.last(out.storage, 1+harmless) {
			out = z.roomFor(operands[i])
		} else {
			out = z.writable(operands[i], harmless)
		}
		op.SetOperand(i, out.memref)
		results = append(results, out)
	}
	for i, v := range inputs {
		op.SetOperand(i, z.read(v))
	}
	if len(results) != op.NumResults() {
		return cannot(op)
	}
	return z.finish(op, results)
}
