package ssa

// An opcode is one byte, or a prefix and a number.
type opcode uint16

const (
	simd opcode = 0xFD00
	misc opcode = 0xFC00
)

// opcodes has a column for each Type, and 0 where WebAssembly has no instruction. Those of
// vectors lack their prefix.
var opcodes = [...][none]uint8{
	Eq:      {0x46, 0x51, 0x5B, 0x61, 35, 45, 55, 214, 65, 71},
	Ne:      {0x47, 0x52, 0x5C, 0x62, 36, 46, 56, 215, 66, 72},
	LtS:     {0x48, 0x53, 0x5D, 0x63, 37, 47, 57, 216, 67, 73},
	LtU:     {0x49, 0x54, 0, 0, 38, 48, 58},
	GtS:     {0x4A, 0x55, 0x5E, 0x64, 39, 49, 59, 217, 68, 74},
	GtU:     {0x4B, 0x56, 0, 0, 40, 50, 60},
	LeS:     {0x4C, 0x57, 0x5F, 0x65, 41, 51, 61, 218, 69, 75},
	LeU:     {0x4D, 0x58, 0, 0, 42, 52, 62},
	GeS:     {0x4E, 0x59, 0x60, 0x66, 43, 53, 63, 219, 70, 76},
	GeU:     {0x4F, 0x5A, 0, 0, 44, 54, 64},
	Add:     {0x6A, 0x7C, 0x92, 0xA0, 110, 142, 174, 206, 228, 240},
	Sub:     {0x6B, 0x7D, 0x93, 0xA1, 113, 145, 177, 209, 229, 241},
	Mul:     {0x6C, 0x7E, 0x94, 0xA2, 0, 149, 181, 0, 230, 242},
	DivS:    {0x6D, 0x7F, 0x95, 0xA3, 0, 0, 0, 0, 231, 243},
	DivU:    {0x6E, 0x80},
	And:     {0x71, 0x83, 0, 0, 78, 78, 78, 78},
	Or:      {0x72, 0x84, 0, 0, 80, 80, 80, 80},
	Xor:     {0x73, 0x85, 0, 0, 81, 81, 81, 81},
	Shl:     {0x74, 0x86, 0, 0, 107, 139, 171, 203},
	ShrS:    {0x75, 0x87, 0, 0, 108, 140, 172, 204},
	ShrU:    {0x76, 0x88, 0, 0, 109, 141, 173, 205},
	Clz:     {0x67, 0x79},
	Ctz:     {0x68, 0x7A},
	Popcnt:  {0x69, 0x7B},
	MinS:    {0, 0, 0x96, 0xA4, 118, 150, 182, 0, 232, 244},
	MinU:    {0, 0, 0, 0, 119, 151, 183},
	MaxS:    {0, 0, 0x97, 0xA5, 120, 152, 184, 0, 233, 245},
	MaxU:    {0, 0, 0, 0, 121, 153, 185},
	Abs:     {0, 0, 0x8B, 0x99, 96, 128, 160, 192, 224, 236},
	Neg:     {0, 0, 0x8C, 0x9A, 0, 0, 0, 0, 225, 237},
	Ceil:    {0, 0, 0x8D, 0x9B, 0, 0, 0, 0, 103, 116},
	Floor:   {0, 0, 0x8E, 0x9C, 0, 0, 0, 0, 104, 117},
	Trunc:   {0, 0, 0x8F, 0x9D, 0, 0, 0, 0, 105, 122},
	Nearest: {0, 0, 0x90, 0x9E, 0, 0, 0, 0, 106, 148},
	Sqrt:    {0, 0, 0x91, 0x9F, 0, 0, 0, 0, 227, 239},

	opSplat:   {I8x16: 15, 16, 17, 18, 19, 20},
	opExtract: {I8x16: 22, 25, 27, 29, 31, 33},
	opReplace: {I8x16: 23, 26, 28, 30, 32, 34},
}

// Has reports whether WebAssembly has an instruction for op on values of type t.
func Has(op Op, t Type) bool { return opcodes[op][t] != 0 }

func opcodeOf(op Op, t Type) opcode {
	if t.IsVector() {
		return simd | opcode(opcodes[op][t])
	}
	return opcode(opcodes[op][t])
}

const (
	wrap        opcode = 0xA7
	extendS     opcode = 0xAC
	extendU     opcode = 0xAD
	reinterpret opcode = 0xBC // and the three after it
)

// conversions gives the opcodes, signed and unsigned, from one type to another. One between
// vectors reads or fills only the low lanes of the type that has more.
var conversions = map[[2]Type][2]opcode{
	{I64, I32}: {wrap, wrap}, {I32, I64}: {extendS, extendU},
	{F32, I32}: {misc, misc | 1}, {F64, I32}: {misc | 2, misc | 3},
	{F32, I64}: {misc | 4, misc | 5}, {F64, I64}: {misc | 6, misc | 7},
	{I32, F32}: {0xB2, 0xB3}, {I64, F32}: {0xB4, 0xB5}, {I32, F64}: {0xB7, 0xB8}, {I64, F64}: {0xB9, 0xBA},
	{F64, F32}: {0xB6, 0xB6}, {F32, F64}: {0xBB, 0xBB},

	{I8x16, I16x8}: {simd | 135, simd | 137}, {I16x8, I32x4}: {simd | 167, simd | 169}, {I32x4, I64x2}: {simd | 199, simd | 201},
	{F32x4, I32x4}: {simd | 248, simd | 249}, {I32x4, F32x4}: {simd | 250, simd | 251}, {I32x4, F64x2}: {simd | 254, simd | 255},
	{F64x2, F32x4}: {simd | 94, simd | 94}, {F32x4, F64x2}: {simd | 95, simd | 95},
}

// accessOf returns the opcodes that load and store so many bytes of a type. A load of fewer
// than the type has fills it with zeros.
func accessOf(t Type, bytes uint64) (load, store opcode) {
	switch narrow := opcode(bytes / 2); { // 0, 1 or 2
	case t.IsVector():
		return simd, simd | 11
	case int(bytes)*8 == t.Bits():
		return 0x28 + opcode(t), 0x36 + opcode(t)
	case t == I32:
		return 0x2D + 2*narrow, 0x3A + narrow
	default:
		return 0x31 + 2*narrow, 0x3C + narrow
	}
}

// code returns the byte that stands for t.
func (t Type) code() byte { return 0x7F - byte(min(t, I8x16)) }
