package run_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gomlir/gomlir/run"
	"github.com/gomlir/gomlir/run/interp"
	"github.com/gomlir/gomlir/run/jit"
)

var seeds = flag.Uint64("seeds", 25, "how many random programs of each kind the engines are compared on")

// A writer makes the text of a random program whose behaviour is all defined.
type writer struct {
	strings.Builder
	*rand.Rand
	values map[string][]string // those in scope, by type
	count  int
}

func pick[T any](w *writer, from ...T) T { return from[w.IntN(len(from))] }

func (w *writer) say(format string, args ...any) { fmt.Fprintf(&w.Builder, format+"\n", args...) }

func (w *writer) name() string {
	w.count++
	return "%v" + strconv.Itoa(w.count)
}

// define writes an op that has one result, and returns that.
func (w *writer) define(format string, args ...any) string {
	v := w.name()
	w.say("%s = %s", v, fmt.Sprintf(format, args...))
	return v
}

func (w *writer) offer(t, v string) { w.values[t] = append(slices.Clip(w.values[t]), v) }

// scope forgets what within defines.
func (w *writer) scope(within func()) {
	outer := maps.Clone(w.values)
	within()
	w.values = outer
}

func elementOf(t string) string { return strings.TrimSuffix(t[strings.Index(t, "x")+1:], ">") }

func withElement(t, element string) string { return strings.Replace(t, elementOf(t), element, 1) }

func isFloat(t string) bool { return strings.Contains(t, "f") }

func widthOf(t string) int {
	n, _ := strconv.Atoi(strings.TrimLeft(elementOf(t), "bfi"))
	return n
}

func (w *writer) constant(t, text string) string {
	if t != elementOf(t) {
		text = "dense<" + text + ">"
	}
	return w.define("arith.constant %s : %s", text, t)
}

func (w *writer) value(t string) string {
	if list := w.values[t]; len(list) > 0 && w.IntN(10) > 0 {
		return pick(w, list...)
	} else if isFloat(t) {
		return w.constant(t, pick(w, "0.0", "-0.0", "1.0", "-2.5", "0.3", "1000.0"))
	}
	return w.constant(t, pick(w, "0", "1", "-1", "3"))
}

// condition compares two values of a type.
func (w *writer) condition(t string) string {
	if isFloat(t) {
		return w.define("arith.cmpf %s, %s, %s : %s", pick(w, "oeq", "olt", "oge", "one", "ult", "ueq", "uno"), w.value(t), w.value(t), t)
	}
	return w.define("arith.cmpi %s, %s, %s : %s", pick(w, "eq", "ne", "slt", "sge", "ult", "ugt"), w.value(t), w.value(t), t)
}

// compute writes an op or a few that give a value of type t, perhaps from one of type other.
func (w *writer) compute(t, other string) {
	var v string
	switch x, n := w.value(t), w.IntN(10); {
	case n == 0:
		v = w.define("arith.select %s, %s, %s : %s, %s", w.condition(other), x, w.value(t), withElement(t, "i1"), t)
	case n < 3 && t != other:
		v = w.convert(other, t)
	case isFloat(t) && n < 5:
		v = w.define("%s %s : %s", pick(w, "arith.negf", "math.absf", "math.floor", "math.ceil", "math.trunc", "math.roundeven", "math.round", "math.sqrt"), x, t)
	case isFloat(t):
		v = w.define("arith.%s %s, %s : %s", pick(w, "addf", "subf", "mulf", "divf", "maximumf", "minimumf"), x, w.value(t), t)
	case n == 3:
		by := w.define("arith.remui %s, %s : %s", w.value(t), w.constant(t, fmt.Sprint(widthOf(t))), t)
		v = w.define("arith.%s %s, %s : %s", pick(w, "shli", "shrsi", "shrui"), x, pick(w, by, w.constant(t, "2")), t)
	case n == 4:
		by := w.define("arith.maxsi %s, %s : %s", w.value(t), w.constant(t, "1"), t)
		v = w.define("arith.%s %s, %s : %s", pick(w, "divsi", "divui", "remsi", "remui", "floordivsi"), x, pick(w, by, w.constant(t, "3"), w.constant(t, "2")), t)
	case n == 5:
		v = w.define("math.%s %s : %s", pick(w, "ctlz", "cttz", "ctpop"), x, t)
	default:
		v = w.define("arith.%s %s, %s : %s", pick(w, "addi", "subi", "muli", "xori", "andi", "ori", "maxsi", "minui"), x, w.value(t), t)
	}
	w.offer(t, v)
}

func (w *writer) convert(from, to string) string {
	var op string
	x := w.value(from)
	switch wider := widthOf(to) > widthOf(from); {
	case isFloat(from) && isFloat(to) && widthOf(to) == widthOf(from):
		return w.value(to)
	case isFloat(from) && isFloat(to) && wider:
		op = "extf"
	case isFloat(from) && isFloat(to):
		op = "truncf"
	case isFloat(from):
		small := w.define("arith.cmpf olt, %s, %s : %s", w.define("math.absf %s : %s", x, from), w.constant(from, "3.5"), from)
		x, op = w.define("arith.select %s, %s, %s : %s, %s", small, x, w.constant(from, "1.0"), withElement(from, "i1"), from), "fptosi"
	case isFloat(to):
		op = pick(w, "sitofp", "uitofp")
	case wider:
		op = pick(w, "extsi", "extui")
	default:
		op = "trunci"
	}
	return w.define("arith.%s %s : %s to %s", op, x, from, to)
}

// some returns a value of each type, and the list of the types.
func (w *writer) some(kinds []string) (values, list string) {
	names := make([]string, len(kinds))
	for i, t := range kinds {
		names[i] = w.value(t)
	}
	return strings.Join(names, ", "), strings.Join(kinds, ", ")
}

// fresh offers a new name for each type, and returns those.
func (w *writer) fresh(kinds []string) (names []string) {
	for _, t := range kinds {
		names = append(names, w.name())
		w.offer(t, names[len(names)-1])
	}
	return names
}

// statements writes arithmetic, within loops and conditionals that carry many values.
func (w *writer) statements(kinds []string, n, depth int) {
	for range n {
		if depth == 0 || w.IntN(12) > 0 {
			w.compute(pick(w, kinds...), pick(w, kinds...))
			continue
		}
		carried := slices.Repeat(kinds, 1+w.IntN(3))
		initial, list := w.some(carried)
		results := w.name()
		body := func() {
			w.statements(kinds, 10, depth-1)
			values, _ := w.some(carried)
			w.say("scf.yield %s : %s }", values, list)
		}
		if w.IntN(2) == 0 {
			w.say("%s:%d = scf.if %s -> (%s) {", results, len(carried), w.condition("i32"), list)
			w.scope(body)
			w.say("else {")
			w.scope(body)
		} else {
			w.scope(func() {
				names := w.fresh(carried)
				for i, v := range strings.Split(initial, ", ") {
					names[i] += " = " + v
				}
				w.say("%s:%d = scf.for %s = %%c0 to %%n step %%c1 iter_args(%s) -> (%s) {", results, len(carried), w.name(), strings.Join(names, ", "), list)
				body()
			})
		}
		for i, t := range carried {
			w.offer(t, fmt.Sprint(results, "#", i))
		}
	}
}

// begin starts a function, and gives it values of each type that no pass can know.
func (w *writer) begin(kinds []string) {
	w.say("func.func @f(%%n: index, %%a: memref<?xi32>, %%b: memref<?xi32>, %%c: memref<?x?xi32>) {")
	w.say("%%c0 = arith.constant 0 : index\n%%c1 = arith.constant 1 : index")
	for _, t := range append(slices.Repeat(kinds, 3), "i32", "i32") {
		at, from := w.define("arith.constant %d : index", w.IntN(8)), withElement(t, "i32")
		if t == elementOf(t) {
			w.offer(from, w.define("memref.load %%a[%s] : memref<?xi32>", at))
		} else {
			w.offer(from, w.define("vector.load %%a[%s] : memref<?xi32>, %s", at, from))
		}
		if t != from {
			w.offer(t, w.convert(from, t))
		}
	}
}

// show prints the bits of a value, but that one NaN stands for all.
func (w *writer) show(t, v string) {
	if isFloat(t) {
		nan := w.define("arith.cmpf uno, %s, %[1]s : %s", v, t)
		v = w.define("arith.select %s, %s, %s : %s, %s", nan, w.constant(t, "77.0"), v, withElement(t, "i1"), t)
		bits := withElement(t, fmt.Sprint("i", widthOf(t)))
		v, t = w.define("arith.bitcast %s : %s to %s", v, t, bits), bits
	}
	if widthOf(t) > 64 {
		v = w.define("arith.xori %s, %s : %s", v, w.define("arith.shrui %s, %s : %s", v, w.constant(t, "60"), t), t)
		v, t = w.define("arith.trunci %s : %s to %s", v, t, withElement(t, "i64")), withElement(t, "i64")
	}
	w.say("vector.print %s : %s", v, t)
}

func arithmetic(w *writer) {
	shape := pick(w, "%s", "%s", "vector<4x%s>", "vector<7x%s>", "vector<16x%s>")
	var kinds []string
	for range 3 {
		kinds = append(kinds, fmt.Sprintf(shape, pick(w, "i5", "i8", "i16", "i24", "i32", "i32", "i40", "i64", "i64", "i100", "f16", "bf16", "f32", "f32", "f64", "f64")))
	}
	w.begin(kinds)
	w.statements(kinds, 50, 2)
	for _, t := range kinds {
		for _, v := range w.values[t] {
			w.show(t, v)
		}
	}
	w.say("return }")
}

// jumps writes blocks that go anywhere, so most of their loops have several entries.
func jumps(w *writer) {
	kinds, blocks := []string{"i32", "i64", "f32"}, 2+w.IntN(7)
	w.begin(kinds)
	target := func(left string) string {
		values, list := w.some(kinds)
		return fmt.Sprintf("^b%d(%s, %s : index, %s)", w.IntN(blocks), left, values, list)
	}
	jump := func(left string) {
		if w.IntN(3) > 0 {
			w.say("cf.cond_br %s, %s, %s", w.condition("i32"), target(left), target(left))
			return
		}
		flag := w.define("arith.andi %s, %s : i32", w.value("i32"), w.constant("i32", "7"))
		w.say("cf.switch %s : i32, [default: %s, 0: %s, 1: %s, 2: %s, 5: %s]", flag, target(left), target(left), target(left), target(left), target(left))
	}
	jump("%n")
	for b := range blocks {
		w.scope(func() {
			left, names := w.name(), w.fresh(kinds)
			w.say("^b%d(%s: index, %s: i32, %s: i64, %s: f32):", b, left, names[0], names[1], names[2])
			w.statements(kinds, 4, 0)
			for i, t := range kinds {
				w.show(t, names[i])
			}
			w.say("cf.cond_br %s, ^end, ^on%d\n^on%[2]d:", w.define("arith.cmpi eq, %s, %%c0 : index", left), b)
			jump(w.define("arith.subi %s, %%c1 : index", left))
		})
	}
	w.say("^end:\nreturn }")
}

// nests writes loops over arrays, which the JIT may vectorise, reorder or flatten only where that changes nothing.
func nests(w *writer) {
	kinds := []string{"i32", pick(w, "i32", "i8", "i64", "f32", "f64")}
	w.begin(kinds)
	element := func(counters []string) string {
		index := func() string {
			if i := pick(w, counters...); w.IntN(5) > 0 {
				return i
			}
			return w.define("arith.addi %s, %s : index", pick(w, counters...), pick(w, "%c1", counters[0]))
		}
		if w.IntN(3) == 0 {
			return fmt.Sprintf("%%c[%s, %s] : memref<?x?xi32>", index(), index())
		}
		return fmt.Sprintf("%s[%s] : memref<?xi32>", pick(w, "%a", "%b"), index())
	}
	var loop func(counters []string) string
	loop = func(counters []string) string {
		total, sum, initial := w.name(), w.name(), w.value("i32")
		counters = append(slices.Clip(counters), w.name())
		w.say("%s = scf.for %s = %s to %%n step %%c1 iter_args(%s = %s) -> i32 {", total, counters[len(counters)-1], pick(w, "%c0", "%c1"), sum, initial)
		w.scope(func() {
			w.values = make(map[string][]string)
			for range 1 + w.IntN(2) {
				w.offer("i32", w.define("memref.load %s", element(counters)))
			}
			if len(counters) < 3 && w.IntN(2) == 0 {
				w.offer("i32", loop(counters))
			}
			w.statements(kinds, w.IntN(5), 0)
			if w.IntN(2) == 0 {
				w.say("memref.store %s, %s", w.value("i32"), element(counters))
			}
			if w.IntN(3) > 0 {
				w.say("scf.yield %s : i32 }", w.define("arith.%s %s, %s : i32", pick(w, "addi", "xori", "maxsi", "subi"), sum, w.value("i32")))
				return
			}
			next := w.define("scf.if %s -> i32 {", w.condition("i32"))
			w.say("scf.yield %s : i32", w.define("arith.addi %s, %s : i32", sum, w.define("memref.load %s", element(counters))))
			w.say("} else { scf.yield %s : i32 }\nscf.yield %s : i32 }", sum, next)
		})
		return total
	}
	for range 3 {
		w.show("i32", loop(nil))
	}
	w.say("return }")
}

// outcome returns what a program prints and stores, for arrays that lie apart and for two that overlap.
func outcome(t *testing.T, e engine, text string, seed uint64) string {
	var out strings.Builder
	program, rng := e.load(t, text, run.Output(&out)), rand.New(rand.NewPCG(seed, 1))
	defer program.Close()
	for _, c := range [...]struct{ n, distance int }{{21, 50}, {6, 1}, {0, 50}} {
		data := make([]int32, 100+50*50)
		for i := range data {
			data[i] = int32(rng.Uint32()) >> rng.IntN(32)
		}
		call(t, program, "f", run.Scalar(c.n), run.Array(data[:50], 50), run.Array(data[c.distance:][:50], 50), run.Array(data[100:], 50, 50))
		fmt.Fprintln(&out, data)
	}
	return out.String()
}

func TestRandomProgramsGiveTheSameInBothEngines(t *testing.T) {
	for name, write := range map[string]func(*writer){"arithmetic": arithmetic, "jumps": jumps, "nests": nests} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range *seeds {
				w := &writer{Rand: rand.New(rand.NewPCG(seed, 0)), values: make(map[string][]string)}
				write(w)
				if diff := cmp.Diff(outcome(t, interp.Load, w.String(), seed), outcome(t, jit.Load, w.String(), seed)); diff != "" {
					t.Fatalf("seed %d (-interp +jit):\n%.2000s\n%s", seed, diff, w.String())
				}
			}
		})
	}
}
