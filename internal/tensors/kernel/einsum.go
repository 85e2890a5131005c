package kernel

import (
	"slices"
	"strings"
)

// A named is an array with a letter for each dimension.
type named struct {
	*Array
	letters []rune
}

// dims returns the dimensions that some letters name.
func (x named) dims(letters []rune) []int {
	dims := make([]int, len(letters))
	for i, letter := range letters {
		dims[i] = slices.Index(x.letters, letter)
	}
	return dims
}

// sift divides letters into those that are among some others, and the rest.
func sift(letters, others []rune) (among, rest []rune) {
	for _, letter := range letters {
		if slices.Contains(others, letter) {
			among = append(among, letter)
		} else {
			rest = append(rest, letter)
		}
	}
	return among, rest
}

// Einsum returns the sum of products of one array or two that a text such as "ab,bc->ac" describes.
func (m *Machine) Einsum(config string, arrays []*Array, e Element) *Array {
	inputs, output, explicit := strings.Cut(strings.ReplaceAll(config, " ", ""), "->")
	terms, wanted := strings.Split(inputs, ","), []rune(output)
	if strings.Contains(config, ".") {
		Fail(ErrUnsupported, "an ellipsis has no meaning here")
	}
	if !slices.EqualFunc(terms, arrays, func(term string, x *Array) bool { return len([]rune(term)) == x.Rank() }) {
		Fail(ErrRule, "%q does not name each dimension of the operands", config)
	}
	for _, letter := range slices.Sorted(slices.Values([]rune(strings.Join(terms, "")))) {
		if !explicit && strings.Count(inputs, string(letter)) == 1 {
			wanted = append(wanted, letter)
		}
	}
	z := m.contracted(named{arrays[0], []rune(terms[0])}, slices.Concat(wanted, []rune(strings.Join(terms[1:], ""))), e)
	if len(arrays) > 1 {
		y := m.contracted(named{arrays[1], []rune(terms[1])}, slices.Concat(wanted, z.letters), e)
		shared, left := sift(z.letters, y.letters)
		_, right := sift(y.letters, shared)
		batch, summed := sift(shared, wanted)
		z = named{m.Dot(z.Array, y.Array, Pairing{z.dims(batch), y.dims(batch), z.dims(summed), y.dims(summed)}, e), slices.Concat(batch, left, right)}
	}
	if order := z.dims(wanted); len(order) == z.Rank() && !slices.Contains(order, -1) {
		return m.Convert(z.Transpose(order), e)
	}
	Fail(ErrRule, "the result of %q has a letter twice, or one of its own", config)
	return nil
}

// contracted takes the diagonal of each letter that x has twice, and sums over those that are not needed.
func (m *Machine) contracted(x named, needed []rune, e Element) named {
	for d := len(x.letters) - 1; d > 0; d-- {
		if first := slices.Index(x.letters, x.letters[d]); first < d {
			x = named{x.Diagonal(first, d), slices.Delete(x.letters, d, d+1)}
		}
	}
	if kept, summed := sift(x.letters, needed); summed != nil {
		return named{m.Sum(m.Convert(x.Array, e), x.dims(summed)), kept}
	}
	return x
}

// Ragged says which dimensions of a product are divided into groups.
type Ragged struct {
	Pairing
	// Left is the dimension of the left factor that the groups divide.
	Left int
	// Group has the dimension of the right factor with an index for each group, if Left is a free one.
	Group []int
}

// RaggedDot is like [Machine.Dot] for each group in turn. The last dimension of sizes has the groups, and any
// others run with the batch, and with the dimensions of Left's kind that come before it.
func (m *Machine) RaggedDot(x, y, sizes *Array, r Ragged, e Element) *Array {
	if slices.Contains(r.LeftBatch, r.Left) {
		return m.Dot(x, y, r.Pairing, e)
	}
	left, right := Others(x.Rank(), r.LeftBatch, r.LeftSum), Others(y.Rank(), r.RightBatch, r.RightSum, r.Group)
	groups, ofResult := sizes.Shape[sizes.Rank()-1], slices.Concat(r.LeftBatch, left)
	shape, kind := slices.Concat([]int{1}, pick(x.Shape, ofResult), pick(y.Shape, right)), left
	if len(r.Group) == 0 {
		shape[0], kind = groups, r.LeftSum
	} else if y.Shape[r.Group[0]] != groups {
		Fail(ErrRule, "expected %d groups in %s", groups, ShapeText(y.Shape))
	}
	paired, partners := slices.Concat(r.LeftBatch, r.LeftSum), slices.Concat(r.RightBatch, r.RightSum)
	if !slices.Equal(pick(x.Shape, paired), pick(y.Shape, partners)) {
		Fail(ErrRule, "the paired dimensions of %s and %s differ", ShapeText(x.Shape), ShapeText(y.Shape))
	}
	var outer []int
	if sizes.Rank() > 1 {
		outer = slices.Concat(r.LeftBatch, kind[:slices.Index(kind, r.Left)])
	}
	sizes.Expect(append(pick(x.Shape, outer), groups))
	// part narrows the factors and the result, along a dimension of the left factor.
	part := func(all [3]*Array, d, start, size int) [3]*Array {
		all[0] = all[0].Along(d, start, size, 1)
		if i := slices.Index(paired, d); i >= 0 {
			all[1] = all[1].Along(partners[i], start, size, 1)
		}
		if i := slices.Index(ofResult, d); i >= 0 {
			all[2] = all[2].Along(1+i, start, size, 1)
		}
		return all
	}
	z, start := m.Copy(Scalar(e, 0).Broadcast(shape, nil)), 0
	for i, size := range m.Indices(sizes) {
		mark, all, group, rest := m.Mark(), [3]*Array{x, y, z}, i%groups, i/groups
		if group == 0 {
			start = 0
		}
		if size < 0 || size > int64(x.Shape[r.Left]-start) {
			Fail(ErrRule, "a group of %d from %d does not fit in a dimension of %d", size, start, x.Shape[r.Left])
		}
		for _, d := range slices.Backward(outer) {
			all, rest = part(all, d, rest%x.Shape[d], 1), rest/x.Shape[d]
		}
		if all = part(all, r.Left, start, int(size)); len(r.Group) == 0 {
			all[2] = all[2].Along(0, group, 1, 1)
		} else {
			all[1] = all[1].Along(r.Group[0], group, 1, 1)
		}
		m.Assign(all[2], m.Apply("add", all[2], m.Reshape(m.Dot(all[0], all[1], r.Pairing, e), all[2].Shape)))
		m.Unwind(mark)
		start += int(size)
	}
	if len(r.Group) > 0 {
		return z.At(0, 0)
	}
	return z
}
