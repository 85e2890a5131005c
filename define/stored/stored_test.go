package stored_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/irtest"
	"github.com/gomlir/gomlir/types"
)

func check[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, irtest.Options()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestValuesComeBack(t *testing.T) {
	ctx := ir.NewContext()
	text := func(s string) ir.Attribute { return attr.StringOf(ctx, s) }
	check(t, stored.Int[uint8](attr.IntegerOf(types.I8(ctx), 200)), 200)
	check(t, stored.Bool(stored.OfFlag(ctx, true)) && stored.Bool(attr.Bool(ctx, true)), true)
	check(t, stored.Float(attr.F32(ctx, 0.5)), 0.5)
	check(t, stored.String(attr.SymbolRefOf(ctx, "f")), "f")
	check(t, stored.Type[*types.Float](stored.OfType(types.F32(ctx))), types.F32(ctx))
	check(t, stored.Numbers[int64](stored.OfTensor(types.I64(ctx), []int64{1, 1})), []int64{1, 1})
	check(t, stored.List(stored.OfList(ctx, []string{"a", "b"}, text), stored.String), []string{"a", "b"})
	check(t, stored.Pointer(stored.Only(stored.OfOnly(stored.OfPointer(new("a"), text))), stored.String), new("a"))
	check(t, stored.Numbers[int32](stored.OfSizes(ctx, [][]*ir.Value{{nil, nil}, nil})), []int32{2, 0})
}

func TestEmptyIsNotAbsent(t *testing.T) {
	ctx := ir.NewContext()
	check(t, stored.Numbers[int64](attr.I64Array(ctx)), []int64{})
	check(t, stored.List(attr.ArrayOf(ctx), stored.String), []string{})
}

func TestAbsence(t *testing.T) {
	ctx := ir.NewContext()
	for _, a := range []ir.Attribute{
		stored.Of((*attr.String)(nil)), stored.OfType((*types.Float)(nil)), stored.OfFlag(ctx, false), stored.OfOnly(nil),
	} {
		check(t, a == nil, true)
	}
	for _, a := range []ir.Attribute{nil, attr.DictionaryOf(ctx)} {
		check(t, stored.Int[int](a)+stored.Wrapped[int](a), 0)
		check(t, stored.Bool(a), false)
		check(t, stored.String(a), "")
		check(t, stored.Type[ir.Type](a) == nil && stored.As[*attr.String](a) == nil && stored.Only(a) == nil, true)
		check(t, stored.Numbers[int64](a), nil)
		check(t, stored.List(a, stored.Bool), nil)
		_, present := stored.Optional(a, stored.Bool)
		check(t, present, a != nil)
	}
	check(t, len(stored.AppendOptional[ir.Type](stored.AppendOptional[ir.Type](nil, nil), types.I1(ctx))), 1)
}
