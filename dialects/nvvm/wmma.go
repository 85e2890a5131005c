package nvvm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// A geometry is the sizes m, n and k of the product of an m by k matrix and a k by n one.
type geometry [3]int32

func (g geometry) String() string { return fmt.Sprintf("m%dn%dk%d", g[0], g[1], g[2]) }

func (a *ShapeAttr) geometry() geometry { return geometry{a.M(), a.N(), a.K()} }

// A fragment is the registers in which one thread holds its part of a matrix.
type fragment struct {
	count    int
	register ir.Type
}

func (f fragment) types() []ir.Type { return slices.Repeat([]ir.Type{f.register}, f.count) }

func (f fragment) asStruct() ir.Type { return llvm.StructTypeOf(f.register.Context(), f.types()...) }

func (f fragment) String() string { return fmt.Sprintf("%d of %v", f.count, f.register) }

func halfPair(ctx *ir.Context) ir.Type { return types.VectorOf(types.F16(ctx), 2) }

// wmmaFragment returns the fragment of one matrix of a wmma op, or an error if the hardware has none such.
func wmmaFragment(op *ir.Operation, element MMATypes, which MMAFrag) (fragment, error) {
	size := func(name string) int32 { return stored.Int[int32](op.Property(name)) }
	ctx, g, accumulator := op.Context(), geometry{size("m"), size("n"), size("k")}, which == MMAFragC
	square, shallow := g == geometry{16, 16, 16} || g == geometry{32, 8, 16} || g == geometry{8, 32, 16}, g == geometry{16, 16, 8}
	switch {
	case element == MMATypesF16 && square && accumulator:
		return fragment{4, halfPair(ctx)}, nil
	case element == MMATypesF16 && square:
		return fragment{8, halfPair(ctx)}, nil
	case element == MMATypesF32 && (square || shallow) && accumulator:
		return fragment{8, types.F32(ctx)}, nil
	case element == MMATypesS32 && square && accumulator:
		return fragment{8, types.I32(ctx)}, nil
	case (element == MMATypesS8 || element == MMATypesU8) && square && !accumulator:
		return fragment{int(g[which] / 8), types.I32(ctx)}, nil
	case element == MMATypesTf32 && shallow && !accumulator:
		return fragment{4, types.I32(ctx)}, nil
	case element == MMATypesF64 && g == geometry{8, 8, 4} && accumulator:
		return fragment{2, types.F64(ctx)}, nil
	case element == MMATypesF64 && g == geometry{8, 8, 4}:
		return fragment{1, types.F64(ctx)}, nil
	}
	return fragment{}, op.Errorf("expected a fragment that the hardware has, found %v of %v in %v", which, element, g)
}

func verifyWMMAPointer(op *ir.Operation) error {
	return verifySpace(op, op.Operand(0), NVVMMemorySpaceGeneric, NVVMMemorySpaceGlobal, NVVMMemorySpaceShared)
}

func verifyWMMALoad(op WMMALoadOp) error {
	f, err := wmmaFragment(op.Op(), op.Eltype(), op.Frag())
	if err := cmp.Or(verifyWMMAPointer(op.Op()), err); err != nil {
		return err
	}
	if f.count == 1 && op.Eltype() == MMATypesF64 {
		return verifyResult(op.Op(), f.register)
	}
	return verifyResult(op.Op(), f.asStruct())
}

func verifyWMMAStore(op WMMAStoreOp) error {
	f, err := wmmaFragment(op.Op(), op.Eltype(), MMAFragC)
	return cmp.Or(verifyWMMAPointer(op.Op()), err, verifyRegisters(op.Op(), "the data", op.Args(), f))
}

func verifyWMMAMMA(view WMMAMMAOp) error {
	op := view.Op()
	a, errA := wmmaFragment(op, view.EltypeA(), MMAFragA)
	b, errB := wmmaFragment(op, view.EltypeA(), MMAFragB)
	c, errC := wmmaFragment(op, view.EltypeB(), MMAFragC)
	if err := cmp.Or(errA, errB, errC); err != nil {
		return err
	}
	if isInteger(view.EltypeA()) != isInteger(view.EltypeB()) {
		return op.Errorf("expected all integers or all floats, found %v and %v", view.EltypeA(), view.EltypeB())
	}
	if !slices.Equal(op.OperandTypes(), slices.Concat(a.types(), b.types(), c.types())) {
		return op.Errorf("expected operands that are %v, then %v, then %v, found %v", a, b, c, op.OperandTypes())
	}
	return verifyResult(op, c.asStruct())
}

func isInteger(t MMATypes) bool {
	return slices.Contains([]MMATypes{MMATypesB1, MMATypesS4, MMATypesU4, MMATypesS8, MMATypesU8, MMATypesS32}, t)
}

// verifyRegisters checks that the values are one of the fragments.
func verifyRegisters(op *ir.Operation, what string, values []*ir.Value, allowed ...fragment) error {
	found := ir.TypesOf(values)
	if !slices.ContainsFunc(allowed, func(f fragment) bool { return slices.Equal(f.types(), found) }) {
		return op.Errorf("expected %s to be one of %v, found %v", what, allowed, found)
	}
	return nil
}

func verifyWgmmaMmaAsync(view WgmmaMmaAsyncOp) error {
	op, a, d, g := view.Op(), view.TypeA(), view.TypeD(), view.Shape().geometry()
	others, sums, depth := []WGMMATypes{a}, []WGMMATypes{WGMMATypesF32, WGMMATypesF16}, int32(16)
	switch a {
	case WGMMATypesF16, WGMMATypesBf16:
	case WGMMATypesTf32:
		sums, depth = sums[:1], 8
	case WGMMATypesE4m3, WGMMATypesE5m2:
		others, depth = []WGMMATypes{WGMMATypesE4m3, WGMMATypesE5m2}, 32
	case WGMMATypesS8, WGMMATypesU8:
		others, sums, depth = []WGMMATypes{WGMMATypesS8, WGMMATypesU8}, []WGMMATypes{WGMMATypesS32}, 32
	case WGMMATypesB1:
		sums, depth = []WGMMATypes{WGMMATypesS32}, 256
	default:
		return op.Errorf("expected a type that a warpgroup can multiply, found %v", a)
	}
	n, registers, integers := g[1], g[1]/2, d == WGMMATypesS32
	if d == WGMMATypesF16 {
		registers /= 2
	}
	overflow, stated := view.Satfinite()
	switch members := view.Results().Type().(*llvm.StructType).Members(); {
	case g[0] != 64 || g[2] != depth || n < 8 || n > 256 || n%8 != 0 || integers && n > 24 && n%16 != 0:
		return op.Errorf("expected a shape that a warpgroup has for %v, such as %v, found %v", a, geometry{64, 64, depth}, g)
	case len(members) != int(registers) || len(slices.Compact(members)) != 1:
		return op.Errorf("expected a struct of %d members of one type as the result, found %v", registers, view.Results().Type())
	case depth != 16 && (view.LayoutA() != MMALayoutRow || view.LayoutB() != MMALayoutCol):
		return op.Errorf("expected the layouts row and col, as only f16 and bf16 can be transposed")
	case integers && (view.ScaleA() == WGMMAScaleInNeg || view.ScaleB() == WGMMAScaleInNeg):
		return op.Errorf("expected no negation of integers")
	case !integers && stated && overflow == MMAIntOverflowSatfinite:
		return op.Errorf("expected satfinite only with s32, found %v", d)
	}
	return cmp.Or(verifyCase(op, "typeB", view.TypeB(), others...), verifyCase(op, "typeD", d, sums...))
}
