package linalg

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/affinemap"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/dialects/internal/flow"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// memoized is the attribute in which MLIR keeps a named op's maps once it has made them.
const memoized = "linalg.memoized_indexing_maps"

func mnemonic(name *ir.OpName) string { return strings.TrimPrefix(name.String(), "linalg.") }

// iterators returns the loops that n.indexing describes: those that do not index
// the output are reductions.
func (n named) iterators() (iterators []IteratorType) {
	_, output, _ := strings.Cut(n.indexing, "->")
	for loop := 'a'; strings.ContainsRune(n.indexing, loop); loop++ {
		if strings.ContainsRune(output, loop) {
			iterators = append(iterators, IteratorTypeParallel)
		} else {
			iterators = append(iterators, IteratorTypeReduction)
		}
	}
	return iterators
}

// knownMaps are the results of named.maps in one Context.
type knownMaps struct {
	sync.Mutex
	of map[mapsKey][]*affinemap.Map
}

type mapsKey struct {
	indexing           string
	strides, dilations [maxWindows]int64
}

// maxWindows is the most dimensions that a named op convolves or pools.
const maxWindows = 3

// maps returns the maps that n.indexing describes. The strides and dilations may be nil.
func (n named) maps(ctx *ir.Context, strides, dilations []int64) []*affinemap.Map {
	known, key := ir.Local[knownMaps](ctx), mapsKey{n.indexing, [...]int64{1, 1, 1}, [...]int64{1, 1, 1}}
	copy(key.strides[:], strides)
	copy(key.dilations[:], dilations)
	known.Lock()
	defer known.Unlock()
	if known.of == nil {
		known.of = make(map[mapsKey][]*affinemap.Map)
	}
	if known.of[key] == nil {
		known.of[key] = n.makeMaps(ctx, strides, dilations)
	}
	return slices.Clone(known.of[key])
}

func (n named) makeMaps(ctx *ir.Context, strides, dilations []int64) []*affinemap.Map {
	loops := len(n.iterators())
	term := func(letter byte, factors []int64, window int) *affinemap.Expr {
		e := affinemap.Dim(ctx, int(letter-'a'))
		if window < len(factors) {
			return e.Mul(affinemap.Constant(ctx, factors[window]))
		}
		return e
	}
	var maps []*affinemap.Map
	for operand := range strings.SplitSeq(strings.Replace(n.indexing, "->", ",", 1), ",") {
		var results []*affinemap.Expr
		window := 0
		for index := range strings.FieldsSeq(operand) {
			if len(index) == 1 {
				results = append(results, term(index[0], nil, 0))
				continue
			}
			results = append(results, term(index[0], strides, window).Add(term(index[2], dilations, window)).Simplify())
			window++
		}
		maps = append(maps, affinemap.MapOf(ctx, loops, 0, results...))
	}
	return maps
}

// namedMaps returns the maps of a named op whose output has the given rank.
func namedMaps(op *ir.Operation, rank int) []*affinemap.Map {
	n := namedOps[mnemonic(op.OpName())]
	switch {
	case op.Property("indexing_maps") != nil:
		return statedMaps(op)
	case n.indexing == "":
		return pointwiseMaps(op.Context(), rank, op.Operands())
	}
	if kept := mapsIn(op.Attribute(memoized)); kept != nil && !slices.Contains(kept, nil) {
		return kept
	}
	return n.maps(op.Context(), factors(op, "strides"), factors(op, "dilations"))
}

// factors returns a convolution's strides or dilations, or nil if it states none.
func factors(op *ir.Operation, name string) []int64 {
	if a, ok := op.Property(name).(*attr.Dense); ok && a.Len() <= maxWindows {
		return stored.Numbers[int64](a)
	}
	return nil
}

// memoize gives an op whose maps are fixed the attribute that MLIR's verifier leaves on it.
func memoize(op *ir.Operation) {
	if namedOps[mnemonic(op.OpName())].indexing != "" && !op.OpName().HasProperty("indexing_maps") {
		op.SetAttribute(memoized, arrayOf(op.Context(), namedMaps(op, 0)))
	}
}

// defaultMaps returns the maps that an op with the property indexing_maps has if its
// syntax states none, or nil if it must.
func defaultMaps(ctx *ir.Context, name string, operands []*ir.Value) ir.Attribute {
	switch n := namedOps[name]; {
	case n.indexing != "":
		return arrayOf(ctx, n.maps(ctx, nil, nil))
	case name == "elementwise" && len(operands) > 0:
		identity := affinemap.Identity(ctx, len(shapeOf(operands[len(operands)-1])))
		return arrayOf(ctx, slices.Repeat([]*affinemap.Map{identity}, len(operands)))
	}
	return nil
}

// (kind=attribute)? (indexing_maps = [map, …])? operands {…}? (-> types)?
//
// Only the ops that have those properties can begin with them.
func parseNamed(p *asm.Parser, parts *ir.Parts) {
	name := mnemonic(p.OpName())
	if name == "elementwise" {
		p.Expect("kind", "=")
		asm.Set(parts, "kind", asm.AttributeOf[*ElementwiseKindAttr](p, "a #linalg.elementwise_kind"))
	}
	hasMaps := p.OpName().HasProperty("indexing_maps")
	if hasMaps && p.Accept("indexing_maps") {
		p.Expect("=")
		asm.Set(parts, "indexing_maps", asm.AttributeOf[*attr.Array](p, "a list of affine maps"))
	} else if name == "contract" {
		p.Expected("'indexing_maps'")
	}
	parseOperands(p, parts)
	p.Attributes(parts)
	parts.Results = p.ArrowTypes()
	if hasMaps && lookup(parts, "indexing_maps") == nil {
		asm.Set(parts, "indexing_maps", defaultMaps(p.Context(), name, parts.Operands))
	}
	if n := inputsOf(name, parts); len(parts.Operands) != n+1 {
		p.Failf(p.Pos(), "expected %d inputs and an output for the %v before this, found %d operands", n, p.OpName(), len(parts.Operands))
	}
	body := new(ir.Region)
	p.Build(body.AddBlock(), func(b *ir.Builder) {
		defer b.SetLoc(b.Loc())
		b.SetLoc(ir.Location{})
		if err := fillNamed(b, name, parts); err != nil {
			p.Failf(p.OpPos(), "%v: %v", p.OpName(), err)
		}
	})
	parts.Regions = append(parts.Regions, body)
}

func printNamed(p *asm.Printer, op *ir.Operation) {
	if kind := op.Property("kind"); kind != nil {
		p.Print(" kind=", kind)
	}
	if maps := op.Property("indexing_maps"); maps != nil && maps != defaultMaps(op.Context(), mnemonic(op.OpName()), op.Operands()) {
		p.Print(" indexing_maps = ", maps)
	}
	except := []string{"operandSegmentSizes", memoized}
	if op.OpName().HasProperty("indexing_maps") {
		except = append(except, "indexing_maps")
	}
	if op.OpName().HasProperty("kind") {
		except = append(except, "kind")
	}
	p.Attributes(op, except...)
	printOperands(p, op)
	p.ArrowTypes(op.ResultTypes())
}

// prepareNamed gives a named op that is being built its results, maps and body. If
// the operands allow no body, it yields nothing, which the verifier refuses.
func prepareNamed(b *ir.Builder, name string, parts *ir.Parts) {
	if b.Context().OpName("linalg."+name).HasProperty("indexing_maps") && lookup(parts, "indexing_maps") == nil {
		parts.Properties = append(parts.Properties, ir.NamedAttribute{Name: "indexing_maps", Value: defaultMaps(b.Context(), name, parts.Operands)})
	}
	if parts.Regions[0] == nil || parts.Regions[0].Empty() {
		parts.Regions[0] = define.Fill(b, func(*ir.Block) {
			if len(parts.Operands) != inputsOf(name, parts)+1 || fillNamed(b, name, parts) != nil {
				Yield(b)
			}
		})
	}
}

// inputsOf returns the number of inputs that a named op must have.
func inputsOf(name string, parts *ir.Parts) int {
	return cmp.Or(namedOps[name].inputs, arity(stored.Wrapped[ElementwiseKind](lookup(parts, "kind"))))
}

// fillNamed fills the block into which b inserts with the body of a named op.
func fillNamed(b *ir.Builder, name string, parts *ir.Parts) error {
	e := &emitter{b: b, kind: stored.Wrapped[ElementwiseKind](lookup(parts, "kind"))}
	if cast := lookup(parts, "cast"); cast != nil && b.Context().OpName("linalg."+name).HasProperty("cast") {
		e.conversion = stored.Wrapped[TypeFn](cast)
	}
	args := flow.Receive(b, b.Block(), elementsOf(parts.Operands)...)
	if result := namedOps[name].body(e, args[:len(args)-1], args[len(args)-1]); e.err == nil {
		Yield(b, result)
	}
	return e.err
}

func traitFill() define.Trait {
	return define.Trait{Name: "Fill", Verify: func(op *ir.Operation) error {
		if err := verifyCounts(op, 1); err != nil {
			return err
		}
		if want, found := types.ElementOf(op.Operand(1).Type()), op.Operand(0).Type(); found != want {
			return op.Errorf("expected a value of the output's element type %v, found %v", want, found)
		}
		return nil
	}}
}

// verifyCounts checks that op has so many inputs, and one output.
func verifyCounts(op *ir.Operation, inputs int) error {
	if found := len(Structured{op}.Inputs()); found != inputs || op.NumOperands() != inputs+1 {
		return op.Errorf("expected %d inputs and one output, found %d and %d", inputs, found, op.NumOperands()-found)
	}
	return nil
}
