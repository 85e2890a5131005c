package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
)

func TestLocations(t *testing.T) {
	ctx := ir.NewContext()
	a, b := ir.FileLoc(ctx, "a.go", 1, 2), ir.FileLoc(ctx, "b.go", 3, 4)
	payload := new(int)
	for _, test := range []struct {
		loc            ir.Location
		kind           ir.LocationKind
		text, position string
	}{
		{ir.Location{}, ir.UnknownLocation, `loc(unknown)`, ":0:0"},
		{a.At(5, -1), ir.FileLocation, `loc("a.go":5:0)`, "a.go:5:0"},
		{ir.RangeLoc(ctx, "a.go", 1, 2, 1, 9), ir.FileLocation, `loc("a.go":1:2 to :9)`, "a.go:1:2"},
		{ir.NameLoc(ctx, "x", b), ir.NameLocation, `loc("x"("b.go":3:4))`, "b.go:3:4"},
		{ir.CallSiteLoc(ctx, ir.Location{}, b), ir.CallSiteLocation, `loc(callsite(unknown at "b.go":3:4))`, "b.go:3:4"},
		{ir.FusedLoc(ctx, nil, a, ir.Location{}, a), ir.FileLocation, `loc("a.go":1:2)`, "a.go:1:2"},
		{ir.FusedLoc(ctx, nil, ir.FusedLoc(ctx, nil, b, a), a), ir.FusedLocation, `loc(fused["b.go":3:4, "a.go":1:2])`, "b.go:3:4"},
		{ir.FusedLoc(ctx, attr.Unit(ctx)), ir.FusedLocation, `loc(fused<unit>[unknown])`, ":0:0"},
		{ir.OpaqueLoc(ctx, payload, a), ir.OpaqueLocation, `loc("a.go":1:2)`, "a.go:1:2"},
	} {
		file, line, column, _ := test.loc.Position()
		expect(t, "text", test.loc.String(), test.text)
		expect(t, "kind of "+test.text, test.loc.Kind(), test.kind)
		expect(t, "position of "+test.text, fmt.Sprintf("%s:%d:%d", file, line, column), test.position)
	}
	expect(t, "interned", ir.NameLoc(ctx, "x", a), ir.NameLoc(ctx, "x", ir.FileLoc(ctx, "a.go", 1, 2)))
	expect(t, "payload", ir.LocationPayload[int](ir.OpaqueLoc(ctx, payload, a)), payload)
	expect(t, "payload of another type", ir.LocationPayload[string](ir.OpaqueLoc(ctx, payload, a)), nil)
}

func TestDiagnostic(t *testing.T) {
	ctx := ir.NewContext()
	d := ir.Errorf(ir.FileLoc(ctx, "in.mlir", 2, 3), "bad \x1b%s", "thing").
		Notef(ir.FileLoc(ctx, "main.go", 7, 0), "made here").
		Notef(ir.NameLoc(ctx, "layer", ir.Location{}), "for this")
	const want = "in.mlir:2:3: error: bad \uFFFDthing\na b c\n  ^\nmain.go:7: note: made here\nlayer: note: for this"
	for _, source := range []string{"first\na\tb c", "\uFEFFfirst\r\na\tb c\r\n"} {
		d.Quote("in.mlir", source, 1)
		expect(t, "Error", d.Error(), want)
	}
	long := ir.Errorf(ir.FileLoc(ctx, "in.mlir", 1, 50_000), "%s", strings.Repeat("x", 100_000))
	long.Quote("in.mlir", strings.Repeat("y", 100_000), 1)
	expect(t, "a long error is cut short", len(long.Error()) < 3000, true)
}
