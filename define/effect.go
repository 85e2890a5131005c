package define

import "github.com/gomlir/gomlir/ir"

// An Effect is what an op does to memory. Effects combine with |.
type Effect uint8

// The effects.
const (
	Read Effect = 1 << iota
	Write
	Allocate
	Free
	// NoEffect states that an op has no effects but those that it lists.
	NoEffect
	// NestedEffects states that an op also has the effects of the ops within it.
	NestedEffects
)

// An Access is an op's effects on the memory that a value refers to, or on any
// memory if the value is nil.
type Access struct {
	Effect Effect
	Value  *ir.Value
}

// EffectsOf returns the effects of op on memory, with those of the ops within it
// where they count. It returns false if they are not known, so may be any.
func EffectsOf(op *ir.Operation) (accesses []Access, known bool) {
	return appendAccesses(nil, op, true)
}

// OwnEffectsOf is [EffectsOf] less the effects of the ops within op, which count if
// its declaration has [NestedEffects].
func OwnEffectsOf(op *ir.Operation) (accesses []Access, known bool) {
	return appendAccesses(nil, op, false)
}

func appendAccesses(accesses []Access, op *ir.Operation, nested bool) (_ []Access, known bool) {
	d := declared(op.Definition())
	if d == nil || !d.statesEffects || op.HasUnknownProperties() {
		return nil, false
	}
	if own := d.Effects &^ (NoEffect | NestedEffects); own != 0 {
		accesses = append(accesses, Access{Effect: own})
	}
	for _, values := range [...]*valueFields{&d.operands, &d.results} {
		for i, field := range values.fields {
			if field.Effects == 0 {
				continue
			}
			for at, to := values.span(op, i); at < to; at++ {
				accesses = append(accesses, Access{field.Effects, values.at(op, at)})
			}
		}
	}
	if d.Accesses != nil {
		accesses = append(accesses, d.Accesses(op)...)
	}
	for i := 0; nested && i < op.NumRegions() && d.Effects&NestedEffects != 0; i++ {
		for b := range op.Region(i).Blocks() {
			for inner := range b.Ops() {
				if accesses, known = appendAccesses(accesses, inner, true); !known {
					return nil, false
				}
			}
		}
	}
	return accesses, true
}

// Speculatable reports whether op may be run where the program would not have run it:
// whatever its operands are, it and the ops within it end, and their behaviour is
// defined. That says nothing of its effects on memory.
func Speculatable(op *ir.Operation) bool {
	d := declared(op.Definition())
	switch {
	case d == nil || op.HasUnknownProperties():
		return false
	case d.Speculatable != nil:
		if !d.Speculatable(op) {
			return false
		}
	case !d.Has(AlwaysSpeculatable) && !d.Has(RecursivelySpeculatable):
		return false
	}
	for i := range op.NumRegions() {
		for b := op.Region(i).Entry(); b != nil; b = b.Next() {
			for inner := b.First(); inner != nil; inner = inner.Next() {
				if !Speculatable(inner) {
					return false
				}
			}
		}
	}
	return true
}
