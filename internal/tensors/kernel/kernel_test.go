package kernel

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/internal/base/floats"
)

// These tests draw shapes and layouts, and compare each kernel with its definition on
// single elements. The elements are small whole numbers, so every order of sums is exact.

type trial struct {
	*testing.T
	*Machine
	*rand.Rand
}

func trials(t *testing.T, n int, run func(r *trial)) {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	m := new(Machine)
	for seed := 0; seed < n && !t.Failed(); seed++ {
		m.Start(t.Context(), 1<<30)
		if fault := Catch(func() { run(&trial{t, m, rand.New(rand.NewPCG(uint64(seed), 0))}) }); fault != nil || t.Failed() {
			t.Errorf("seed %d: %v", seed, fault)
		}
		if m.Finish(); m.Used() != 0 {
			t.Errorf("%d bytes are still held", m.Used())
		}
	}
}

func oneOf[T any](r *trial, choices ...T) T { return choices[r.IntN(len(choices))] }

func (r *trial) element() Element {
	return oneOf(r, singles.element(), singles.element(), doubles.element(), Integer(32, true), complexes.element())
}

// array returns a view that may be transposed, reversed and have gaps.
func (r *trial) array(e Element, shape ...int) *Array {
	order, step := Span(0, len(shape)), oneOf(r, 1, 1, 1, 2)
	if r.IntN(2) == 0 {
		order = r.Perm(len(shape))
	}
	values := make([]float64, count(shape)*step)
	for i := range values {
		values[i] = float64(r.IntN(7) - 3)
	}
	x := r.Reshape(r.Convert(Vector(values), e), append(pick(shape, order), step)).At(len(shape), 0).Place(order)
	if len(shape) > 0 && r.IntN(4) == 0 {
		x = x.Reverse([]int{r.IntN(len(shape))})
	}
	return x
}

// reading returns what gives an element of x by its index.
func reading(x *Array) func(index ...int) float64 {
	return func(index ...int) float64 {
		at := x.offset
		for d, i := range index {
			at += i * x.strides[d]
		}
		var lane [2]float64
		switch x.Element.load(lanesOf(lane[:]), line{x.buffer.data, at, 1}, 1); x.Element.class() {
		case singles:
			return float64(row[float32](lanesOf(lane[:]), 1)[0])
		case ints:
			return float64(row[int64](lanesOf(lane[:]), 1)[0])
		default:
			return lane[0]
		}
	}
}

func each(shape []int, visit func(index []int)) {
	index := make([]int, len(shape))
	for i := range count(shape) {
		for d, size := range slices.Backward(shape) {
			index[d], i = i%size, i/size
		}
		visit(index)
	}
}

func (r *trial) expect(z *Array, shape []int, want func(index []int) float64) {
	z.Expect(shape)
	got := reading(z)
	each(shape, func(index []int) {
		if !r.Failed() && got(index...) != want(index) {
			r.Errorf("element %v of %v of %v is %v, want %v", index, shape, z.Element, got(index...), want(index))
		}
	})
}

func TestDot(t *testing.T) {
	trials(t, 150, func(r *trial) {
		sizes := []int{oneOf(r, 1, 2, 5, 13), oneOf(r, 1, 3, 7, 66), oneOf(r, 0, 1, 9, 70, 200, 301, 1100)}
		r.Shuffle(3, func(i, j int) { sizes[i], sizes[j] = sizes[j], sizes[i] })
		e, b, m, n, k, l := r.element(), oneOf(r, 1, 1, 2), sizes[0], sizes[1], sizes[2], oneOf(r, 1, 2)
		x, y := r.array(oneOf(r, e, e, Integer(16, true)), b, m, l, k), r.array(oneOf(r, e, e, floatOf(floats.BF16), Integer(8, true)), b, k, l, n)
		left, right := reading(x), reading(r.Convert(y, e))
		r.expect(r.Dot(x, y, Pairing{[]int{0}, []int{0}, []int{2, 3}, []int{2, 1}}, e), []int{b, m, n}, func(i []int) (sum float64) {
			for j := range k * l {
				sum += left(i[0], i[1], j%l, j/l) * right(i[0], j/l, j%l, i[2])
			}
			return sum
		})
	})
}

// TestSharingChangesNoSum has numbers that are rounded.
func TestSharingChangesNoSum(t *testing.T) {
	trials(t, 12, func(r *trial) {
		e := singles.element()
		x, y := r.Apply("sine", r.array(e, oneOf(r, 1, 3, 50), 700)), r.Apply("sine", r.array(e, 700, 90+r.IntN(500)))
		var results []string
		for _, n := range []int{1, 2, 7} {
			runtime.GOMAXPROCS(n)
			z := r.Dot(x, y, Pairing{LeftSum: []int{1}, RightSum: []int{0}}, e)
			results = append(results, fmt.Sprintf("%x %x %x", r.dense(z).bytes(), r.Sum(y, []int{0}).bytes(), r.Sum(y, []int{0, 1}).bytes()))
		}
		if len(slices.Compact(results)) > 1 {
			t.Error("the results depend on the number of cores")
		}
	})
}

func (r *trial) window(size int) Window {
	return Window{size, 1 + r.IntN(2), r.IntN(4) - 1, r.IntN(4) - 1, 1 + r.IntN(2), 1 + r.IntN(2)}
}

// source returns the index that a window has at a place, or -1 for padding.
func (w Window) source(place, within, size int) int {
	if at := place*w.Stride + within*w.Dilation - w.Low; at >= 0 && at%w.BaseDilation == 0 && at/w.BaseDilation < size {
		return at / w.BaseDilation
	}
	return -1
}

func TestConvolve(t *testing.T) {
	trials(t, 150, func(r *trial) {
		e, groups, batch, features, outputs := r.element(), oneOf(r, 1, 1, 3), 1+r.IntN(2), oneOf(r, 1, 2, 40), oneOf(r, 1, 7)
		c := Convolution{r.Perm(4), r.Perm(4), r.Perm(4), []Window{r.window(1 + r.IntN(3)), r.window(2)}, oneOf(r, nil, []int{1}), groups, 1}
		if r.IntN(3) == 0 {
			c.FeatureGroups, c.BatchGroups = 1, groups
		}
		x := r.array(e, batch*c.BatchGroups, features*c.FeatureGroups, 1+r.IntN(7), 5)
		kernel := r.array(e, outputs*groups, features, c.Windows[0].Size, 2)
		input, weight := reading(x), reading(kernel.Reverse(pick([]int{2, 3}, c.Reversed)))
		z := r.Convolve(x.Place(c.Input), kernel.Place(c.Kernel), c, e).Transpose(c.Output)
		r.expect(z, []int{batch, outputs * groups, c.Windows[0].places(x.Shape[2]), c.Windows[1].places(5)}, func(i []int) (sum float64) {
			group := i[1] / outputs
			each(kernel.Shape[1:], func(k []int) {
				if u, v := c.Windows[0].source(i[2], k[1], x.Shape[2]), c.Windows[1].source(i[3], k[2], 5); u >= 0 && v >= 0 {
					sum += input(group%c.BatchGroups*batch+i[0], group%c.FeatureGroups*features+k[0], u, v) * weight(i[1], k[0], k[1], k[2])
				}
			})
			return sum
		})
	})
}

func TestReduce(t *testing.T) {
	trials(t, 150, func(r *trial) {
		e, m, n := r.element(), oneOf(r, 0, 1, 5, 90), oneOf(r, 0, 1, 17, 333, 1500)
		x, init := r.array(e, 2, m, n), Scalar(e, 9)
		get := reading(x)
		// The last element that is not zero, which is associative but not commutative.
		f := new(Formula)
		total, next := f.Input(e), f.Input(e)
		f.Yield(f.Apply("select", f.Compare(Equal, unstated, next, f.Constant(Scalar(e, 0))), total, next))
		for body, combine := range map[*Formula]func(a, b float64) float64{
			Operation("add", e, 2): func(a, b float64) float64 { return a + b },
			f:                      func(a, b float64) float64 { return map[bool]float64{true: a, false: b}[b == 0] },
		} {
			r.expect(r.Reduce(body, []*Array{x}, []*Array{init}, []int{2, 0})[0], []int{m}, func(i []int) float64 {
				z := 9.0
				each([]int{2, n}, func(j []int) { z = combine(z, get(j[0], i[0], j[1])) })
				return z
			})
		}
	})
}

func TestReduceWindow(t *testing.T) {
	trials(t, 100, func(r *trial) {
		e, n := r.element(), oneOf(r, 1, 6, 67, 100)
		x, w := r.array(e, 3, n), oneOf(r, r.window(1+r.IntN(4)), Window{n, 1, n - 1, 0, 1, 1}, Window{n, 1, 0, n - 1, 1, 1})
		init := oneOf(r, 0.0, 0.0, 1.0)
		z := r.ReduceWindow(Operation("add", e, 2), []*Array{x}, []*Array{Scalar(e, init)}, []Window{{1, 1, 0, 0, 1, 1}, w})[0]
		r.expect(z, []int{3, w.places(n)}, func(i []int) float64 {
			sum := init
			for j := range w.Size {
				if at := w.source(i[1], j, n); at >= 0 {
					sum += reading(x)(i[0], at)
				} else {
					sum += init
				}
			}
			return sum
		})
	})
}

func TestMapAndReshape(t *testing.T) {
	trials(t, 100, func(r *trial) {
		e, shape := r.element(), []int{oneOf(r, 1, 6, 50), oneOf(r, 0, 2, 12), oneOf(r, 1, 10, 130)}
		d := r.IntN(3)
		x, y := r.array(e, shape...), r.array(e, shape[d]).Broadcast(shape, []int{d})
		f, spare := new(Formula), r.Copy(x)
		a, b, c := f.Input(e), f.Input(e), f.Input(e)
		f.Yield(f.Apply("subtract", f.Apply("square", f.Apply("add", a, b)), f.Apply("multiply", a, c)))
		r.expect(r.Map(f, []*Array{spare, y, Scalar(e, 2)}, oneOf(r, nil, spare)), shape, func(i []int) float64 {
			return math.Pow(reading(x)(i...)+reading(y)(i...), 2) - 2*reading(x)(i...)
		})
		for _, v := range []*Array{x, y} {
			other := []int{shape[1], shape[0] * shape[2]}
			r.expect(r.Reshape(v, other), other, func(i []int) float64 {
				at := i[0]*other[1] + i[1]
				return reading(v)(at/shape[2]/shape[1], at/shape[2]%shape[1], at%shape[2])
			})
		}
	})
}

func TestGatherAndScatter(t *testing.T) {
	trials(t, 50, func(r *trial) {
		e, width := r.element(), oneOf(r, 1, 4, 1100)
		x, indices, updates := r.array(e, 2, 3, width), r.array(Integer(8, true), 5, 2), r.array(e, 5, width, 2)
		s := Slices{Window: []int{1}, Collapsed: []int{1}, OperandBatching: []int{0}, IndicesBatching: []int{1}, Starts: []int{1}, IndexVector: 2}
		r.expect(r.Gather(x, indices, s, []int{1, 1, width}), updates.Shape, func(i []int) float64 {
			return reading(x)(i[2], min(max(int(reading(indices)(i[0], i[2])), 0), 2), i[1])
		})
		z := r.Copy(x)
		r.Scatter(Operation("add", e, 2), []*Array{z}, indices, []*Array{updates}, s)
		r.expect(z, x.Shape, func(i []int) float64 {
			sum := reading(x)(i...)
			for j := range 5 {
				if int(reading(indices)(j, i[0])) == i[1] {
					sum += reading(updates)(j, i[2], i[0])
				}
			}
			return sum
		})
	})
}

func TestSortIsStable(t *testing.T) {
	trials(t, 30, func(r *trial) {
		e, n, direction := oneOf(r, singles.element(), Integer(8, true)), oneOf(r, 0, 1, 300), oneOf(r, Less, Greater)
		x, f := r.array(e, n, 2), new(Formula)
		a, b, _, _ := f.Input(e), f.Input(e), f.Input(ints.element()), f.Input(ints.element())
		f.Yield(f.Compare(direction, unstated, f.Apply("abs", a), f.Apply("abs", b)))
		order := Span(0, n)
		slices.SortStableFunc(order, func(i, j int) int {
			return int(math.Abs(reading(x)(i, 1))-math.Abs(reading(x)(j, 1))) * map[Direction]int{Less: 1, Greater: -1}[direction]
		})
		r.expect(r.Sort(f, []*Array{x, r.Iota(ints.element(), x.Shape, 0)}, 0)[1].At(1, 1), []int{n}, func(i []int) float64 { return float64(order[i[0]]) })
	})
}

func TestFourier(t *testing.T) {
	trials(t, 40, func(r *trial) {
		n := 1 + r.IntN(33)
		x := r.array(doubles.element(), n)
		half := r.RealFourier(x, []int{n})
		for k, got := range as[complex128](r.dense(half).bytes()) {
			for j := range n {
				got -= cmplx.Rect(reading(x)(j), -2*math.Pi*float64(j*k)/float64(n))
			}
			if cmplx.Abs(got) > 1e-11 {
				t.Errorf("frequency %d of %d is off by %v", k, n, got)
			}
		}
		back := r.Apply("round_nearest_even", r.InverseRealFourier(half, []int{n}))
		r.expect(back, x.Shape, func(i []int) float64 { return reading(x)(i...) })
	})
}

func TestSolveUndoesCholesky(t *testing.T) {
	trials(t, 20, func(r *trial) {
		e, lower := oneOf(r, doubles.element(), complexes.element()), r.IntN(2) == 0
		identity := r.Pad(Scalar(e, 1).Broadcast([]int{4}, nil), Scalar(e, 0), []int{0}, []int{0}, []int{4})
		root, x := r.array(e, 4, 4), r.array(e, 4, 3)
		a := r.Apply("add", r.Einsum("ik,jk->ij", []*Array{root, root}, e), r.Reshape(identity, []int{4, 4}))
		z, factor := r.Einsum("ij,jk", []*Array{a, x}, e), r.Cholesky(a, lower)
		for _, transposed := range []bool{!lower, lower} {
			z = r.Solve(factor, z, Triangle{Left: true, Lower: lower, Transposed: transposed})
		}
		r.expect(r.Apply("round_nearest_even", r.Apply("real", z)), x.Shape, func(i []int) float64 { return reading(x)(i...) })
	})
}

func TestHalvesAreRoundedOnce(t *testing.T) {
	for _, format := range []floats.Format{floats.F16, floats.BF16} {
		for b := range uint32(1<<16 - 1) {
			tie := (float64(decode(b, format)) + float64(decode(b+1, format))) / 2
			for _, v := range []float64{tie, math.Nextafter(tie, 0), math.Nextafter(tie, 2*tie)} {
				if got, want := encode(toOdd(v), format), format.FromFloat64(v).Lo; uint64(got) != want && !math.IsNaN(v) {
					t.Fatalf("%v: %v is rounded to %#x, want %#x", format, v, got, want)
				}
			}
		}
	}
}

func TestTopK(t *testing.T) {
	trials(t, 30, func(r *trial) {
		n := oneOf(r, 5, 700)
		x, k, order := r.array(singles.element(), 2, n), oneOf(r, 0, 1, 4, n/3, n), Span(0, n)
		slices.SortStableFunc(order, func(i, j int) int { return int(reading(x)(1, j) - reading(x)(1, i)) })
		_, indices := r.TopK(x, k)
		r.expect(indices.At(0, 1), []int{k}, func(i []int) float64 { return float64(order[i[0]]) })
	})
}

func TestBuffersNeverOverlap(t *testing.T) {
	trials(t, 5, func(r *trial) {
		var held []*Array
		for i := range 500 {
			x := r.New(Integer(8, false), []int{r.IntN(oneOf(r, 100, 3000, 50_000))})
			r.Assign(x, Scalar(x.Element, float64(i%250)).Broadcast(x.Shape, nil))
			r.Hold(x)
			r.Unwind(0)
			for held = append(held, x); len(held) > 20 || i == 499 && len(held) > 0; {
				at := r.IntN(len(held))
				if len(slices.Compact(slices.Clone(held[at].bytes()))) > 1 {
					t.Fatal("a buffer was written over")
				}
				r.Drop(held[at])
				held = slices.Delete(held, at, at+1)
			}
		}
	})
}
