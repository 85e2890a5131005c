package stablehlo

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/define"
	"github.com/gomlir/gomlir/define/is"
	"github.com/gomlir/gomlir/define/notation"
	"github.com/gomlir/gomlir/define/stored"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/symbol"
	"github.com/gomlir/gomlir/types"
)

// A MeshAxis is one dimension of a grid of devices.
type MeshAxis struct {
	Name string
	Size int64
}

// A MeshAxisAttr holds a [MeshAxis]: #stablehlo.mesh_axis<name = "x", size = 2>.
type MeshAxisAttr struct{ define.AttributeBase }

// MeshAxisAttrOf returns the attribute that holds v.
func MeshAxisAttrOf(ctx *ir.Context, v MeshAxis) *MeshAxisAttr {
	return newAttribute[*MeshAxisAttr](ctx, "mesh_axis", attr.StringOf(ctx, v.Name), attr.I64(ctx, v.Size))
}

// Value returns what the attribute holds.
func (a *MeshAxisAttr) Value() MeshAxis {
	return MeshAxis{stored.String(define.ParameterOf(a, 0)), numberAt(a, 1)}
}

// A MeshAttr is a grid of devices: #stablehlo.mesh<axes=[…]>.
type MeshAttr struct{ define.AttributeBase }

// MeshAttrOf returns the grid with the axes. The devices fill it in row-major
// order, and are numbered from 0 if none is given.
func MeshAttrOf(ctx *ir.Context, axes []MeshAxis, devices ...int64) *MeshAttr {
	var ids ir.Attribute
	if len(devices) > 0 {
		ids = stored.OfTensor(types.I64(ctx), devices)
	}
	return newAttribute[*MeshAttr](ctx, "mesh", stored.OfList(ctx, axes, func(v MeshAxis) ir.Attribute { return MeshAxisAttrOf(ctx, v) }), ids)
}

// Axes returns the dimensions of the grid.
func (a *MeshAttr) Axes() []MeshAxis {
	return stored.List(define.ParameterOf(a, 0), stored.Value[MeshAxis])
}

// Devices returns the devices in row-major order, or nil if they are numbered from 0.
func (a *MeshAttr) Devices() []int64 { return listAt(a, 1) }

// A SubAxis is a part of an axis of a mesh: a factor Size of it, after a factor PreSize.
type SubAxis struct{ PreSize, Size int64 }

// A SubAxisInfoAttr holds a [SubAxis]: #stablehlo<sub_axis_info(1)2>.
type SubAxisInfoAttr struct{ define.AttributeBase }

// SubAxisInfoAttrOf returns the attribute that holds v.
func SubAxisInfoAttrOf(ctx *ir.Context, v SubAxis) *SubAxisInfoAttr {
	return newAttribute[*SubAxisInfoAttr](ctx, "sub_axis_info", attr.I64(ctx, v.PreSize), attr.I64(ctx, v.Size))
}

// Value returns what the attribute holds.
func (a *SubAxisInfoAttr) Value() SubAxis { return SubAxis{numberAt(a, 0), numberAt(a, 1)} }

// An AxisRef names an axis of a mesh or, unless Part is zero, a part of it.
type AxisRef struct {
	Name string
	Part SubAxis
}

// An AxisRefAttr holds an [AxisRef]: #stablehlo.axis_ref<name = "x">.
type AxisRefAttr struct{ define.AttributeBase }

// AxisRefAttrOf returns the attribute that holds v.
func AxisRefAttrOf(ctx *ir.Context, v AxisRef) *AxisRefAttr {
	var part ir.Attribute
	if v.Part != (SubAxis{}) {
		part = SubAxisInfoAttrOf(ctx, v.Part)
	}
	return newAttribute[*AxisRefAttr](ctx, "axis_ref", attr.StringOf(ctx, v.Name), part)
}

// Value returns what the attribute holds.
func (a *AxisRefAttr) Value() AxisRef {
	return AxisRef{stored.String(define.ParameterOf(a, 0)), stored.Value[SubAxis](define.ParameterOf(a, 1))}
}

// A ReplicaGroupMeshAxesAttr groups the devices of a mesh that differ only along
// some of its axes: #stablehlo.replica_group_mesh_axes<mesh = …, axes = […]>.
type ReplicaGroupMeshAxesAttr struct{ define.AttributeBase }

// ReplicaGroupMeshAxesAttrOf returns the groups along the axes of a mesh, which is
// a *[MeshAttr] or a reference to a symbol.
func ReplicaGroupMeshAxesAttrOf(mesh ir.Attribute, axes ...AxisRef) *ReplicaGroupMeshAxesAttr {
	ctx := mesh.Context()
	return newAttribute[*ReplicaGroupMeshAxesAttr](ctx, "replica_group_mesh_axes",
		mesh, stored.OfList(ctx, axes, func(v AxisRef) ir.Attribute { return AxisRefAttrOf(ctx, v) }))
}

// Mesh returns a *[MeshAttr], or a reference to a symbol.
func (a *ReplicaGroupMeshAxesAttr) Mesh() ir.Attribute { return define.ParameterOf(a, 0) }

// Axes returns the axes along which a group extends.
func (a *ReplicaGroupMeshAxesAttr) Axes() []AxisRef {
	return stored.List(define.ParameterOf(a, 1), stored.Value[AxisRef])
}

func meshAttributes() []define.Attribute {
	name := define.Parameter{Name: "name", Is: is.StringAttr, Notation: define.AsString()}
	size := define.Parameter{Name: "size", Notation: notation.Int(64)}
	groups := record("replica_group_mesh_axes", func() ir.Attribute { return new(ReplicaGroupMeshAxesAttr) },
		define.Parameter{Name: "mesh", Is: is.AnyOf(is.FlatSymbolRefAttr, is.AttrKind[*MeshAttr]())},
		define.Parameter{Name: "axes", Is: is.ArrayAttr(is.AttrKind[*AxisRefAttr]())})
	groups.Verify = func(a ir.Attribute) error { return a.(*ReplicaGroupMeshAxesAttr).check() }
	return []define.Attribute{
		groups,
		record("mesh_axis", func() ir.Attribute { return new(MeshAxisAttr) }, name, size),
		record("axis_ref", func() ir.Attribute { return new(AxisRefAttr) }, name,
			define.Parameter{Name: "sub_axis_info", Is: is.AttrKind[*SubAxisInfoAttr](), Notation: notation.Stripped("stablehlo.sub_axis_info"), Optional: true}),
		{
			Name: "sub_axis_info", New: func() ir.Attribute { return new(SubAxisInfoAttr) },
			Parameters: []define.Parameter{{Name: "pre_size", Notation: notation.Int(64)}, size},
			Format:     "`(` $pre_size `)` `` $size",
		},
		{
			Name: "mesh", New: func() ir.Attribute { return new(MeshAttr) },
			Parameters: []define.Parameter{
				{Name: "axes", Is: is.ArrayAttr(is.AttrKind[*MeshAxisAttr]()), Notation: notation.List(notation.Stripped("stablehlo.mesh_axis"))},
				{Name: "device_ids", Is: is.DenseAttr(is.TensorOf(is.Integer())), Optional: true},
			},
			Format: "`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`",
		},
	}
}

func (a *ReplicaGroupMeshAxesAttr) check() error {
	mesh, inline := a.Mesh().(*MeshAttr)
	for _, ref := range a.Axes() {
		if inline && !slices.ContainsFunc(mesh.Axes(), func(axis MeshAxis) bool { return axis.Name == ref.Name }) {
			return fmt.Errorf("expected an axis of the mesh, found %q", ref.Name)
		}
	}
	return nil
}

func verifyMesh(op *ir.Operation, tables *symbol.Tables) error {
	if groups, ok := op.Property("replica_groups").(*ReplicaGroupMeshAxesAttr); ok {
		if ref, ok := groups.Mesh().(*attr.SymbolRef); ok && tables.Resolve(op, ref) == nil {
			return op.Errorf("expected the mesh %v to be defined", ref)
		}
	}
	return nil
}
