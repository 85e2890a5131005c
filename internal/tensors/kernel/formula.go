package kernel

import "slices"

// A Formula computes some elements from others. Its methods add to it until
// [Formula.Yield]; from then on many goroutines may use it.
type Formula struct {
	terms           []term
	inputs, outputs []Term
	registers       int
	laneSize        int                          // the greatest, in bytes
	opaque          func(args []*Array) []*Array // in place of steps
}

// A Term is a value within a Formula.
type Term int

type term struct {
	element  Element
	name     string // of the operation, with all that it depends on
	args     []Term
	step     step
	constant *Array
	register int
}

// A step computes n lanes of z from up to three operands, of which z may be one of its class.
type step func(n int, z, x, y, w lanes)

func (f *Formula) add(t term) Term {
	f.terms = append(f.terms, t)
	return Term(len(f.terms) - 1)
}

func (f *Formula) compute(name string, e Element, s step, args ...Term) Term {
	return f.add(term{element: e, name: name, args: slices.Clone(args), step: s})
}

// Input adds the next argument.
func (f *Formula) Input(e Element) Term {
	f.inputs = append(f.inputs, f.add(term{element: e}))
	return f.inputs[len(f.inputs)-1]
}

// Constant adds a scalar whose memory is borrowed.
func (f *Formula) Constant(x *Array) Term { return f.add(term{element: x.Element, constant: x}) }

// Element returns the type of a term.
func (f *Formula) Element(t Term) Element { return f.terms[t].element }

// Yield names the results, and returns f.
func (f *Formula) Yield(results ...Term) *Formula {
	f.outputs = results
	lastUse := make([]int, len(f.terms))
	for i, t := range f.terms {
		for _, arg := range t.args {
			lastUse[arg] = i
		}
	}
	for _, t := range results {
		lastUse[t] = len(f.terms)
	}
	var free []int
	for i := range f.terms {
		t := &f.terms[i]
		f.laneSize = max(f.laneSize, t.element.class().size())
		if last := len(free) - 1; t.step != nil && last >= 0 {
			t.register, free = free[last], free[:last]
		} else {
			t.register = f.registers
			f.registers++
		}
		for j, arg := range t.args {
			if lastUse[arg] == i && f.terms[arg].step != nil && !slices.Contains(t.args[:j], arg) {
				free = append(free, f.terms[arg].register)
			}
		}
	}
	return f
}

// Opaque returns the formula that calls apply for each element, with scalars. That may
// use the machine, and is called by its goroutine alone.
func Opaque(inputs, outputs []Element, apply func(args []*Array) []*Array) *Formula {
	f, results := &Formula{opaque: apply}, make([]Term, len(outputs))
	for _, e := range inputs {
		f.Input(e)
	}
	for i, e := range outputs {
		results[i] = f.add(term{element: e})
	}
	return f.Yield(results...)
}

// Operation returns the formula of one operation on arguments of a type.
func Operation(name string, e Element, arity int) *Formula {
	f, args := new(Formula), make([]Term, arity)
	for i := range args {
		args[i] = f.Input(e)
	}
	return f.Yield(f.Apply(name, args...))
}

// work returns about the nanoseconds that n elements take, or 0 if they cannot be shared.
func (f *Formula) work(n int) float64 {
	if f.opaque != nil {
		return 0
	}
	return float64(n) * float64(len(f.terms)) / 8
}

// expect faults unless f has arguments and results of the types of some arrays.
func (f *Formula) expect(args, results []*Array) {
	fits := func(t Term, x *Array) bool { return f.Element(t) == x.Element }
	if !slices.EqualFunc(f.inputs, args, fits) || results != nil && !slices.EqualFunc(f.outputs, results, fits) {
		Fail(ErrRule, "the types of the body are not those of the operands")
	}
}

// An evaluator computes a formula for one goroutine.
type evaluator struct {
	*Formula
	m      *Machine
	room   lanes
	pitch  int     // the bytes of a register
	values []lanes // of each term
}

// evaluator returns one for up to so many lanes.
func (m *Machine) evaluator(f *Formula, width int) *evaluator {
	e := new(evaluator)
	e.prepare(m, f, width)
	return e
}

func (e *evaluator) prepare(m *Machine, f *Formula, width int) {
	*e = evaluator{Formula: f, m: m, pitch: max(width, 1) * f.laneSize, values: slices.Grow(e.values[:0], len(f.terms))[:len(f.terms)]}
	if e.pitch >= 1024 {
		e.pitch += grain // so that the registers fall in different sets of the cache
	}
	e.room = lanesOf(m.allocate(e.pitch * f.registers).data)
	for i := range f.terms {
		if e.values[i] = e.register(Term(i)); f.terms[i].constant != nil {
			x := f.terms[i].constant
			x.Element.load(e.values[i], line{x.buffer.data, x.offset, 0}, width)
		}
	}
}

func (e *evaluator) register(t Term) lanes {
	at := e.terms[t].register * e.pitch
	return lanesOf(row[byte](e.room, at+1)[at:])
}

// set gives the i'th argument.
func (e *evaluator) set(i int, x lanes) { e.values[e.inputs[i]] = x }

// fetch takes the i'th argument from an array.
func (e *evaluator) fetch(i int, c *cursor, base, start, n int) {
	e.set(i, c.fetch(e.register(e.inputs[i]), base, start, n))
}

// result returns the i'th result, which may be an argument's very lanes.
func (e *evaluator) result(i int) lanes { return e.values[e.outputs[i]] }

// holds evaluates one lane of a predicate.
func (e *evaluator) holds() bool {
	e.run(1)
	return row[int64](e.result(0), 1)[0] != 0
}

func (e *evaluator) run(n int) {
	if e.opaque != nil {
		e.runOpaque(n)
		return
	}
	for i := range e.terms {
		switch t := &e.terms[i]; len(t.args) {
		case 1:
			t.step(n, e.values[i], e.values[t.args[0]], lanes{}, lanes{})
		case 2:
			t.step(n, e.values[i], e.values[t.args[0]], e.values[t.args[1]], lanes{})
		case 3:
			t.step(n, e.values[i], e.values[t.args[0]], e.values[t.args[1]], e.values[t.args[2]])
		}
	}
}

func (e *evaluator) runOpaque(n int) {
	for lane := range n {
		mark, args := e.m.Mark(), make([]*Array, len(e.inputs))
		for i, t := range e.inputs {
			element := e.Element(t)
			args[i] = e.m.New(element, nil)
			element.store(line{args[i].buffer.data, 0, 1}, e.values[t].from(lane, element.class()), 1)
		}
		for i, x := range e.opaque(args) {
			x.Expect(nil)
			x.Element.load(e.result(i).from(lane, x.Element.class()), line{x.buffer.data, x.offset, 1}, 1)
		}
		e.m.Unwind(mark)
	}
}
