package ssa

import (
	"iter"
	"slices"
)

// place finds the values that are needed, counts their uses, and gives each floating one a block.
func (f *Func) place() {
	var floating []*Value // each after its arguments
	var params []*Value   // whose arguments are yet to be needed
	var need func(v *Value)
	need = func(v *Value) {
		if v.live {
			return
		}
		v.live = true
		for _, arg := range v.args {
			need(arg)
		}
		if v.op == opParam {
			params = append(params, v)
		} else if !v.pinned {
			floating = append(floating, v)
		}
	}
	for _, b := range f.blocks {
		for _, v := range b.pinned {
			if v.hasEffect() {
				need(v)
			}
		}
		for _, v := range b.inputs {
			need(v)
		}
	}
	for i := 0; i < len(params); i++ { //nolint:intrange // the list grows meanwhile
		for _, e := range params[i].block.preds {
			need(e.args[params[i].imm[0]])
		}
	}

	f.countPinnedUses()
	for _, v := range slices.Backward(floating) {
		if v.isImmediate() {
			continue
		}
		for v.block.loop != nil && !f.varies(v, v.block.loop) {
			v.block, v.escapes = v.block.loop.header.idom, true
		}
		for _, arg := range v.args {
			use(arg, v.block)
		}
	}
	for _, v := range floating {
		if v.escapes && !v.isImmediate() {
			v.block.placed = append(v.block.placed, v)
		}
	}
}

// isImmediate reports whether v is written out at each use.
func (v *Value) isImmediate() bool { return v.op == opConst && v.Type <= I64 }

// use notes that b uses v.
func use(v *Value, b *Block) {
	v.uses++
	v.escapes = v.escapes || v.block != nil && v.block != b
	if !v.pinned && !v.isImmediate() {
		v.block = commonDominator(v.block, b)
	}
}

// hasEffect reports whether a pinned value must run even if nothing uses it.
func (v *Value) hasEffect() bool { return v.op >= opStore }

func (f *Func) countPinnedUses() {
	for _, b := range f.blocks {
		for _, v := range b.pinned {
			for i := 0; v.live && i < len(v.args); i++ {
				use(v.args[i], b)
			}
		}
		for _, v := range b.inputs {
			use(v, b)
		}
		for _, e := range b.edges {
			for _, v := range e.passed() {
				use(v, b)
			}
		}
	}
}

// passed iterates over the parameters that e must set, with their arguments.
func (e *edge) passed() iter.Seq2[*Value, *Value] {
	return func(yield func(param, arg *Value) bool) {
		for i, param := range e.to.Params {
			if param.live && e.args[i] != param && !yield(param, e.args[i]) {
				return
			}
		}
	}
}
