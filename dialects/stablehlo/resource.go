package stablehlo

import (
	"cmp"

	"github.com/gomlir/gomlir/attr"
	"github.com/gomlir/gomlir/ir"
	"github.com/gomlir/gomlir/types"
)

// InlineResources copies the data of each dense_resource within root into a plain dense
// attribute, which takes its place. XLA compiles no resource. If one lacks its data, the
// error names the op, and nothing has changed.
func InlineResources(root *ir.Operation) error {
	const indexWidth = 64
	var failure error
	var at *ir.Operation
	r := attr.Replacer{Attribute: func(a ir.Attribute) ir.Attribute {
		held, ok := a.(*attr.DenseResource)
		if !ok {
			return a
		}
		data, _, ok := held.Resource().Data()
		size := int64(cmp.Or(widthOf(held.ShapedType().Element()), indexWidth)+7) / 8
		if !ok || !types.HasStaticShape(held.ShapedType()) || int64(len(data)) != held.Len()*size {
			failure = cmp.Or[error](failure, at.Errorf("expected the resource %q to have the elements of %v, found %d bytes",
				held.Resource().Name(), held.Type(), len(data)))
			return a
		}
		return attr.DenseOfRaw(held.ShapedType(), string(data))
	}}
	found := false
	for at = range root.Walk() {
		for _, a := range at.Properties() {
			found = r.InAttribute(a) != a || found
		}
		for _, a := range at.Attributes() {
			found = r.InAttribute(a) != a || found
		}
	}
	if found && failure == nil {
		r.InOp(root)
	}
	return failure
}
