package sparsetensor

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

func directiveLevelRange() define.Directive { return levelRange(attr.I64) }

// levelRange is "low to high", or "low" for that level alone.
func levelRange(store func(*ir.Context, int64) *attr.Integer) define.Directive {
	return define.Directive{
		Parse: func(p *asm.Parser, s []*define.Slot) {
			pos, low := p.Pos(), p.Int()
			high := low + 1
			if p.Accept("to") {
				high = p.Int()
			}
			if low < 0 || high <= low {
				p.Failf(pos, "expected a range of at least one level, found %d to %d", low, high)
			}
			s[0].Attribute, s[1].Attribute = store(p.Context(), low), store(p.Context(), high)
		},
		Print: func(p *asm.Printer, _ *ir.Operation, s []*define.Slot) {
			low, high := stored.Int[int64](s[0].Attribute), stored.Int[int64](s[1].Attribute)
			p.Print(low)
			if high != low+1 {
				p.Print(" to ", high)
			}
		},
	}
}

func (t *IterSpaceType) iterator() ir.Type {
	return IteratorTypeOf(t.Context(), t.Encoding(), t.LoLvl(), t.HiLvl())
}

func (t *IterSpaceType) rank() int { return int(min(t.HiLvl()-t.LoLvl(), 64)) }

func spaceOf(v *ir.Value) *IterSpaceType { return v.Type().(*IterSpaceType) }

func inferExtractIterationSpace(op ExtractIterationSpaceOp) ([]ir.Type, error) {
	o, encoding, low, high := op.Op(), EncodingOf(op.Tensor().Type()), op.LoLvl(), op.HiLvl()
	switch parent := op.ParentIter(); {
	case low < 0 || low >= high:
		return nil, o.Errorf("expected a range of at least one level, found %d to %d", low, high)
	case (parent == nil) != (low == 0):
		return nil, o.Errorf("expected a parent iterator unless the first level is 0, and none if it is")
	case parent != nil:
		if t := parent.Type().(*IteratorType); t.Encoding() != encoding || t.HiLvl() != uint64(low) {
			return nil, o.Errorf("expected a parent iterator of the same encoding that ends at level %d, found %v", low, t)
		}
	}
	return []ir.Type{IterSpaceTypeOf(o.Context(), encoding, uint64(low), uint64(high))}, nil
}

func verifyExtractValue(op ExtractValueOp) error {
	t, levels := op.Iterator().Type().(*IteratorType), len(levelsOf(op.Tensor()))
	if t.Encoding() != EncodingOf(op.Tensor().Type()) || t.HiLvl() != uint64(levels) {
		return op.Op().Errorf("expected an iterator over the last level of %v, found %v", op.Tensor().Type(), t)
	}
	return nil
}

// parseSome reads a list such as %a, _, %b, and returns a bit for each place that has a name.
func parseSome(p *asm.Parser) (named []asm.Argument, places int64) {
	n := 0
	p.Commas(func() {
		if n == 64 {
			p.Expected("at most 64 items")
		}
		if !p.Accept("_") {
			named, places = append(named, p.Argument()), places|1<<n
		}
		n++
	})
	return named, places
}

func printSome(p *asm.Printer, n int, named []*ir.Value, places int64) {
	for i := range n {
		p.Comma(i)
		if places>>i&1 == 0 {
			p.Print("_")
		} else {
			p.Print(named[0])
			named = named[1:]
		}
	}
}

func ones(places int64) int { return bits.OnesCount64(uint64(places)) }

// parseLoopHeader reads
//
//	(at(%coordinate or _, …))? (iter_args(%a = %initial, …))? : space types (-> types)?
//
// with spaceTypes reading its part. It returns the arguments that each region starts with.
func parseLoopHeader(p *asm.Parser, parts *ir.Parts, spaces []asm.Operand, spaceTypes func() []ir.Type) []asm.Argument {
	var coordinates, carried []asm.Argument
	var initial []asm.Operand
	var used int64
	if p.Accept("at") {
		p.Expect("(")
		coordinates, used = parseSome(p)
		p.Expect(")")
	}
	asm.Set(parts, "crdUsedLvls", attr.I64(p.Context(), used))
	if p.Accept("iter_args") {
		carried, initial = p.Assignments()
	}
	p.Expect(":")
	p.ResolveEach(parts, spaceTypes(), spaces)
	for i, space := range parts.Operands {
		if _, ok := space.Type().(*IterSpaceType); !ok {
			p.Failf(spaces[i].Pos(), "expected an iteration space, found %v", space.Type())
		}
	}
	if len(initial) > 0 {
		parts.Results = append(parts.Results, p.ArrowTypes()...)
	}
	p.ResolveEach(parts, parts.Results, initial)
	for i := range carried {
		carried[i].Type = parts.Results[i]
	}
	for i := range coordinates {
		coordinates[i].Type = types.Index(p.Context())
	}
	return append(carried, coordinates...)
}

// printLoopHeader writes the header up to the space types.
func printLoopHeader(p *asm.Printer, op *ir.Operation, r *ir.Region, used int64, initial []*ir.Value) {
	arguments := r.Entry().Args()
	if used != 0 {
		p.Print(" at(")
		printSome(p, spaceOf(op.Operand(0)).rank(), arguments[len(initial):], used)
		p.Print(")")
	}
	if len(initial) > 0 {
		p.Print(" iter_args")
		p.Assignments(arguments, initial)
	}
	p.Print(" : ")
}

func parseLoopBody(p *asm.Parser, parts *ir.Parts, arguments []asm.Argument) {
	body := p.Region(arguments...)
	p.EnsureTerminator(body, "sparse_tensor.yield")
	parts.Regions = append(parts.Regions, body)
}

func printLoopBody(p *asm.Printer, r *ir.Region) {
	p.Print(" ")
	if r.Parent().NumResults() == 0 {
		p.Region(r, asm.HideArguments|asm.HideTerminator)
	} else {
		p.Region(r, asm.HideArguments)
	}
}

// verifyLoopBody checks a region that takes carried values, coordinates and then iterators.
func verifyLoopBody(op *ir.Operation, r *ir.Region, used int64, initial []*ir.Value, iterators []ir.Type) error {
	carried, rank := ir.TypesOf(initial), spaceOf(op.Operand(0)).rank()
	switch want := slices.Concat(carried, indices(op.Context(), ones(used)), iterators); {
	case bits.Len64(uint64(used)) > rank:
		return op.Errorf("expected coordinates of the space's %d levels only", rank)
	case !slices.Equal(r.Entry().ArgTypes(), want):
		return op.Errorf("expected region %d to take %v, found %v", r.Index(), want, r.Entry().ArgTypes())
	case !slices.Equal(op.ResultTypes(), carried) || !slices.Equal(r.Entry().Last().OperandTypes(), carried):
		return op.Errorf("expected to yield and return %v, as the initial values are", carried)
	}
	return nil
}

// %iterator in %space header region {…}?
func parseIterate(p *asm.Parser, parts *ir.Parts) {
	iterator := p.Argument()
	p.Expect("in")
	arguments := parseLoopHeader(p, parts, []asm.Operand{p.Operand()}, p.Types)
	iterator.Type = spaceOf(parts.Operands[0]).iterator()
	parseLoopBody(p, parts, append(arguments, iterator))
	p.Attributes(parts)
}

func printIterate(p *asm.Printer, op IterateOp) {
	body := op.Region().Entry()
	p.Print(" ", body.Arg(body.NumArgs()-1), " in ", op.IterSpace())
	printLoopHeader(p, op.Op(), op.Region(), op.CrdUsedLvls(), op.InitArgs())
	p.Print(op.IterSpace().Type(), " ")
	p.ArrowTypes(op.Op().ResultTypes())
	printLoopBody(p, op.Region())
}

func verifyIterateRegions(op IterateOp) error {
	return verifyLoopBody(op.Op(), op.Region(), op.CrdUsedLvls(), op.InitArgs(), []ir.Type{spaceOf(op.IterSpace()).iterator()})
}

// (%space, …) header (case %iterator or _, … region)* {…}?
func parseCoIterate(p *asm.Parser, parts *ir.Parts) {
	spaces := p.OperandsIn("()")
	shared := parseLoopHeader(p, parts, spaces, func() (list []ir.Type) {
		p.List("()", func() { list = append(list, p.Type()) })
		return list
	})
	define.SetSegments(p.Context(), parts, len(spaces), len(parts.Operands)-len(spaces))
	var cases []ir.Attribute
	for p.Accept("case") {
		pos := p.Pos()
		iterators, places := parseSome(p)
		if bits.Len64(uint64(places)) > len(spaces) {
			p.Failf(pos, "expected iterators for at most %d spaces", len(spaces))
		}
		for i, t := range iteratorsOf(parts.Operands[:len(spaces)], places) {
			iterators[i].Type = t
		}
		parseLoopBody(p, parts, slices.Concat(shared, iterators))
		cases = append(cases, attr.I64(p.Context(), places))
	}
	asm.Set(parts, "cases", attr.ArrayOf(p.Context(), cases...))
	p.Attributes(parts)
}

func iteratorsOf(spaces []*ir.Value, places int64) (list []ir.Type) {
	for i, space := range spaces {
		if places>>i&1 != 0 {
			list = append(list, spaceOf(space).iterator())
		}
	}
	return list
}

func printCoIterate(p *asm.Printer, op CoIterateOp) {
	p.Print(" (", op.IterSpaces(), ")")
	printLoopHeader(p, op.Op(), op.Op().Region(0), op.CrdUsedLvls(), op.InitArgs())
	p.Print("(", ir.TypesOf(op.IterSpaces()), ")")
	p.ArrowTypes(op.Op().ResultTypes())
	for i, places := range op.Cases() {
		body := op.Op().Region(i).Entry()
		p.Newline()
		p.Print("case ")
		printSome(p, len(op.IterSpaces()), body.Args()[body.NumArgs()-ones(places):], places)
		printLoopBody(p, body.Region())
	}
}

func verifyCoIterateRegions(op CoIterateOp) error {
	o, cases, spaces := op.Op(), op.Cases(), op.IterSpaces()
	if len(spaces) == 0 || len(cases) == 0 || len(cases) != o.NumRegions() {
		return o.Errorf("expected spaces, and a region for each of one or more cases; found %d, %d and %d", len(spaces), o.NumRegions(), len(cases))
	}
	for i, places := range cases {
		if slices.Contains(cases[:i], places) || bits.Len64(uint64(places)) > len(spaces) {
			return o.Errorf("expected each case to be another subset of the %d spaces, found %v", len(spaces), cases)
		}
		if err := verifyLoopBody(o, o.Region(i), op.CrdUsedLvls(), op.InitArgs(), iteratorsOf(spaces, places)); err != nil {
			return err
		}
	}
	return nil
}
