package define_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

func TestDeclaredRules(t *testing.T) {
	two, result := []define.Value{{Name: "a"}, {Name: "b"}}, []define.Value{{Name: "r"}}
	with := func(traits ...define.Trait) define.Op {
		return define.Op{Operands: two, Results: result, Traits: traits}
	}
	const mixed = `"s.op"(%0#0, %0#3) : (i32, tensor<2xf32>) -> f32`
	segments := define.Op{Operands: []define.Value{{Name: "a", Arity: define.Optional}, {Name: "b"}}, OperandSizes: define.BySegments}
	for _, tt := range []struct {
		op         define.Op
		text, want string
	}{
		{with(), `"s.op"() : () -> i1`, "expected 2 operands, found 0"},
		{define.Op{Results: []define.Value{{Name: "r", Is: is.Float}}}, `"s.op"() : () -> i1`, "expected the result r to be a float, found i1"},
		{define.Op{Properties: []define.Property{{Name: "n"}}}, `"s.op"() : () -> ()`, "the property n, which is missing"},
		{define.Op{Regions: []define.Region{{Name: "body", Blocks: is.Equal(1)}}}, `"s.op"() ({}) : () -> ()`, "blocks in the region body"},
		{segments, `"s.op"(%0#0) : (i32) -> ()`, "to add up to 1"},
		{segments, `"s.op"(%0#0) <{operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> ()`, "expected one operand as b"},
		{segments, `"s.op"(%0#0) <{operandSegmentSizes = array<i32: 2, -1>}> : (i32) -> ()`, "no negative size"},
		{with(define.Same("a", "r")), mixed, "the same type for a, r"},
		{with(define.SameElements("a", "b")), mixed, "the same element type for a, b"},
		{with(define.Derived("a", "r", "its element type", types.ElementOf)), mixed, "expected r to be [i32]"},
		{with(define.SameOperandsShape), mixed, "the same shape"},
		{with(define.Elementwise), mixed, "expected all scalars"},
		{with(define.HasParent("s.other")), mixed, "expected s.other as the op around it"},
	} {
		_, err := withOp(tt.op).parse(tt.text)
		wantError(t, err, tt.want)
	}
}

func TestCreateInfers(t *testing.T) {
	tensor := []define.Value{{Name: "a", Is: is.TensorOf(is.AnyType)}}
	result := []define.Value{{Name: "r"}}
	for name, op := range map[string]define.Op{
		"by trait": {Operands: tensor, Results: result, Traits: []define.Trait{define.Derived("a", "r", "its element type", types.ElementOf)}},
		"by hook": {Operands: tensor, Results: result, Infer: func(op *ir.Operation) ([]ir.Type, error) {
			return []ir.Type{op.Operand(0).Type().(*types.Tensor).Element()}, nil
		}},
	} {
		t.Run(name, func(t *testing.T) {
			root, err := withOp(op).parse("")
			if err != nil {
				t.Fatal(err)
			}
			ctx, values := root.Context(), root.Region(0).Entry().First()
			b := ir.NewBuilder(ctx)
			b.After(values)
			good := define.Create(b, ctx.OpName("s.op"), ir.Parts{Operands: []*ir.Value{values.Result(3)}})
			if got := good.Result(0).Type(); got != ir.Type(types.F32(ctx)) || verify.Op(root) != nil {
				t.Errorf("inferred %v with the error %v, want f32", got, verify.Op(root))
			}
			define.Create(b, ctx.OpName("s.op"), ir.Parts{Operands: []*ir.Value{values.Result(0)}})
			wantError(t, verify.Op(root), "expected the operand a to be")
			if err := irtest.Check(root); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestSetOperandsKeepsSegments(t *testing.T) {
	many := define.Variadic
	root, err := withOp(define.Op{Operands: []define.Value{{Name: "a", Arity: many}, {Name: "b", Arity: many}}, OperandSizes: define.BySegments}).
		parse(`"s.op"(%0#0, %0#2) <{operandSegmentSizes = array<i32: 1, 1>}> : (i32, f32) -> ()`)
	if err != nil {
		t.Fatal(err)
	}
	op := root.Region(0).Entry().Last()
	define.SetOperands(op, "a", define.Operand(op, "b"), define.Operand(op, "a"))
	want := `"s.op"(%0#2, %0#0, %0#2) <{operandSegmentSizes = array<i32: 2, 1>}> : (f32, i32, f32) -> ()`
	if diff := cmp.Diff(want, op.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEffectsOf(t *testing.T) {
	s := sample{&define.Dialect{Ops: []define.Op{
		{Name: "store", Operands: []define.Value{{Name: "to", Effects: define.Write}}},
		{Name: "scope", Regions: []define.Region{{Name: "body"}}, Core: ir.NoTerminator, Effects: define.NestedEffects},
		{Name: "silent"},
	}}}
	for body, want := range map[string]int{``: 0, `"s.store"(%0#0) : (i32) -> ()`: 1, `"s.silent"() : () -> ()`: -1} {
		root, err := s.parse(`"s.scope"() ({` + body + `}) : () -> ()`)
		if err != nil {
			t.Fatal(err)
		}
		accesses, known := define.EffectsOf(root.Region(0).Entry().Last())
		if known != (want >= 0) || known && len(accesses) != want {
			t.Errorf("around %q the effects are %v, %v; want %d of them, or unknown for -1", body, accesses, known, want)
		}
	}
}
