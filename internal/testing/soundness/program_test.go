package soundness_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/complexops"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/dialects/mathops"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// A form is an op with types for its operands and results, and the properties that decide what it computes.
type form struct {
	name              *ir.OpName
	operands, results []ir.Type
	predicate         []ir.NamedAttribute
	flags             [][]ir.NamedAttribute // each combination that it may have
}

// A world holds all the forms of the scalar dialects, over a few small types.
type world struct {
	ctx    *ir.Context
	forms  map[string][]*form // by the name of the op
	giving map[ir.Type][]*form
	pool   map[ir.Type][]ir.Attribute // the constants of each type
}

var scalarDialects = []ir.Dialect{arith.Dialect, index.Dialect, mathops.Dialect, complexops.Dialect}

func newWorld(t *testing.T) *world {
	t.Helper()
	w := &world{forms: map[string][]*form{}, giving: map[ir.Type][]*form{}, pool: map[ir.Type][]ir.Attribute{}}
	w.ctx = ir.NewContext(append(slices.Clone(scalarDialects), fn.Dialect, ub.Dialect)...)
	var all []ir.Type
	for name := range strings.FieldsSeq("i1 i4 i8 i32 index f8E4M3 f16 f32 complex<f16>") {
		typ, err := parser.ParseType(w.ctx, name)
		if err != nil {
			t.Fatal(err)
		}
		all, w.pool[typ] = append(all, typ), constants(typ)
	}
	for _, d := range scalarDialects {
		for _, op := range define.DeclarationOf(w.ctx, d.Name()).Ops {
			if op.Core&ir.ConstantLike == 0 && len(op.Operands) > 0 {
				w.addForms(t, w.ctx.OpName(d.Name()+"."+op.Name), &op, all)
			}
		}
	}
	return w
}

func constants(t ir.Type) (list []ir.Attribute) {
	switch t := t.(type) {
	case *types.Complex:
		for _, z := range []complex128{0, 1, 1i, complex(math.Copysign(0, -1), math.Copysign(0, -1)), 2 - 3i} {
			list = append(list, attr.ArrayOf(t.Context(), attr.FloatOf(t.Element(), real(z)), attr.FloatOf(t.Element(), imag(z))))
		}
	case *types.Float:
		for _, v := range []float64{0, math.Copysign(0, -1), 1, -1, 2, 0.5, -2.5, 7, 200, math.Inf(1), math.Inf(-1), math.NaN()} {
			list = append(list, attr.FloatOf(t, v))
		}
	default:
		e, _ := run.ElementOf(t)
		for _, v := range []int64{0, 1, -1, 2, 3, 4, 5, -3, 24, 1 << (e.Width() - 1), 1<<(e.Width()-1) - 1, 1 << (e.Width() / 2)} {
			if a := attr.IntegerOf(t, v); !slices.Contains(list, ir.Attribute(a)) {
				list = append(list, a)
			}
		}
	}
	return list
}

// settings returns the values of a property, and whether those are flags.
func (w *world) settings(t *testing.T, op, property string) (values []ir.Attribute, flags bool) {
	t.Helper()
	var texts []string
	switch property {
	case "overflowFlags":
		texts, flags = strings.Fields("#arith.overflow<none> #arith.overflow<nsw> #arith.overflow<nuw> #arith.overflow<nsw,nuw>"), true
	case "fastmath":
		for set := range strings.FieldsSeq("none nnan ninf nsz nnan,ninf nnan,nsz ninf,nsz nnan,ninf,nsz contract fast") {
			texts, flags = append(texts, "#arith.fastmath<"+set+">"), true
		}
	case "isExact":
		return []ir.Attribute{nil, attr.Unit(w.ctx)}, true
	case "roundingmode":
		return []ir.Attribute{nil, attr.I32(w.ctx, 1), attr.I32(w.ctx, 3)}, true
	case "predicate":
		for p := range 16 { // the verifier refuses those that the op lacks
			texts = append(texts, strconv.Itoa(p))
		}
	case "pred":
		for p := range strings.FieldsSeq("eq ne slt sle sgt sge ult ule ugt uge") {
			texts = append(texts, "#index<cmp_predicate "+p+">")
		}
	default:
		t.Fatalf("%s: there are no values for its property %s", op, property)
	}
	for _, text := range texts {
		a, err := parser.ParseAttribute(w.ctx, text)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, a)
	}
	return values, flags
}

// addForms finds the ways in which an op is valid, among those where its first operand,
// its other operands, its first result and its other results each have one type.
func (w *world) addForms(t *testing.T, name *ir.OpName, op *define.Op, all []ir.Type) {
	t.Helper()
	predicates, flags := [][]ir.NamedAttribute{nil}, [][]ir.NamedAttribute{nil}
	for _, property := range op.Properties {
		values, areFlags := w.settings(t, name.String(), property.Name)
		lists := &predicates
		if areFlags {
			lists = &flags
		}
		var longer [][]ir.NamedAttribute
		for _, list := range *lists {
			for _, v := range values {
				longer = append(longer, append(slices.Clone(list), ir.NamedAttribute{Name: property.Name, Value: v}))
			}
		}
		*lists = longer
	}
	lists := func(fields []define.Value) (lists [][]ir.Type) {
		for _, first := range all {
			for _, other := range all[:min(len(all), (len(fields)-1)*len(all)+1)] {
				lists = append(lists, append([]ir.Type{first}, slices.Repeat([]ir.Type{other}, len(fields)-1)...))
			}
		}
		return lists
	}
	b := ir.NewBuilder(w.ctx)
	for _, operands := range lists(op.Operands) {
		args := ir.NewBlock(operands...).Args()
		for _, results := range lists(op.Results) {
			for _, predicate := range predicates {
				if verify.Op(b.Create(name, ir.Parts{Operands: args, Results: results, Properties: predicate})) != nil {
					break
				}
				f := &form{name, operands, results, predicate, flags}
				w.forms[name.String()], w.giving[results[0]] = append(w.forms[name.String()], f), append(w.giving[results[0]], f)
			}
		}
	}
}

// A term is an op on other terms, a constant, or one of two arguments of its type.
type term struct {
	typ      ir.Type
	form     *form
	flags    int
	operands []*term
	constant ir.Attribute
	arg      int
}

// grow returns a random term of a form, with ops nested to a depth. Operands often
// repeat an earlier one or its op, since many rules look for that.
func (w *world) grow(r *rand.Rand, f *form, depth int) *term {
	t := &term{typ: f.results[0], form: f, flags: r.IntN(len(f.flags))}
	for i, typ := range f.operands {
		operand := &term{typ: typ, arg: r.IntN(2)}
		var earlier *term
		if i > 0 && t.operands[i-1].typ == typ {
			earlier = t.operands[i-1]
		}
		switch n := r.IntN(20); {
		case depth > 0 && n < 3 && earlier != nil && earlier.form != nil:
			operand = w.grow(r, earlier.form, depth-1)
		case depth > 0 && n < 5 && f.results[0] == typ:
			operand = w.grow(r, f, depth-1)
		case depth > 0 && n < 10:
			operand = w.grow(r, w.pick(r, typ, f), depth-1)
		case n == 10 && r.IntN(4) == 0:
			operand.constant = ub.PoisonAttrOf(w.ctx)
		case n%2 == 0 || n == 19:
			operand.constant = w.pool[typ][r.IntN(1+r.IntN(len(w.pool[typ])))]
			if r.IntN(2) == 0 {
				operand.constant = w.pool[typ][r.IntN(len(w.pool[typ]))]
			}
		}
		t.operands = append(t.operands, operand)
	}
	return t
}

// pick returns a form that gives a type, mostly from the dialect of its user. Each op is as likely as another.
func (w *world) pick(r *rand.Rand, typ ir.Type, user *form) *form {
	anyDialect := r.IntN(4) == 0
	for try := 0; ; try++ {
		f := w.giving[typ][r.IntN(len(w.giving[typ]))]
		alike := 0
		for _, other := range w.forms[f.name.String()] {
			if other.results[0] == typ {
				alike++
			}
		}
		if try > 200 || (anyDialect || f.name.Dialect() == user.name.Dialect()) && r.IntN(alike) == 0 {
			return f
		}
	}
}

// ops returns the terms within t that are ops, t first.
func (t *term) ops() []*term {
	if t.form == nil {
		return nil
	}
	list := []*term{t}
	for _, operand := range t.operands {
		list = append(list, operand.ops()...)
	}
	return list
}

// shape says what t is made of, less its types, flags and the values of its constants.
func (t *term) shape() string {
	switch {
	case t.constant != nil:
		return "c"
	case t.form == nil:
		return "x"
	}
	var text strings.Builder
	text.WriteString(t.form.name.String())
	for _, operand := range t.operands {
		text.WriteString(" " + operand.shape())
	}
	return "(" + text.String() + ")"
}

// A setting is how a term becomes a function.
type setting struct {
	firstOnly bool // it returns only the first result
	oneFloat  bool // the two arguments of a float type are one
}

// build returns a module whose function computes t. The op of t comes just before its return.
func (w *world) build(t *term, s setting) *ir.Operation {
	module, body, b := builtin.NewModule(w.ctx), ir.NewBlock(), ir.NewBuilder(w.ctx)
	b.AtEnd(body)
	type argument struct {
		typ ir.Type
		n   int
	}
	args := map[argument]*ir.Value{}
	var emit func(t *term) *ir.Value
	emit = func(t *term) *ir.Value {
		switch parts, isComplex := t.constant.(*attr.Array); {
		case isComplex:
			return b.Create(w.ctx.OpName("complex.constant"), ir.Parts{Results: []ir.Type{t.typ}, Properties: []ir.NamedAttribute{{Name: "value", Value: parts}}}).Result(0)
		case t.constant != nil:
			return arith.Materialize(b, t.constant, t.typ)
		case t.form == nil:
			key := argument{t.typ, t.arg}
			if e, _ := run.ElementOf(t.typ); e.IsFloat() && s.oneFloat {
				key.n = 0
			}
			if args[key] == nil {
				args[key] = body.AddArg(t.typ, ir.Location{})
			}
			return args[key]
		}
		parts := ir.Parts{Results: t.form.results, Properties: slices.Concat(t.form.predicate, t.form.flags[t.flags])}
		for _, operand := range t.operands {
			parts.Operands = append(parts.Operands, emit(operand))
		}
		return b.Create(t.form.name, parts).Result(0)
	}
	results := emit(t).DefiningOp().Results()
	if s.firstOnly {
		results = results[:1]
	}
	fn.Return(b, results...)
	b.AtEnd(module.Body())
	f := fn.Declare(b, "f", types.FunctionOf(w.ctx, body.ArgTypes(), ir.TypesOf(results)))
	symbol.SetVisibility(f.Op(), symbol.Public)
	f.Body().Append(body)
	return module.Op()
}

func rootOf(module *ir.Operation) *ir.Operation {
	return module.Region(0).Entry().First().Region(0).Entry().Last().Prev()
}
