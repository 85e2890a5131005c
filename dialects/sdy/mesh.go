package sdy

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
)

func declareMesh() define.Op {
	return define.Op{
		Name:       "mesh",
		Properties: properties{{Name: "sym_name", Is: is.StringAttr, Notation: notation.SymbolName()}, kindProperty[*MeshAttr]("mesh", "mesh")},
		Core:       ir.Symbol,
		Traits:     traits{define.HasParent("builtin.module")},
		Format:     "$sym_name `=` $mesh attr-dict",
	}
}

// A Grid is the devices of a mesh, laid out along named axes. One with no axes is a
// single device or, if it has none, stands for a mesh that is yet to be chosen.
type Grid struct {
	Axes []GridAxis
	// Devices fill the grid in row-major order. If there are none they are numbered from 0.
	Devices []int64
}

// A GridAxis is one dimension of a [Grid].
type GridAxis struct {
	Name string
	Size int64
}

// A MeshAttr holds a [Grid]: #sdy.mesh<["data"=4, "model"=2]>.
type MeshAttr struct{ define.AttributeBase }

// MeshAttrOf returns the attribute that holds g.
func MeshAttrOf(ctx *ir.Context, g Grid) *MeshAttr {
	if len(g.Axes) > 0 && slices.IsSorted(g.Devices) && g.check() == nil {
		g.Devices = nil
	}
	return newAttribute(ctx, "mesh", listOf(ctx, g.Axes, encodeGridAxis), attr.I64Array(ctx, g.Devices...)).(*MeshAttr)
}

// Value returns what the attribute holds.
func (a *MeshAttr) Value() Grid { return Grid{listAt(a, 0, decodeGridAxis), numbersAt(a, 1)} }

func encodeGridAxis(ctx *ir.Context, a GridAxis) ir.Attribute {
	return newAttribute(ctx, "mesh_axis", attr.StringOf(ctx, a.Name), attr.I64(ctx, a.Size))
}

func decodeGridAxis(a ir.Attribute) GridAxis {
	return GridAxis{stored.String(parameter(a, 0)), numberAt(a, 1)}
}

func meshAttributes() []define.Attribute {
	return []define.Attribute{{
		Name: "mesh_axis", New: newPart,
		Parameters: parameters{textParameter("name"), numberParameter("size", is.AtLeast(1))},
		Format:     "`` $name `` `=` `` $size",
	}, {
		Name: "mesh", New: func() ir.Attribute { return new(MeshAttr) },
		Parameters: parameters{listParameter("axes", "mesh_axis"), {Name: "device_ids"}},
		Parse:      parseMeshAttr,
		Print:      printMeshAttr,
		Verify:     func(a ir.Attribute) error { return a.(*MeshAttr).Value().check() },
	}}
}

func parseMeshAttr(p *asm.Parser, _ ir.Type) ir.Attribute {
	var g Grid
	p.Expect("<")
	p.List("[]", func() { g.Axes = append(g.Axes, decodeGridAxis(define.StrippedAttribute(p, "sdy.mesh_axis"))) })
	if p.Accept(",") {
		p.Expect("device_ids", "=", "[")
		p.Commas(func() { g.Devices = append(g.Devices, p.Int()) })
		p.Expect("]")
	}
	p.Expect(">")
	return MeshAttrOf(p.Context(), g)
}

func printMeshAttr(p *asm.Printer, a ir.Attribute) {
	g := a.(*MeshAttr).Value()
	p.Print("<[")
	asm.Each(p, g.Axes, func(axis GridAxis) {
		p.Quote(axis.Name)
		p.Print("=", axis.Size)
	})
	if p.Print("]"); len(g.Devices) > 0 {
		p.Print(", device_ids=[", g.Devices, "]")
	}
	p.Print(">")
}

func (g Grid) check() error {
	seen, size, n := make(map[string]bool), int64(1), int64(len(g.Devices))
	for _, axis := range g.Axes {
		if seen[axis.Name] {
			return fmt.Errorf("expected axes of different names, found %q twice", axis.Name)
		}
		seen[axis.Name], size = true, min(size*min(axis.Size, n+1), n+1)
	}
	if n > 0 && size != n {
		return fmt.Errorf("expected a device for each place in the mesh, found %d", n)
	}
	for i, id := range slices.Sorted(slices.Values(g.Devices)) {
		if id < 0 {
			return fmt.Errorf("expected no negative device, found %d", id)
		}
		if id != int64(i) && len(g.Axes) > 0 {
			return fmt.Errorf("expected each device below %d once, found %v", n, g.Devices)
		}
	}
	return nil
}

func (g Grid) isSingleDevice() bool { return len(g.Axes) == 0 && len(g.Devices) > 0 }

func (g Grid) equal(other Grid) bool {
	return slices.Equal(g.Axes, other.Axes) && slices.Equal(g.Devices, other.Devices)
}

// gridOf returns the grid of a sharding that occurs at op.
func gridOf(op *ir.Operation, s Sharding) (Grid, error) {
	if s.Inline != nil {
		return *s.Inline, nil
	}
	table := op
	for table != nil && !table.Has(ir.SymbolTable) {
		table = table.Parent()
	}
	if table != nil && !table.Region(0).Empty() {
		// Meshes stand at one end of a module, so a search from both soon ends.
		body := table.Region(0).Entry()
		for front, back := body.First(), body.Last(); front != nil; front, back = front.Next(), back.Prev() {
			for _, found := range [...]*ir.Operation{front, back} {
				if mesh, ok := found.Property("mesh").(*MeshAttr); ok && stored.String(found.Property("sym_name")) == s.Mesh {
					return mesh.Value(), nil
				}
			}
		}
	}
	return Grid{}, fmt.Errorf("expected the mesh %v to be defined", attr.SymbolRefOf(op.Context(), s.Mesh))
}
