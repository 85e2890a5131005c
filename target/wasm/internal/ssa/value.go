package ssa

// A Type is one of WebAssembly's. Unlike there, a vector's type tells its lanes.
type Type uint8

// The types.
const (
	I32 Type = iota
	I64
	F32
	F64
	I8x16
	I16x8
	I32x4
	I64x2
	F32x4
	F64x2
	none // of what has no result
)

// IsVector reports whether t has 128 bits.
func (t Type) IsVector() bool { return t >= I8x16 }

// Bits returns the width of t, or of each of its lanes.
func (t Type) Bits() int { return [...]int{32, 64, 32, 64, 8, 16, 32, 64, 32, 64}[t] }

// Lanes returns how many lanes a vector has.
func (t Type) Lanes() int { return 128 / t.Bits() }

// Scalar returns the type that holds a lane of t, or else t.
func (t Type) Scalar() Type { return [...]Type{I32, I64, F32, F64, I32, I32, I32, I64, F32, F64}[t] }

// Integer returns the integer type with the shape of t.
func (t Type) Integer() Type {
	return [...]Type{I32, I64, I32, I64, I8x16, I16x8, I32x4, I64x2, I32x4, I64x2}[t]
}

// Float returns the float type with the shape of t, whose lanes have 32 or 64 bits.
func (t Type) Float() Type {
	return [...]Type{F32, F64, F32, F64, none, none, F32x4, F64x2, F32x4, F64x2}[t]
}

// An Op is what a Value does.
type Op uint8

// The operations that [Func.Op] builds. On floats, the signed ones are meant.
const (
	Eq Op = iota // a comparison gives 1 or 0, or on vectors a lane of ones or zeros
	Ne
	LtS
	LtU
	GtS
	GtU
	LeS
	LeU
	GeS
	GeU
	Add
	Sub
	Mul
	DivS // of integers, these two trap
	DivU
	And
	Or
	Xor
	Shl // the count is taken modulo the width; for a vector, all lanes must have the same
	ShrS
	ShrU
	Clz
	Ctz
	Popcnt
	MinS
	MinU
	MaxS
	MaxU
	Abs
	Neg
	Ceil
	Floor
	Trunc
	Nearest
	Sqrt

	opConst
	opSelect  // of integers
	opConvert // imm is its opcode
	opRetype  // of a vector, which takes no instruction
	opSplat
	opExtract // imm is the lane
	opReplace
	opShuffle // of one vector

	opParam // imm is its position; it and those below are pinned
	opResult
	opLoad // imm is the bytes, and then the offset
	opGet  // imm is the global
	opStore
	opSet
	opCall         // imm is the function
	opCallIndirect // imm is the signature
	opRaw          // imm is the bytes of an instruction, and then their number
	opTrapIf       // imm is the fault, and then the site
	opCharge       // imm is the cost
)

func (op Op) compares() bool { return op <= GeU }

// A Value is an instruction, and its result.
type Value struct {
	Type Type
	op   Op
	args []*Value
	imm  [2]uint64

	pinned  bool
	results []*Value // of a call
	block   *Block   // where it is pinned or has been placed
	early   *Block   // the first in which its arguments are all at hand
	becomes *Value   // what replaces it
	version int      // of the function, when becomes or early was worked out

	live, done bool
	escapes    bool // another block uses it
	uses       int
	local      int // counted from 1
}

// Constant returns the bits of a scalar constant, or of each lane where those are alike.
func (v *Value) Constant() (bits uint64, ok bool) {
	if v.op != opConst || !v.Type.IsVector() {
		return v.imm[0], v.op == opConst
	}
	bits = v.lane(0)
	return bits, v.imm == repeated(v.Type, bits)
}

func (v *Value) is(bits uint64) bool {
	own, ok := v.Constant()
	return ok && own == bits&ones(v.Type.Bits())
}

// lane returns one of a constant vector.
func (v *Value) lane(i int) uint64 {
	at := i * v.Type.Bits()
	return v.imm[at/64] >> (at % 64) & ones(v.Type.Bits())
}

func ones(bits int) uint64 { return ^uint64(0) >> (64 - bits) }

func signed(t Type, bits uint64) int64 { return int64(bits<<(64-t.Bits())) >> (64 - t.Bits()) }

func repeated(t Type, bits uint64) [2]uint64 {
	word := ^uint64(0) / ones(t.Bits()) * (bits & ones(t.Bits()))
	return [2]uint64{word, word}
}

// A Block is a list of pinned values, which ends by returning, trapping or taking an edge.
type Block struct {
	Params []*Value
	pinned []*Value
	end    ending
	inputs []*Value // what is returned, or what chooses the edge
	edges  []*edge

	preds    []*edge
	order    int // in reverse postorder, counted from 1
	idom     *Block
	depth    int // in the tree of dominators
	children []*Block
	loop     *loop // the innermost

	placed     []*Value // the floating values that other blocks use
	joins      bool
	head, tail int // how many constructs are open once its loop, and the block before it, have begun
}

type ending uint8

const (
	trapping ending = iota
	returning
	jumping
	branching // to the first edge if the input is not zero, or else to the second
	switching // to the edge that the input numbers, or else to the last
)

type edge struct {
	from, to *Block
	args     []*Value
}

// A Target is a block, and the values for its parameters.
type Target struct {
	Block *Block
	Args  []*Value
}
