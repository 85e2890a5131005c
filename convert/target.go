package convert

import "github.com/gomlir/gomlir/ir"

// A Target says which ops may remain. A key is the full name of an op, the name of a
// dialect, or [Others]. The first of those that it has for an op decides.
//
//	convert.Target{"pico": convert.Illegal, "pico.print": convert.Legal, convert.Others: convert.IfTypesLegal}
//
// An op that it says nothing of is converted if a pattern applies. If none does, the op is
// an error to [Conversion.Full] but not to [Conversion.Partial].
type Target map[string]Legality

// Others is the key of a [Target] that stands for every op that no other key covers.
const Others = "*"

// A Legality reports whether op may remain as it is.
type Legality func(types *Types, op *ir.Operation) bool

// Legal is the [Legality] of ops that may always remain.
func Legal(*Types, *ir.Operation) bool { return true }

// Illegal is the [Legality] of ops that must go.
func Illegal(*Types, *ir.Operation) bool { return false }

// IfTypesLegal is the [Legality] of ops that may remain once no type of theirs is left to
// convert: those of operands, results, the blocks of their regions, and a function's signature.
func IfTypesLegal(types *Types, op *ir.Operation) bool {
	for t := range typesOf(op) {
		if !types.IsLegal(t) {
			return false
		}
	}
	return true
}

// legalityOf returns the rule for a kind of op, or nil.
func (t Target) legalityOf(name *ir.OpName) Legality {
	for _, key := range [...]string{name.String(), name.Dialect(), Others} {
		if legality := t[key]; legality != nil {
			return legality
		}
	}
	return nil
}
