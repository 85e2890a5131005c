package amdgpu

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/device"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// waveSize is the number of lanes that hold a matrix between them.
const waveSize = 64

// directiveMNKDimensionList is the three sizes of a product, as in 16x16x4.
func directiveMNKDimensionList() define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, slots []*define.Slot) {
			pos, sizes := p.Pos(), p.Dimensions()
			if len(sizes) != 3 || slices.Min(sizes) < 0 || slices.Max(sizes) > math.MaxInt32 {
				p.Failf(pos, "expected three static sizes, as in 16x16x4")
			}
			for i, size := range sizes {
				slots[i].Attribute = attr.I32(p.Context(), int32(size))
			}
		},
		Print: func(p *asm.Printer, _ *ir.Operation, slots []*define.Slot) {
			size := func(i int) int64 { return stored.Int[int64](slots[i].Attribute) }
			p.Dimensions([]int64{size(0), size(1), size(2)})
		},
	}
}

// isFloatOf reports whether t is made of floats of one of the widths.
func isFloatOf(t ir.Type, widths ...int64) bool {
	return is.Float.Holds(types.ElementOf(t)) && slices.Contains(widths, device.Bits(t))
}

func verifyCount(op *ir.Operation, what string, found, expected int64) error {
	return device.VerifyNumber(op, "the number of elements in "+what, found, is.Equal(expected))
}

func verifyMFMA(view MFMAOp) error {
	op, a, b, c := view.Op(), view.SourceA().Type(), view.SourceB().Type(), view.DestC().Type()
	double := is.F64.Holds(types.ElementOf(c))
	switch small := isFloatOf(a, 4, 6, 8); {
	case small && (!isFloatOf(b, 4, 6, 8) || device.Count(a) != device.Count(b)):
		return op.Errorf("expected both sources to be as many small floats, found %v and %v", a, b)
	case !small && a != b:
		return op.Errorf("expected sources of one type, found %v and %v", a, b)
	case double && (view.Blgp() != MFMAPermBNone || view.Cbsz() != 0):
		return op.Errorf("expected no permutation of lanes in double precision")
	case !double && (view.NegateA() || view.NegateB() || view.NegateC()):
		return op.Errorf("expected negation only in double precision")
	case uint32(view.Abid()) >= 1<<(view.Cbsz()&31):
		return op.Errorf("expected abid to be below 2 to the power of cbsz, found %d and %d", view.Abid(), view.Cbsz())
	}
	count := device.Count(a)
	if is.Integer(32, 64).Holds(types.ElementOf(a)) { // these hold bytes
		count *= device.Bits(a) / 8
	}
	rows := int64(view.M()) * int64(view.Blocks())
	return cmp.Or(
		verifyCount(op, "a source", count, rows*int64(view.K())/waveSize),
		verifyCount(op, "the result", device.Count(c), rows*int64(view.N())/waveSize))
}

func verifySparseMFMA(view SparseMFMAOp) error {
	op, a, b := view.Op(), view.SourceA().Type(), view.SourceB().Type()
	if err := verifyAlike(op, a, b); err != nil {
		return err
	}
	sets := 32 * device.Bits(a) / 128 // of indices, in 32 bits
	if t := view.SparseIdx().Type(); device.Count(t) != sets || device.Bits(t) != 32/sets {
		return op.Errorf("expected vector<%dxi%d> as the indices for %v, found %v", sets, 32/sets, a, t)
	}
	if view.Cbsz() == 0 && int64(uint32(view.Abid())) >= sets {
		return op.Errorf("expected abid to choose one of %d sets of indices, found %d", sets, view.Abid())
	}
	return cmp.Or(
		verifyCount(op, "the sparse source", device.Count(a), device.Count(b)/2),
		verifyCount(op, "the dense source", device.Count(b), int64(view.M()*view.K())/waveSize),
		verifyCount(op, "the result", device.Count(view.DestC().Type()), int64(view.M()*view.N())/waveSize))
}

// verifyAlike checks that two sources have one element type, or both have floats of 8 bits.
func verifyAlike(op *ir.Operation, a, b ir.Type) error {
	if types.ElementOf(a) != types.ElementOf(b) && (!isFloatOf(a, 8) || !isFloatOf(b, 8)) {
		return op.Errorf("expected sources of one element type, found %v and %v", a, b)
	}
	return nil
}

func verifyWMMA(view WMMAOp) error {
	op, a, b, c := view.Op(), view.SourceA().Type(), view.SourceB().Type(), view.DestC().Type()
	switch floats := is.Float.Holds(types.ElementOf(a)); {
	case floats != is.Float.Holds(types.ElementOf(c)):
		return op.Errorf("expected all floats or all integers, found %v and %v", a, c)
	case floats && (view.Clamp() || view.UnsignedA() || view.UnsignedB()):
		return op.Errorf("expected clamp, unsignedA and unsignedB only with integers")
	case !isFloatOf(a, 8) && types.ElementOf(a) != types.ElementOf(b):
		return op.Errorf("expected sources of one element type, found %v and %v", a, b)
	}
	return verifyCount(op, "the second source", device.Count(b), device.Count(a))
}

func verifyScaledWMMA(view ScaledWMMAOp) error {
	op, a, b := view.Op(), view.SourceA().Type(), view.SourceB().Type()
	scaleA, scaleB, rows := view.ScaleA().Type(), view.ScaleB().Type(), int64(view.M())
	if rows == 32 && !isFloatOf(a, 4) && !isFloatOf(b, 4) {
		return op.Errorf("expected floats of 4 bits in a product of 32 rows, found %v and %v", a, b)
	}
	// A scale with a fraction is for floats of 4 bits, and if both sources are those, for both.
	fractionA, fractionB := types.IsFloat(types.ElementOf(scaleA), types.FormatF8E4M3FN), types.IsFloat(types.ElementOf(scaleB), types.FormatF8E4M3FN)
	if (fractionA || fractionB) && (fractionA != isFloatOf(a, 4) || fractionB != isFloatOf(b, 4)) {
		return op.Errorf("expected f8E4M3FN as the scale of all the sources of 4 bits or of none, found %v and %v", scaleA, scaleB)
	}
	return cmp.Or(
		verifyCount(op, "the first source", device.Count(a), 4*rows),
		verifyCount(op, "the second source", device.Count(b), 64),
		verifyCount(op, "the result", device.Count(view.DestC().Type()), rows/2))
}
