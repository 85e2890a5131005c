package kernel

import (
	"cmp"
	"math"
	"slices"
)

// Sort orders the inputs together along a dimension, and is stable. The body takes two
// elements of each input, and says whether the first ones come before the second.
func (m *Machine) Sort(before *Formula, inputs []*Array, d int) []*Array {
	var args []*Array
	for _, x := range inputs {
		args = append(args, x, x)
	}
	before.expect(args, []*Array{Scalar(Bool(), 0)})
	shape := sameShape(inputs)
	Others(len(shape), []int{d})
	if key, descending := before.key(); key != nil {
		return m.arrange(inputs, d, shape[d], m.byKey(m.Map(key, args, nil), d, shape[d], descending))
	}
	return m.arrange(inputs, d, shape[d], ordering{before.work(64), func() func(int, []ranked) {
		e, lines, rooms := m.evaluator(before, 1), make([]fibres, len(inputs)), make([]lanes, len(inputs))
		for i, x := range inputs {
			lines[i], rooms[i] = fibresOf(x, d), m.room(x.Element.class(), shape[d])
		}
		return func(fibre int, order []ranked) {
			for i := range lines {
				lines[i].load(rooms[i], lines[i].base(fibre), 0, len(order))
			}
			slices.SortStableFunc(order, func(a, b ranked) int {
				for i, x := range inputs {
					e.set(2*i, rooms[i].from(a.at, x.Element.class()))
					e.set(2*i+1, rooms[i].from(b.at, x.Element.class()))
				}
				return -int(truth(e.holds())) // a stable sort asks only what is less
			})
		}
	}})
}

// TopK returns the k greatest elements along the last dimension, in the total order, and their indices.
func (m *Machine) TopK(x *Array, k int) (values, indices *Array) {
	d := x.Rank() - 1
	if d < 0 || k < 0 || k > x.Shape[d] || x.Element.IsComplex() {
		Fail(ErrRule, "%s of %v has no %d greatest elements", ShapeText(x.Shape), x.Element, k)
	}
	f := new(Formula)
	key := f.Input(x.Element)
	if x.Element.IsFloat() {
		key = f.ordinal(key)
	}
	order := m.byKey(m.Map(f.Yield(key), []*Array{x}, nil), d, k, true)
	both := m.arrange([]*Array{x, m.Iota(Integer(32, true), x.Shape, d)}, d, k, order)
	return both[0], both[1]
}

// key recognises a comparison of one function of each side's elements, in an order with
// no unordered pairs. It returns that function of the first side, or nil.
func (f *Formula) key() (key *Formula, descending bool) {
	last := f.terms[f.outputs[0]]
	if last.name != Less.name() || f.Element(last.args[0]).class() != ints {
		return nil, false
	}
	for side := range 2 {
		if x := last.args[side]; f.mirrors(x, last.args[1-side], map[[2]Term]bool{}) {
			key = &Formula{terms: slices.Clone(f.terms[:max(x, f.inputs[len(f.inputs)-1])+1]), inputs: f.inputs}
			return key.Yield(x), side == 1
		}
	}
	return nil, false
}

// mirrors reports whether y is to the second side of a comparison as x is to the first.
func (f *Formula) mirrors(x, y Term, known map[[2]Term]bool) bool {
	a, b := &f.terms[x], &f.terms[y]
	if i := slices.Index(f.inputs, x); i >= 0 {
		return i%2 == 0 && f.inputs[i+1] == y
	}
	if a.constant != nil || b.constant != nil {
		return a.constant != nil && b.constant != nil && a.element == b.element && slices.Equal(a.constant.bytes(), b.constant.bytes())
	}
	if !known[[2]Term{x, y}] {
		known[[2]Term{x, y}] = a.name == b.name && slices.EqualFunc(a.args, b.args, func(x, y Term) bool { return f.mirrors(x, y, known) })
	}
	return known[[2]Term{x, y}]
}

// A ranked is a place in a fibre, with the key that is there.
type ranked struct {
	key int64
	at  int
}

func (a ranked) compare(b ranked) int {
	if a.key != b.key {
		return cmp.Compare(a.key, b.key)
	}
	return a.at - b.at
}

// An ordering prepares, for one goroutine, what sorts the places of a fibre.
type ordering struct {
	work    float64 // for each element
	prepare func() func(fibre int, order []ranked)
}

// byKey returns the ordering by some integers, which finds just the first k places.
func (m *Machine) byKey(keys *Array, d, k int, descending bool) ordering {
	lines, flip := fibresOf(keys, d), -truth(descending)
	if keys.Element.kind == unsigned {
		flip ^= math.MinInt64
	}
	return ordering{50, func() func(int, []ranked) {
		room := m.room(ints, keys.Shape[d])
		return func(fibre int, order []ranked) {
			// What comes after the k'th of those that are sorted so far can be passed over.
			n, cut := 0, false
			for i, key := range row[int64](lines.fetch(room, lines.base(fibre), 0, len(order)), len(order)) {
				if key ^= flip; cut && key >= order[k-1].key {
					continue
				}
				if order[n], n = (ranked{key, i}), n+1; n == 2*k+64 {
					slices.SortFunc(order[:n], ranked.compare)
					n, cut = k, true
				}
			}
			slices.SortFunc(order[:n], ranked.compare)
		}
	}}
}

// arrange returns the first k elements of each fibre of the inputs, once those are in order.
func (m *Machine) arrange(inputs []*Array, d, k int, o ordering) []*Array {
	shape, length := slices.Clone(inputs[0].Shape), inputs[0].Shape[d]
	shape[d] = k
	results, to, from := make([]*Array, len(inputs)), make([]fibres, len(inputs)), make([]fibres, len(inputs))
	for i, x := range inputs {
		results[i] = m.New(x.Element, shape)
		to[i], from[i] = fibresOf(results[i], d), fibresOf(x, d)
	}
	m.spread(count(shape)/max(k, 1), o.work*float64(inputs[0].Len()), func() func(int) {
		sort, order := o.prepare(), as[ranked](m.allocate(times(length, 16)).data)[:length]
		return func(fibre int) {
			for i := range order {
				order[i].at = i
			}
			sort(fibre, order)
			for i, x := range inputs {
				target, source := to[i].base(fibre), from[i].base(fibre)
				for j, r := range order[:k] {
					move(line{to[i].data, target + j*results[i].strides[d], 1}, line{from[i].data, source + r.at*x.strides[d], 1}, 1, x.Element.Size())
				}
			}
		}
	})
	return results
}

// fibres are the lines of an array along one dimension.
type fibres struct {
	cursor
	offset int
	across walk
}

func fibresOf(x *Array, d int) fibres {
	return fibres{x.cursor(x.walk([]int{d})), x.offset, x.walk(Others(x.Rank(), []int{d}))}
}

func (f *fibres) base(i int) int { return f.offset + f.across.offset(i) }
