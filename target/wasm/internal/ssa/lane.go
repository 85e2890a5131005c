package ssa

import "slices"

// Extract returns a lane of a vector. A narrow one is filled with zeros.
func (f *Func) Extract(v *Value, lane int) *Value {
	return f.float(opExtract, v.Type.Scalar(), [2]uint64{uint64(lane)}, v)
}

// Pack returns the vector of type t with the lanes, in as few instructions as it can.
func (f *Func) Pack(t Type, lanes []*Value) *Value {
	if !slices.ContainsFunc(lanes, func(v *Value) bool { return v.op != opConst }) {
		var bits [2]uint64
		for i, v := range lanes {
			at := i * t.Bits()
			bits[at/64] |= v.imm[0] & ones(t.Bits()) << (at % 64)
		}
		return f.float(opConst, t, bits)
	}
	if v := f.shuffled(t, lanes); v != nil {
		return v
	}
	// It starts from the vector that its last lane comes from, or else from a splat.
	last := lanes[len(lanes)-1]
	v := f.float(opSplat, t, [2]uint64{}, last)
	if last.op == opExtract && last.args[0].Type == t && last.imm[0] == uint64(len(lanes)-1) {
		v = last.args[0]
	}
	for i, lane := range lanes {
		if f.Extract(v, i) != lane {
			v = f.float(opReplace, t, [2]uint64{uint64(i)}, v, lane)
		}
	}
	return v
}

// shuffled returns the vector with the lanes if they all come from two others, or else nil.
func (f *Func) shuffled(t Type, lanes []*Value) *Value {
	var sources []*Value
	var pattern, second [2]uint64 // for each byte: which it is in its source, and whether that is the second
	size := t.Bits() / 8
	for i, lane := range lanes {
		if lane.op != opExtract || lane.args[0].Type != t {
			return nil
		}
		source := slices.Index(sources, lane.args[0])
		if source < 0 {
			source, sources = len(sources), append(sources, lane.args[0])
		}
		if source > 1 {
			return nil
		}
		for b := range size {
			at := i*size + b
			pattern[at/8] |= uint64(int(lane.imm[0])*size+b) << (at % 8 * 8)
			second[at/8] |= uint64(source) * 0xFF << (at % 8 * 8)
		}
	}
	if len(sources) == 1 {
		return f.shuffle(sources[0], pattern)
	}
	return f.Select(f.float(opConst, t.Integer(), second), f.shuffle(sources[1], pattern), f.shuffle(sources[0], pattern))
}

// The patterns of a shuffle that take the low half of a vector, and the high.
const lowHalf, highHalf = 0x0706050403020100, 0x0F0E0D0C0B0A0908

func (f *Func) shuffle(v *Value, pattern [2]uint64) *Value {
	if pattern == [2]uint64{lowHalf, highHalf} {
		return v
	}
	return f.float(opShuffle, v.Type, pattern, v, v)
}

// Widen returns the low and the high lanes of a vector as two vectors of type t, whose lanes are
// twice as wide.
func (f *Func) Widen(v *Value, t Type, isSigned bool) (low, high *Value) {
	return f.Convert(v, t, isSigned), f.Convert(f.shuffle(v, [2]uint64{highHalf, highHalf}), t, isSigned)
}

// Demote returns the lanes of two F64x2 as an F32x4.
func (f *Func) Demote(low, high *Value) *Value {
	low, high = f.Bitcast(f.Convert(low, F32x4, true), I32x4), f.Bitcast(f.Convert(high, F32x4, true), I32x4)
	return f.Bitcast(f.Op(Or, low, f.shuffle(high, [2]uint64{highHalf, lowHalf})), F32x4)
}

func (f *Func) simplifyExtract(v *Value, lane int) *Value {
	switch v.op {
	case opConst:
		return f.Const(v.Type.Scalar(), v.lane(lane))
	case opSplat:
		return v.args[0]
	case opReplace:
		if v.imm[0] == uint64(lane) {
			return v.args[1]
		}
		return f.Extract(v.args[0], lane)
	}
	return nil
}
