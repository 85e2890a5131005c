package kernel

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/internal/tensors/simd"
)

// A Pairing says which dimensions of a product's factors run together, and which are summed over.
type Pairing struct {
	LeftBatch, RightBatch []int
	LeftSum, RightSum     []int
}

// A factor is a batch of matrices, each with a line for each free index.
type factor struct {
	offset       int
	batch        walk
	free, summed cursor
}

func factorOf(x *Array, batch, free, summed []int) *factor {
	return &factor{x.offset, x.walk(batch), x.cursor(x.walk(free)), x.cursor(x.walk(summed))}
}

func abs(n int) int { return max(n, -n) }

// lengthwise reports whether the factor is better read along its sums than across them.
func (f *factor) lengthwise() bool {
	free, summed := f.free.walk.inner(), f.summed.walk.inner()
	if abs(summed.stride) == abs(free.stride) { // as in the windows of a convolution
		return summed.size >= free.size
	}
	return free.size == 1 || summed.size > 1 && abs(summed.stride) < abs(free.stride)
}

// Dot returns a product, whose dimensions are the batch, and then the free ones of x and of
// y. It is summed in e's lanes and rounded once. A factor that those can hold is not copied.
func (m *Machine) Dot(x, y *Array, p Pairing, e Element) *Array {
	left, right := Others(x.Rank(), p.LeftBatch, p.LeftSum), Others(y.Rank(), p.RightBatch, p.RightSum)
	batch, summed := pick(x.Shape, p.LeftBatch), pick(x.Shape, p.LeftSum)
	if !slices.Equal(batch, pick(y.Shape, p.RightBatch)) || !slices.Equal(summed, pick(y.Shape, p.RightSum)) {
		Fail(ErrRule, "the paired dimensions of %s and %s differ", ShapeText(x.Shape), ShapeText(y.Shape))
	}
	shape := slices.Concat(batch, pick(x.Shape, left), pick(y.Shape, right))
	rows, columns := count(pick(x.Shape, left)), count(pick(y.Shape, right))
	switch {
	case count(shape) == 0 || count(summed) == 0:
		return Scalar(e, 0).Broadcast(shape, nil)
	case columns <= thin && rows > columns:
		b, l, r := len(batch), len(left), len(right)
		z := m.Dot(y, x, Pairing{p.RightBatch, p.LeftBatch, p.RightSum, p.LeftSum}, e)
		return z.Transpose(slices.Concat(Span(0, b), Span(b+r, b+r+l), Span(b, b+r)))
	}
	class := e.class()
	if class == ints && x.Element.isShort() && y.Element.isShort() && count(summed) <= 1<<20 {
		class = doubles // which has room for every sum, and has vectors
	}
	x, y = m.inLanes(x, class, e), m.inLanes(y, class, e)
	// The sums go in the order in which the larger factor lies.
	order, strides := Span(0, len(summed)), pick(x.strides, p.LeftSum)
	if rows <= thin {
		strides = pick(y.strides, p.RightSum)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(abs(strides[j]), abs(strides[i])) })
	z := m.New(class.element(), shape)
	a, b := factorOf(x, p.LeftBatch, left, pick(p.LeftSum, order)), factorOf(y, p.RightBatch, right, pick(p.RightSum, order))
	switch class {
	case singles:
		multiply(m, simd.Float32(), z, a, b)
	case doubles:
		multiply(m, simd.Float64(), z, a, b)
	case ints:
		multiply(m, simd.Portable[int64](), z, a, b)
	case complexes:
		multiply(m, simd.Portable[complex128](), z, a, b)
	}
	if class != e.class() { // so that it wraps around
		z = m.Convert(z, ints.element())
	}
	return m.Convert(z, e)
}

// isShort reports whether e is an integer whose every value a float32 has.
func (e Element) isShort() bool { return e.class() == ints && e.width <= 16 }

// inLanes returns x in a type that is read in a class: as it is if it can be, and otherwise as e.
func (m *Machine) inLanes(x *Array, c class, e Element) *Array {
	switch {
	case x.Element.class() == c:
		return x
	case x.Element.isShort() && c != complexes:
		z := *x
		z.Element.via = c
		return &z
	}
	return m.Convert(x, e)
}

// A Convolution names the dimensions of a convolution, and says how its window slides.
type Convolution struct {
	// Input and Output have the batch, the features and the spatial dimensions. Kernel
	// has the features of the output and of the input, and the spatial dimensions.
	Input, Kernel, Output []int
	// Windows has one for each spatial dimension. The kernel decides their sizes.
	Windows []Window
	// Reversed has the spatial dimensions, from 0, in which the window runs backward.
	Reversed                   []int
	FeatureGroups, BatchGroups int
}

// Convolve returns a convolution, as the product of the kernel with a view of the windows of x.
func (m *Machine) Convolve(x, kernel *Array, c Convolution, e Element) *Array {
	kernel = kernel.Transpose(c.Kernel)
	n, groups := len(c.Windows), times(c.FeatureGroups, c.BatchGroups)
	windows, spatial := slices.Repeat([]Window{{1, 1, 0, 0, 1, 1}}, x.Rank()), Span(2, 2+n)
	x.expectEach(c.Input, c.Kernel, c.Output, Span(0, 2+n))
	for i, w := range c.Windows {
		w.Size = kernel.Shape[2+i]
		windows[c.Input[2+i]] = w
	}
	within := make([]int, n)
	for i, d := range c.Input[2:] {
		within[i] = x.Rank() + d
	}
	// These become [group, batch, feature, places…, window…] and [group, output, feature, window…].
	x = m.windows(x, Scalar(x.Element, 0), windows).only(slices.Concat(c.Input, within))
	if c.BatchGroups > 1 {
		x = x.split(0, groups)
	} else {
		x = x.split(1, groups).Transpose(slices.Concat([]int{1, 0}, Span(2, 3+2*n)))
	}
	kernel = kernel.Reverse(pick(spatial, c.Reversed)).split(0, groups)
	ofInput, ofKernel, group := append([]int{2}, Span(3+n, 3+2*n)...), Span(2, 3+n), []int{0}

	var z *Array // as [batch, group, output, places…]
	switch {
	case groups > 1 && kernel.Shape[2] == 1 && x.Shape[2] == 1 && count(kernel.Shape[3:]) > 0:
		z = m.convolveDepthwise(x, kernel, c.Output[1] == 1+n, e)
	case c.Output[1] == 1+n: // the features are last, so they are the columns
		z = m.Dot(x, kernel, Pairing{group, group, ofInput, ofKernel}, e).Transpose(slices.Concat([]int{1, 0, 2 + n}, spatial))
	default:
		z = m.Dot(kernel, x, Pairing{group, group, ofKernel, ofInput}, e).Transpose(slices.Concat([]int{2, 0, 1}, Span(3, 3+n)))
	}
	return m.Reshape(z, slices.Concat(z.Shape[:1], []int{groups * z.Shape[2]}, z.Shape[3:])).Place(c.Output)
}

// convolveDepthwise serves for groups of one feature, whose matrices would be too thin. It
// adds a whole array for each place in the window.
func (m *Machine) convolveDepthwise(x, kernel *Array, featuresLast bool, e Element) *Array {
	n := kernel.Rank() - 3
	shape, order := slices.Concat([]int{x.Shape[1]}, kernel.Shape[:2], x.Shape[3:3+n]), Span(0, 3+n)
	if featuresLast {
		order = slices.Concat([]int{0}, Span(3, 3+n), []int{1, 2})
	}
	inputs := x.only(append([]int{1, 0}, Span(3, 3+n)...)).Broadcast(shape, append([]int{0, 1}, Span(3, 3+n)...)).Transpose(order)
	weights := kernel.only([]int{0, 1}).Broadcast(shape, []int{1, 2}).Transpose(order)
	f, wide := new(Formula), e.Wide()
	total, a, b := f.Input(wide), f.Input(x.Element), f.Input(kernel.Element)
	f.Yield(f.Apply("add", total, f.Apply("multiply", f.Convert(a, wide), f.Convert(b, wide))))
	z, ofInput, ofKernel := m.Copy(Scalar(wide, 0).Broadcast(inputs.Shape, nil)), x.walk(Span(3+n, 3+2*n)), kernel.walk(Span(3, 3+n))
	for i := range ofKernel.len() {
		inputs.offset, weights.offset = x.offset+ofInput.offset(i), kernel.offset+ofKernel.offset(i)
		z = m.Map(f, []*Array{z, inputs, weights}, z)
	}
	return m.Convert(z, e).Place(order)
}
