package ssa

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// An emitter writes the instructions of one function. A value is computed when it is first
// needed, and kept in a local only if it is needed again.
type emitter struct {
	*Func
	code   []byte
	locals []Type
	spare  [none][]int // the locals that are free
	open   int         // how many blocks, loops and ifs have begun and not ended
	reads  []*Value    // of the block so far, which must be done before its next effect
}

const (
	unreachable opcode = 0x00
	beginBlock  opcode = 0x02
	beginLoop   opcode = 0x03
	beginIf     opcode = 0x04
	end         opcode = 0x0B
	br          opcode = 0x0C
	brTable     opcode = 0x0E
	ret         opcode = 0x0F
	call        opcode = 0x10
	callTable   opcode = 0x11
	drop        opcode = 0x1A
	choose      opcode = 0x1B
	localGet    opcode = 0x20
	localSet    opcode = 0x21
	localTee    opcode = 0x22
	globalGet   opcode = 0x23
	globalSet   opcode = 0x24
	i32Const    opcode = 0x41
)

// op writes an instruction, with its numbers.
func (e *emitter) op(code opcode, numbers ...int) {
	if code > 0xFF {
		e.code = binary.AppendUvarint(append(e.code, byte(code>>8)), uint64(code&0xFF))
	} else {
		e.code = append(e.code, byte(code))
	}
	for _, n := range numbers {
		e.code = binary.AppendUvarint(e.code, uint64(n))
	}
}

func appendSigned(code []byte, n int64) []byte {
	for ; n < -64 || n > 63; n >>= 7 {
		code = append(code, byte(n)|0x80)
	}
	return append(code, byte(n)&0x7F)
}

func (e *emitter) int(t Type, n int64) {
	e.code = appendSigned(append(e.code, byte(i32Const)+byte(t)), n)
}

func (e *emitter) vector(words [2]uint64) {
	e.code = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(e.code, words[0]), words[1])
}

// localOf returns the local that holds v.
func (e *emitter) localOf(v *Value) int {
	if spare := e.spare[v.Type]; v.local == 0 && len(spare) > 0 && v.isTransient() {
		v.local, e.spare[v.Type] = spare[len(spare)-1], spare[:len(spare)-1]
	} else if v.local == 0 {
		e.locals = append(e.locals, v.Type)
		v.local = len(e.locals)
	}
	return v.local - 1
}

// isTransient reports whether v lives within one block, so that its local can serve others.
func (v *Value) isTransient() bool { return !v.escapes && v.op != opParam }

// push puts v on the stack, for one of its uses.
func (e *emitter) push(v *Value) {
	switch v.uses--; {
	case v.isImmediate():
		e.int(v.Type, signed(v.Type, v.imm[0]))
	case v.done || v.op == opParam:
		if e.op(localGet, e.localOf(v)); v.uses == 0 && v.isTransient() {
			e.spare[v.Type] = append(e.spare[v.Type], v.local)
		}
	default:
		if e.compute(v); v.uses > 0 {
			e.op(localTee, e.localOf(v))
		}
	}
}

// force computes v into its local, unless that has been done.
func (e *emitter) force(v *Value) {
	if !v.done && v.op != opParam && !v.isImmediate() {
		e.compute(v)
		e.op(localSet, e.localOf(v))
	}
}

// compute writes the instruction of v after its arguments.
func (e *emitter) compute(v *Value) {
	v.done = true
	if n, ok := v.factor(); ok && n&(n-1) == 0 {
		e.push(v.args[0])
		e.int(v.Type, int64(bits.TrailingZeros64(n)))
		e.op(opcodeOf(Shl, v.Type))
		return
	}
	for _, arg := range v.args {
		e.push(arg)
	}
	switch n := int(v.imm[0]); v.op {
	case opConst:
		e.constant(v)
	case opSelect:
		e.op(choose)
	case opConvert:
		e.op(opcode(n))
	case opRetype:
	case opSplat:
		e.op(opcodeOf(v.op, v.Type))
	case opExtract, opReplace:
		e.op(opcodeOf(v.op, v.args[0].Type), n)
	case opShuffle:
		e.op(simd | 13)
		e.vector(v.imm)
	case opLoad:
		load, _ := accessOf(v.Type, v.imm[0])
		e.op(load, 0, int(v.imm[1]))
	case opGet:
		e.op(globalGet, n)
	default:
		if v.hasEffect() {
			e.effect(v)
		} else {
			e.op(opcodeOf(v.op, v.args[0].Type))
		}
	}
}

// factor returns the constant by which v multiplies an integer.
func (v *Value) factor() (uint64, bool) {
	if v.op != Mul || v.Type > I64 {
		return 0, false
	}
	return v.args[1].Constant()
}

func (e *emitter) constant(v *Value) {
	if v.Type.IsVector() {
		e.op(simd | 12)
		e.vector(v.imm)
		return
	}
	e.op(i32Const + opcode(v.Type))
	e.code = binary.LittleEndian.AppendUint64(e.code, v.imm[0])
	e.code = e.code[:len(e.code)-8+v.Type.Bits()/8]
}

func (e *emitter) effect(v *Value) {
	switch n := int(v.imm[0]); v.op {
	case opStore:
		_, store := accessOf(v.args[1].Type, v.imm[0])
		e.op(store, 0, int(v.imm[1]))
	case opSet:
		e.op(globalSet, n)
	case opCall:
		e.op(call, e.module.functions[n].index)
	case opCallIndirect:
		e.op(callTable, n, 0)
	case opRaw:
		e.code = append(e.code, binary.LittleEndian.AppendUint64(nil, v.imm[0])[:v.imm[1]]...)
	case opTrapIf:
		e.begin(beginIf)
		if e.set(e.module.Fault, n); v.imm[1] != 0 {
			e.set(e.module.Site, int(v.imm[1]))
		}
		e.op(unreachable)
		e.end()
	case opCharge:
		e.charge()
	}
	for _, result := range slices.Backward(v.results) {
		if result.done = true; result.live {
			e.op(localSet, e.localOf(result))
		} else {
			e.op(drop)
		}
	}
}

func (e *emitter) set(g Global, n int) {
	e.int(I32, int64(n))
	e.op(globalSet, int(g))
}

func (e *emitter) charge() {
	left := int(e.module.fuel)
	e.op(globalGet, left)
	e.int(I32, 1)
	e.op(opcodeOf(Sub, I32))
	e.op(globalSet, left)
	e.op(globalGet, left)
	e.int(I32, 0)
	e.op(opcodeOf(LtS, I32))
	e.begin(beginIf)
	e.set(e.module.fuel, fuel)
	e.op(call, e.module.Poll.index)
	e.end()
}

// statements writes all of b but its end. A read is put off until it is needed or something
// could change it, which keeps few values alive at a time.
func (e *emitter) statements(b *Block) {
	for i, v := range b.pinned {
		switch {
		case !v.live:
		case !v.hasEffect():
			e.reads = append(e.reads, v)
		default:
			for _, store := range b.pinned[i:] {
				if len(e.reads) == 0 || store.op != opStore {
					break
				}
				e.force(store.args[1])
			}
			if e.finishReads(); v.Type == none {
				e.compute(v)
			} else {
				e.force(v)
			}
		}
	}
	// The last first: that of a vector has the highest address, and its check covers the rest.
	for _, edge := range b.edges {
		for i, param := range slices.Backward(edge.to.Params) {
			if param.live {
				e.force(edge.args[i])
			}
		}
	}
	for _, v := range b.placed {
		e.force(v)
	}
	e.finishReads()
}

func (e *emitter) finishReads() {
	for _, v := range e.reads {
		e.force(v)
	}
	e.reads = e.reads[:0]
}
