package run

import "context"

// A ScalarCaller is an [Engine] with a quicker way to call a function of a few small numbers.
type ScalarCaller interface {
	// Scalars returns that way for a function whose arguments fit in [Scalars], or nil if there is none.
	Scalars(name string) ScalarFunction
}

// Scalars are the bits of some arguments, none of which is complex. They pass by value, so a call
// allocates nothing for them.
type Scalars [6]uint64

// A ScalarFunction does what [Engine.Call] does for one function.
type ScalarFunction func(ctx context.Context, args Scalars) ([]Value, error)

func (f *signature) findQuickWay(caller ScalarCaller) {
	for _, t := range f.inputs {
		e, ok := ElementOf(t)
		if !ok || e.IsComplex() || e.Width() > 64 || len(f.elements) == len(Scalars{}) {
			return
		}
		f.elements = append(f.elements, e)
	}
	f.quick = caller.Scalars(f.name)
}

// take fills s, and reports whether each argument is a scalar that can be given for its Element.
func (s *Scalars) take(args []Value, elements []Element) bool {
	for i, e := range elements {
		v := &args[i]
		if v.more != nil || v.element != e && !v.element.standsFor(e) {
			return false
		}
		s[i] = ScalarOfBits(e, v.bits).bits
	}
	return true
}
