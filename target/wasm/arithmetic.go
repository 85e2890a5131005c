package wasm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/number"
	"github.com/gomlir/gomlir/target/wasm/internal/ssa"
	"github.com/gomlir/gomlir/types"
)

// An operation works on numbers of one type, or lane by lane on vectors.
type operation struct {
	// name is LLVM's.
	name string
	// compute is nil if the operation must be imported.
	compute computation
}

// A computation is for operands that are each one scalar or one chunk, with lanes of the width.
type computation func(f *function, width int, x []*ssa.Value) *ssa.Value

func arithmeticHandler(name string) handler {
	if stem, ok := strings.CutSuffix(name, ".with.overflow"); ok {
		return withOverflow(stem)
	}
	o := operationNamed(name)
	if o.name == "" && name != "icmp" && name != "fcmp" {
		return nil
	}
	return func(f *function, op *ir.Operation) {
		o := o
		if compare, ok := ir.As[llvm.ICmpOp](op); ok {
			o = integerComparison(compare.Predicate())
		} else if compare, ok := ir.As[llvm.FCmpOp](op); ok {
			o = floatComparison(compare.Predicate())
		}
		operands := make([][]*ssa.Value, op.NumOperands())
		for i := range operands {
			operands[i] = f.parts(op.Operand(i))
		}
		if !f.combineMasks(o, op) {
			f.values[op.Result(0)] = f.apply(o, f.shape(op.Operand(0)), f.shape(op.Result(0)), operands...)
		}
	}
}

// combineMasks does logic on comparisons of chunks, and reports whether op is that.
func (f *function) combineMasks(o operation, op *ir.Operation) bool {
	if o.name != "and" && o.name != "or" && o.name != "xor" {
		return false
	}
	x, y := f.values[op.Operand(0)], f.values[op.Operand(1)]
	if x.mask == nil || y.mask != nil && y.mask[0].Type > x.mask[0].Type {
		x, y = y, x
	}
	if x.mask == nil {
		return false
	}
	mask := slices.Clone(f.maskOf(y, x.mask[0].Type))
	for i := range mask {
		mask[i] = o.compute(f, mask[i].Type.Bits(), []*ssa.Value{x.mask[i], mask[i]})
	}
	f.values[op.Result(0)] = f.masked(mask)
	return true
}

// operationNamed returns the zero operation if there is none.
func operationNamed(name string) operation {
	if compute := integerOperation(name); compute != nil {
		return operation{name, compute}
	}
	if compute := floatOperation(name); compute != nil {
		return operation{name, compute}
	}
	if _, ok := number.FunctionNamed(libmName(name)); ok {
		return operation{name: name}
	}
	return operation{}
}

func libmName(name string) string {
	if name == "frem" {
		return "fmod"
	}
	return name
}

// apply does an operation on operands of one shape, for a result of another.
func (f *function) apply(o operation, in, out *shape, operands ...[]*ssa.Value) value {
	x := make([]*ssa.Value, len(operands))
	if in.chunked && o.compute != nil && !in.element.isHalf() {
		f.Lacking = false
		chunks := make([]*ssa.Value, in.parts)
		for i := range chunks {
			for j, operand := range operands {
				x[j] = operand[i]
			}
			chunks[i] = o.compute(f, in.element.width, x)
		}
		if !f.Lacking && out.chunked {
			return value{parts: chunks}
		} else if !f.Lacking {
			return f.masked(chunks)
		}
	}
	all := make([][]*ssa.Value, len(operands))
	for j, operand := range operands {
		all[j] = f.lanes(in, operand)
	}
	var lanes []*ssa.Value
	for n := in.scalar().parts; len(all[0]) > 0; {
		var lane []*ssa.Value
		for j := range all {
			lane, all[j] = append(lane, all[j][:n]...), all[j][n:]
		}
		lanes = append(lanes, f.applyToScalars(o, in.scalar(), out.scalar(), lane)...)
	}
	return value{parts: f.pack(out, lanes)}
}

// applyToScalars is given the parts of all the operands in one list.
func (f *function) applyToScalars(o operation, in, out *shape, x []*ssa.Value) []*ssa.Value {
	switch ctx := in.t.Context(); {
	case in.isWide():
		if result := f.applyToLimbs(o.name, in, x); result != nil {
			return result
		}
		return f.callArithmetic(o.name, in, out, x)
	case in.isHalf():
		// Rounding twice changes no basic operation, since a float has over twice the digits.
		wide := f.shapeOf(types.F32(ctx))
		if o.compute == nil || o.name == "exp" {
			wide = f.shapeOf(types.F64(ctx))
		}
		widened := make([]*ssa.Value, len(x))
		for i, half := range x {
			widened[i] = f.Convert(f.fromHalf(in, half), wide.holder, true)
		}
		if !out.isFloat {
			return f.applyToScalars(o, wide, out, widened)
		}
		return []*ssa.Value{f.toHalf(out, f.applyToScalars(o, wide, wide, widened)[0])}
	case o.compute == nil || o.name == "exp" && in.width == 64:
		name := libmName(o.name) + map[int]string{32: "f"}[in.width]
		return f.callImport(Import{Module: "env", Name: name, Inputs: slices.Repeat([]ir.Type{in.t}, len(x)), Results: []ir.Type{in.t}}, x)
	}
	return []*ssa.Value{o.compute(f, in.width, x)}
}

// callArithmetic leaves an operation on scalars to the host.
func (f *function) callArithmetic(name string, in, out *shape, x []*ssa.Value) []*ssa.Value {
	f.Set(f.out.Site, f.i32(int64(f.site(""))))
	return f.callImport(Import{
		Module: "llvm", Name: name + "." + in.t.String() + "." + out.t.String(), Operation: name,
		Inputs: slices.Repeat([]ir.Type{in.t}, len(x)/int(in.parts)), Results: []ir.Type{out.t},
	}, x)
}
