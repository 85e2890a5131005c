package sdy_test

import (
	"bytes"
	"fmt"
	"log"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/bytecode"
	"github.com/gomlir/gomlir/dialects/builtin"
	"github.com/gomlir/gomlir/dialects/fn"
	"github.com/gomlir/gomlir/dialects/sdy"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/parser"
	"github.com/gomlir/gomlir/printer"
	"github.com/gomlir/gomlir/types"
	"github.com/gomlir/gomlir/verify"
)

// Package stablehlo tests the syntax and the rules, with the files in testdata/ir.

func open(t *testing.T, ctx *ir.Context, path string) *ir.Operation {
	t.Helper()
	module, err := parser.ParseFile(ctx, path)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestBytecode(t *testing.T) {
	ctx := ir.NewContext(sdy.Dialect, fn.Dialect)
	want := open(t, ctx, "testdata/ir/valid.mlir")
	var data bytes.Buffer
	if err := bytecode.Write(&data, want); err != nil {
		t.Fatal(err)
	}
	own, err := bytecode.Read(ctx, data.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range []*ir.Operation{own, open(t, ctx, "testdata/valid-jaxlib.mlirbc")} {
		if diff := irtest.Diff(want, got, printer.Generic()); diff != "" {
			t.Error(diff)
		}
	}
}

func check[T any, A interface {
	ir.Attribute
	Value() T
}](t *testing.T, of func(*ir.Context, T) A, v T, text string) {
	t.Helper()
	a := of(ir.NewContext(), v)
	if diff := cmp.Diff(v, a.Value()); diff != "" || a.String() != text {
		t.Errorf("got %v, want %s (-want +got):\n%s", a, text, diff)
	}
}

func TestValues(t *testing.T) {
	x, part := sdy.Axis{Name: "x"}, sdy.Axis{Name: "y\n", PreSize: 2, Size: 4}
	grid := sdy.Grid{Axes: []sdy.GridAxis{{Name: "x", Size: 2}}, Devices: []int64{1, 0}}
	check(t, sdy.MeshAttrOf, grid, `#sdy.mesh<["x"=2], device_ids=[1, 0]>`)
	check(t, sdy.ShardingPerValueAttrOf, []sdy.Sharding{
		sdy.Split("m", "", "x"),
		{Inline: &grid, Dimensions: []sdy.Dimension{{Open: true, Priority: new(int64(0))}}, Replicated: []sdy.Axis{x}, Unreduced: []sdy.Axis{part}},
	}, `#sdy.sharding_per_value<[<@m, [{}, {"x"}]>, <mesh<["x"=2], device_ids=[1, 0]>, [{?}p0], replicated={"x"}, unreduced={"y\0A":(2)4}>]>`)
	check(t, sdy.ListOfAxisRefListsAttrOf, [][]sdy.Axis{{x}, nil}, `#sdy<list_of_axis_ref_lists[{"x"}, {}]>`)
	check(t, sdy.AllToAllParamListAttrOf, []sdy.Move{{Axes: []sdy.Axis{x}, From: 1}}, `#sdy<all_to_all_param_list[{"x"}: 1->0]>`)
	check(t, sdy.OpShardingRuleAttrOf, sdy.Rule{Sizes: []int64{2, 3}, Operands: []sdy.Factors{{{0, 1}}}, Results: []sdy.Factors{{{0}}}, Reduction: []int64{1}},
		`#sdy.op_sharding_rule<([ij])->([i]) {i=2, j=3} reduction={j}>`)
}

func ExampleShardMap() {
	ctx := ir.NewContext()
	module, b := builtin.NewModule(ctx), ir.NewBuilder(ctx)
	b.AtEnd(module.Body())
	mesh := sdy.Mesh(b, "mesh", sdy.Grid{Axes: []sdy.GridAxis{{Name: "data", Size: 4}}})
	rows := []sdy.Sharding{sdy.Split("mesh", "data", "")}
	fn.Returning(b, "main", []ir.Type{types.TensorOf(types.F32(ctx), 8, 6)}, func(args []*ir.Value) []*ir.Value {
		results := sdy.ShardMap(b, mesh, args, rows, rows, func(parts []*ir.Value) []*ir.Value {
			fmt.Println("each device has", parts[0].Type())
			return []*ir.Value{stablehlo.SumOver(b, parts[0], 0)}
		})
		sharding, _ := sdy.ShardingOf(results[0])
		fmt.Println("together they give", results[0].Type(), "split along", sharding.Dimensions[0].Axes)
		return results
	})
	if err := verify.Op(module.Op()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// each device has tensor<2x6xf32>
	// together they give tensor<4x6xf32> split along ["data"]
}
