package pass_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/internal/testing/behaviour"
	"github.com/gomlir/gomlir/irtest"
)

var structured = flag.Int("structured", 60, "how many random programs of each kind TestRandomStructured tries")

// TestRandomStructured has the interpreter run random programs before and after the passes.
func TestRandomStructured(t *testing.T) {
	for kind, step := range map[string]func(*writer){
		"vectors": (*writer).vectorOp, "tensors": (*writer).tensorOp, "indices": (*writer).indexOp, "control": (*writer).controlOp,
	} {
		t.Run(kind, func(t *testing.T) {
			total := 0
			for seed := range uint64(*structured) {
				text := randomProgram(seed, kind, step)
				ctx := newContext()
				got := transform(t, text, oneOf(rand.New(rand.NewPCG(seed, 2)), "canonicalize", "sccp,loop-invariant-code-motion,canonicalize"))
				compared, err := behaviour.Compare(t.Context(), irtest.Parse(t, ctx, text), irtest.Parse(t, ctx, got))
				if total += compared; err != nil {
					t.Fatalf("program %d: %v\nbefore:\n%s\nafter:\n%s", seed, err, text, got)
				}
			}
			if total < *structured {
				t.Errorf("only %d calls could be compared", total)
			}
		})
	}
}

// An array is a vector or a tensor of index, or with no shape an index. Its type may hide sizes.
type array struct {
	name, typ string
	shape     []int64
}

// A writer writes a random function whose every op is defined.
type writer struct {
	strings.Builder
	rng             *rand.Rand
	count, depth    int
	scalars, arrays []array
}

func randomProgram(seed uint64, kind string, step func(*writer)) string {
	w := &writer{rng: rand.New(rand.NewPCG(seed, 1)), scalars: []array{{name: "%x", typ: "index"}, {name: "%y", typ: "index"}}}
	container := map[bool]string{true: "vector", false: "tensor"}[kind == "vectors"]
	w.arrays = []array{{"%a", typeOf(container, []int64{2, 3, 4}), []int64{2, 3, 4}}, {"%b", typeOf(container, []int64{4, 6}), []int64{4, 6}}}
	head := fmt.Sprintf("func.func @f(%%x: index, %%y: index, %%a: %s, %%b: %s, %%t: tensor<4x6xindex>, %%m: memref<8xindex>)", w.arrays[0].typ, w.arrays[1].typ)
	for range 14 {
		step(w)
	}
	results := slices.Concat(w.scalars[max(len(w.scalars)-3, 0):], w.arrays[max(len(w.arrays)-3, 0):])
	resultTypes := join(results, func(a array) string { return a.typ })
	return fmt.Sprintf("%s -> (%s) {\n%sreturn %s : %s\n}\n", head, resultTypes, w, join(results, func(a array) string { return a.name }), resultTypes)
}

func join[T any](items []T, text func(T) string) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, text(item))
	}
	return strings.Join(parts, ", ")
}

func list(numbers []int64) string {
	return "[" + join(numbers, func(n int64) string { return fmt.Sprint(n) }) + "]"
}

func typeOf(container string, shape []int64) string {
	var sizes strings.Builder
	for _, n := range shape {
		sizes.WriteString(strings.Replace(fmt.Sprint(n), "-1", "?", 1) + "x")
	}
	return container + "<" + sizes.String() + "index>"
}

func product(shape []int64) int64 {
	n := int64(1)
	for _, size := range shape {
		n *= size
	}
	return n
}

// op writes an op of one result, in whose text $T is that result's type.
func (w *writer) op(typ, format string, args ...any) string {
	w.count++
	name := "%v" + strconv.Itoa(w.count)
	fmt.Fprintf(&w.Builder, "%s = %s\n", name, strings.ReplaceAll(fmt.Sprintf(format, args...), "$T", typ))
	return name
}

func (w *writer) scalarOp(format string, args ...any) {
	w.scalars = append(w.scalars, array{name: w.op("index", format, args...), typ: "index"})
}

func (w *writer) arrayOp(typ string, shape []int64, format string, args ...any) array {
	a := array{w.op(typ, format, args...), typ, shape}
	w.arrays = append(w.arrays, a)
	return a
}

// recent picks from a list, most often near its end.
func (w *writer) recent(from []array) array {
	return from[max(w.rng.IntN(len(from)), len(from)-1-w.rng.IntN(3))]
}

func (w *writer) scalar() string { return w.recent(w.scalars).name }

func (w *writer) constant(n int64) string { return w.op("index", "arith.constant %d : index", n) }

// window returns a box within a shape.
func (w *writer) window(shape []int64) (offsets, sizes []int64) {
	for _, n := range shape {
		size := oneOf(w.rng, 1, n, 1+w.rng.Int64N(n))
		offsets, sizes = append(offsets, w.rng.Int64N(n-size+1)), append(sizes, size)
	}
	return offsets, sizes
}

// factors returns a shape of n elements.
func (w *writer) factors(n int64) (shape []int64) {
	for range w.rng.IntN(3) {
		if f := 1 + w.rng.Int64N(4); n%f == 0 {
			shape, n = append(shape, f), n/f
		}
	}
	return append(shape, n)
}

func (w *writer) permutation(shape []int64) (order, permuted []int64) {
	for _, i := range w.rng.Perm(len(shape)) {
		order, permuted = append(order, int64(i)), append(permuted, shape[i])
	}
	return order, permuted
}

// vectorOf returns a vector of the shape: an earlier one, or a new one.
func (w *writer) vectorOf(shape []int64) array {
	for _, a := range w.arrays {
		if slices.Equal(a.shape, shape) && w.rng.IntN(2) == 0 {
			return a
		}
	}
	typ, elements := typeOf("vector", shape), make([]string, product(shape))
	switch w.rng.IntN(3) {
	case 0:
		return w.arrayOp(typ, shape, "vector.broadcast %s : index to $T", w.scalar())
	case 1:
		return w.arrayOp(typ, shape, "vector.from_elements %s : $T", join(elements, func(string) string { return w.scalar() }))
	}
	flat := typeOf("vector", []int64{product(shape)})
	row := w.op(flat, "arith.constant dense<[%s]> : $T", join(elements, func(string) string { return fmt.Sprint(w.rng.IntN(50)) }))
	return w.arrayOp(typ, shape, "vector.shape_cast %s : %s to $T", row, flat)
}

func (w *writer) vectorOp() {
	a := w.recent(w.arrays)
	vector := func(shape []int64, format string, args ...any) {
		w.arrayOp(typeOf("vector", shape), shape, format, args...)
	}
	offsets, sizes := w.window(a.shape)
	n, ones := 1+w.rng.IntN(len(a.shape)), slices.Repeat([]int64{1}, len(sizes))
	switch choice := w.rng.IntN(11); {
	case choice < 2 && n == len(a.shape):
		w.scalarOp("vector.extract %s%s : index from %s", a.name, list(offsets), a.typ)
	case choice < 2:
		vector(a.shape[n:], "vector.extract %s%s : $T from %s", a.name, list(offsets[:n]), a.typ)
	case choice == 2:
		part := w.recent(w.scalars)
		if n < len(a.shape) {
			part = w.vectorOf(a.shape[n:])
		}
		vector(a.shape, "vector.insert %s, %s%s : %s into $T", part.name, a.name, list(offsets[:n]), part.typ)
	case choice == 3 && product(a.shape) < 30:
		shape := oneOf(w.rng, nil, []int64{1}, []int64{2})
		for _, size := range a.shape {
			shape = append(shape, max(size, oneOf[int64](w.rng, 1, 2)))
		}
		vector(shape, "vector.broadcast %s : %s to $T", a.name, a.typ)
	case choice == 4:
		vector(w.factors(product(a.shape)), "vector.shape_cast %s : %s to $T", a.name, a.typ)
	case choice == 5:
		order, shape := w.permutation(a.shape)
		vector(shape, "vector.transpose %s, %s : %s to $T", a.name, list(order), a.typ)
	case choice == 6:
		vector(append(sizes[:n:n], a.shape[n:]...), "vector.extract_strided_slice %s {offsets = %s, sizes = %s, strides = %s} : %s to $T", a.name, list(offsets[:n]), list(sizes[:n]), list(ones[:n]), a.typ)
	case choice == 7:
		part := w.vectorOf(sizes[n-1:])
		vector(a.shape, "vector.insert_strided_slice %s, %s {offsets = %s, strides = %s} : %s into $T", part.name, a.name, list(offsets), list(ones[n-1:]), part.typ)
	case choice == 8:
		mask := []int64{w.rng.Int64N(2 * a.shape[0]), w.rng.Int64N(2 * a.shape[0])}
		vector(append([]int64{2}, a.shape[1:]...), "vector.shuffle %s, %s %s : %s, %[4]s", a.name, w.vectorOf(a.shape).name, list(mask), a.typ)
	default:
		w.transfers()
	}
}

// transfers writes a few vectors to a tensor, and reads one back.
func (w *writer) transfers() {
	const typ = "tensor<4x6xindex>"
	places, base := []string{w.constant(0), w.constant(1), w.constant(3)}, "%t"
	access := func() (shape []int64, indices, order string) {
		return oneOf(w.rng, []int64{2, 2}, []int64{2, 3}), oneOf(w.rng, places...) + ", " + oneOf(w.rng, places...),
			"{permutation_map = affine_map<(i, j) -> (" + oneOf(w.rng, "i, j", "i, j", "j, i") + ")>}"
	}
	for range 3 {
		shape, indices, order := access()
		v := w.vectorOf(shape)
		base = w.op(typ, "vector.transfer_write %s, %s[%s] %s : %s, $T", v.name, base, indices, order, v.typ)
	}
	shape, indices, order := access()
	w.arrayOp(typeOf("vector", shape), shape, "vector.transfer_read %s[%s], %%x %s : %s, $T", base, indices, order, typ)
}

// hide returns a list in which some numbers are given by constants, and has -1 for those.
func (w *writer) hide(numbers []int64) (text string, shown []int64) {
	shown = slices.Clone(numbers)
	var parts []string
	for i, n := range numbers {
		if parts = append(parts, fmt.Sprint(n)); w.rng.IntN(3) == 0 {
			parts[i], shown[i] = w.constant(n), -1
		}
	}
	return "[" + strings.Join(parts, ", ") + "]", shown
}

func (w *writer) tensorOp() {
	a := w.recent(w.arrays)
	static := typeOf("tensor", a.shape)
	exact := func() string { return w.op(static, "tensor.cast %s : %s to $T", a.name, a.typ) }
	offsets, sizes := w.window(a.shape)
	at, _ := w.hide(offsets)
	extent, shown := w.hide(sizes)
	ones := list(slices.Repeat([]int64{1}, len(sizes)))
	switch w.rng.IntN(10) {
	case 0:
		_, vague := w.hide(a.shape)
		w.arrayOp(typeOf("tensor", vague), a.shape, "tensor.cast %s : %s to $T", a.name, a.typ)
	case 1:
		w.arrayOp(typeOf("tensor", shown), sizes, "tensor.extract_slice %s%s %s %s : %s to $T", a.name, at, extent, ones, a.typ)
	case 2, 3:
		from, _ := w.hide(oneOf(w.rng, offsets, make([]int64, len(offsets))))
		part := w.op(typeOf("tensor", shown), "tensor.extract_slice %s%s %s %s : %s to $T", a.name, from, extent, ones, a.typ)
		w.arrayOp(a.typ, a.shape, "tensor.insert_slice %s into %s%s %s %s : %s into $T", part, a.name, at, extent, ones, typeOf("tensor", shown))
	case 4:
		group := func(n int) string { return "[" + list([]int64{0, 1, 2, 3}[:n]) + "]" }
		flat, shape := typeOf("tensor", []int64{product(a.shape)}), w.factors(product(a.shape))
		row := w.op(flat, "tensor.collapse_shape %s %s : %s into $T", exact(), group(len(a.shape)), static)
		w.arrayOp(typeOf("tensor", shape), shape, "tensor.expand_shape %s %s output_shape %s : %s into $T", row, group(len(shape)), list(shape), flat)
	case 5:
		shape, low := slices.Clone(a.shape), oneOf(w.rng, at, list(make([]int64, len(offsets))))
		for i := range shape {
			if shape[i] += min(offsets[i], 1); low == at {
				shape[i] += offsets[i]
			}
			offsets[i] = min(offsets[i], 1)
		}
		indices := join(shape, func(int64) string { w.count++; return fmt.Sprintf("%%i%d: index", w.count) })
		w.arrayOp(typeOf("tensor", shape), shape, "tensor.pad %s low%s high%s { ^b(%s): tensor.yield %%x : index } : %s to $T", a.name, low, list(offsets), indices, a.typ)
	case 6:
		w.scalarOp("tensor.dim %s, %s : %s", a.name, w.constant(w.rng.Int64N(int64(len(sizes)))), a.typ)
	case 7:
		w.scalarOp("tensor.extract %s[%s] : %s", a.name, join(offsets, w.constant), a.typ)
	case 8:
		w.arrayOp(a.typ, a.shape, "linalg.fill ins(%s : index) outs(%s : $T) -> $T", oneOf(w.rng, "%x", w.scalar()), a.name)
	default:
		order, shape := w.permutation(a.shape)
		typ := typeOf("tensor", shape)
		w.arrayOp(typ, shape, "linalg.transpose ins(%s : %s) outs(%s : $T) permutation = %s", exact(), static, w.op(typ, "tensor.empty() : $T"), list(order))
	}
}

func (w *writer) expression(depth int) string {
	if depth == 0 {
		return oneOf(w.rng, "i", "j", "i", "j", "3", "-2")
	}
	if w.rng.IntN(2) == 0 {
		return "(" + w.expression(depth-1) + oneOf(w.rng, " + ", " - ") + w.expression(w.rng.IntN(depth)) + ")"
	}
	return "(" + w.expression(depth-1) + oneOf(w.rng, " * ", " mod ", " floordiv ", " ceildiv ") + oneOf(w.rng, "2", "4", "3", "8") + ")"
}

// nested writes a few ops in a region that has the scalars as arguments, and returns two values to yield.
func (w *writer) nested(step func(*writer), arguments ...string) (a, b string) {
	outer := len(w.scalars)
	for _, name := range arguments {
		w.scalars = append(w.scalars, array{name: name, typ: "index"})
	}
	w.depth++
	for range w.rng.IntN(4) {
		step(w)
	}
	a, b = w.scalar(), w.scalar()
	w.depth, w.scalars = w.depth-1, w.scalars[:outer]
	return a, b
}

func (w *writer) fresh() string {
	w.count++
	return "%v" + strconv.Itoa(w.count)
}

func (w *writer) indexOp() {
	switch choice := w.rng.IntN(8); {
	case choice < 3:
		w.scalarOp("affine.apply affine_map<(i, j) -> (%s)>(%s, %s)", w.expression(3), w.scalar(), w.scalar())
	case choice == 3:
		w.scalarOp("affine.%s affine_map<(i, j) -> (%s, %s, i)>(%s, %s)", oneOf(w.rng, "min", "max"), w.expression(2), w.expression(0), w.scalar(), w.scalar())
		w.scalars = slices.Delete(w.scalars, len(w.scalars)-min(w.depth, 1), len(w.scalars)) // in a loop it is no dimension
	case choice == 4:
		parts := w.fresh()
		fmt.Fprintf(&w.Builder, "%s:3 = affine.delinearize_index %s into (%s) : index, index, index\n", parts, w.scalar(), oneOf(w.rng, "2, 3", "1, 4", "3, 1"))
		w.scalarOp("affine.linearize_index [%s#0, %[1]s#1, %s] by (%s) : index", parts, oneOf(w.rng, parts+"#2", "%y"), oneOf(w.rng, "2, 3", "1, 4", "3, 1"))
	case choice == 5 || w.depth > 1:
		fmt.Fprintf(&w.Builder, "vector.print %s : index\n", w.scalar())
	default:
		counter := w.fresh()
		fmt.Fprintf(&w.Builder, "affine.for %s = %d to %d step %d {\n", counter, oneOf(w.rng, 0, 0, -4, 2, 4), oneOf(w.rng, 3, 4, 8, 9), oneOf(w.rng, 1, 1, 2, 4))
		a, b := w.nested((*writer).indexOp, counter)
		fmt.Fprintf(&w.Builder, "affine.store %s, %%m[(%s + %s) mod 8] : memref<8xindex>\nvector.print %[1]s : index\n}\n", a, b, counter)
	}
}

func (w *writer) controlOp() {
	if w.count == 0 {
		w.count++
		w.WriteString("%p = arith.cmpi slt, %x, %y : index\n%true = arith.constant true\n%q = arith.xori %p, %true : i1\n%r = arith.cmpi eq, %x, %y : index\n")
	}
	condition, results, a, b := oneOf(w.rng, "%p", "%p", "%q", "%r", "%true"), w.fresh(), w.fresh(), w.fresh()
	yield := func(before string, arguments ...string) {
		x, y := w.nested((*writer).controlOp, arguments...)
		fmt.Fprintf(&w.Builder, "%s %s, %s : index, index\n}", before, x, y)
	}
	switch choice := w.rng.IntN(9); {
	case choice == 0:
		fmt.Fprintf(&w.Builder, "vector.print %s : index\n", w.scalar())
		return
	case choice < 4 || w.depth > 1:
		w.scalarOp("%s %s, %s : index", oneOf(w.rng, "arith.addi", "arith.select "+condition+","), w.scalar(), oneOf(w.rng, w.scalar(), w.constant(1)))
		return
	case choice < 7:
		fmt.Fprintf(&w.Builder, "%s:2 = scf.if %s -> (index, index) {\n", results, condition)
		yield("scf.yield")
		w.WriteString(" else {\n")
		yield("scf.yield")
	case choice == 7:
		from, to, step, counter := w.constant(0), oneOf(w.rng, "%x", w.constant(w.rng.Int64N(3))), w.constant(1), w.fresh()
		fmt.Fprintf(&w.Builder, "%s:2 = scf.for %s = %s to %s step %s iter_args(%s = %s, %s = %s) -> (index, index) {\n", results, counter, from, to, step, a, w.scalar(), b, w.scalar())
		yield("scf.yield", counter, a, b)
	default: // the loop counts in memory, so that it ends
		zero, one, more := w.constant(0), w.constant(1), w.fresh()
		fmt.Fprintf(&w.Builder, "%s:2 = scf.while (%s = %s, %s = %s) : (index, index) -> (index, index) {\n", results, a, w.scalar(), b, w.scalar())
		left := w.op("index", "arith.subi %s, %s : index", w.op("index", "memref.load %%m[%s] : memref<8xindex>", zero), one)
		fmt.Fprintf(&w.Builder, "memref.store %s, %%m[%s] : memref<8xindex>\n%s = arith.cmpi sgt, %[1]s, %[2]s : index\n", left, zero, more)
		yield("scf.condition("+more+")", a, b)
		a, b = w.fresh(), w.fresh()
		fmt.Fprintf(&w.Builder, " do {\n^body(%s: index, %s: index):\n", a, b)
		yield("scf.yield", a, b)
	}
	w.WriteString("\n")
	w.scalars = append(w.scalars, array{name: results + "#0", typ: "index"}, array{name: results + "#1", typ: "index"})
}
