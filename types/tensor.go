package types

import (
	"fmt"

	"github.com/gomlir/gomlir/internal/base/core"
	"github.com/gomlir/gomlir/ir"
)

// A Tensor is the type of immutable arrays of known rank, such as tensor<?x4xf32>.
type Tensor struct {
	ranked
	encoding ir.Attribute
}

// An Encoding is an attribute that has rules for the tensors that it encodes.
// Any other attribute may encode any tensor.
type Encoding interface {
	ir.Attribute
	// CheckTensor returns an error if the attribute cannot encode such a tensor.
	CheckTensor(element ir.Type, shape []int64) error
}

// TensorOf returns the tensor type of the element type and shape.
func TensorOf(element ir.Type, shape ...int64) *Tensor { return tensorOf(element, shape, nil) }

func tensorOf(element ir.Type, shape []int64, encoding ir.Attribute) *Tensor {
	k := core.KeyOf(element)
	k.Ints(shape)
	k.Optional(encoding)
	return core.Intern(&k, &syntax,
		func(t *Tensor) bool { return t.is(element, shape) && t.encoding == encoding },
		func() *Tensor {
			t := &Tensor{encoding: encoding}
			t.set(element, shape)
			return t
		})
}

// Encoding returns the attribute that says how the tensor is stored, or nil.
func (t *Tensor) Encoding() ir.Attribute { return t.encoding }

// WithEncoding returns t with another encoding, or with none if that is nil.
func (t *Tensor) WithEncoding(encoding ir.Attribute) *Tensor {
	return tensorOf(t.element, t.dims, encoding)
}

// WithShape returns t with another shape.
func (t *Tensor) WithShape(shape ...int64) *Tensor { return tensorOf(t.element, shape, t.encoding) }

func (t *Tensor) write(w *core.Writer) {
	t.writeShape(w, "tensor<")
	writeOptional(w, t.encoding, core.WithType)
	w.Byte('>')
}

func (t *Tensor) check() error {
	if err := t.checkSizes(); err != nil {
		return err
	}
	if encoding, ok := t.encoding.(Encoding); ok {
		if err := encoding.CheckTensor(t.element, t.Shape()); err != nil {
			return err
		}
	}
	return checkTensorElement(t.element)
}

func checkTensorElement(element ir.Type) error {
	switch element.(type) {
	case *Tensor, *UnrankedTensor, *MemRef, *UnrankedMemRef, *Function, *Tuple, *NoneType:
		return fmt.Errorf("a tensor cannot have elements of type %v", element)
	}
	return nil
}

// An UnrankedTensor is the type of tensors of any rank, such as tensor<*xf32>.
type UnrankedTensor struct{ unranked }

// UnrankedTensorOf returns the unranked tensor type of the element type.
func UnrankedTensorOf(element ir.Type) *UnrankedTensor {
	k := core.KeyOf(element)
	return core.Intern(&k, &syntax,
		func(t *UnrankedTensor) bool { return t.element == element },
		func() *UnrankedTensor { return &UnrankedTensor{unranked{element: element}} })
}

func (t *UnrankedTensor) write(w *core.Writer) {
	w.Text("tensor<*x")
	w.Node(t.element)
	w.Byte('>')
}

func (t *UnrankedTensor) check() error { return checkTensorElement(t.element) }
